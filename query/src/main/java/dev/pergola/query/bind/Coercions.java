package dev.pergola.query.bind;

import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.expr.Parameter;
import dev.pergola.query.function.Call;
import dev.pergola.query.function.ColumnTypes;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.ColumnType.Base;
import dev.pergola.storage.value.ValueKind;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The conversions that SQL makes without being asked. In GQL, each value keeps its own kind. */
record Coercions(SqlTypes types, boolean inSql) {
    /** The kinds that a parameter is converted to, since it may hold a narrower one. */
    private static final Set<ValueKind> WIDE =
            Set.of(ValueKind.DECIMAL, ValueKind.FLOAT, ValueKind.DATE, ValueKind.TIME, ValueKind.DATETIME);

    /** Values of which any may be the result, in one type: {@code coalesce(price, 1) / 2} must not divide integers. */
    List<Expr> alike(List<Expr> values, Position at) {
        ValueKind widest = null;
        for (Expr value : inSql ? values : List.<Expr>of()) {
            ValueKind kind = types.kindOf(value);
            ValueKind wider = widest == null ? kind : SqlTypes.wider(widest, kind);
            widest = wider == null ? widest : wider;
        }
        ValueKind target = widest;
        return target == null
                ? values
                : values.stream()
                        .map(value -> {
                            ValueKind kind = types.kindOf(value);
                            boolean narrower = value instanceof Parameter
                                    ? WIDE.contains(target)
                                    : kind != target && SqlTypes.wider(kind, target) == target;
                            return narrower ? converted(value, target, at) : value;
                        })
                        .toList();
    }

    /** An operand of {@code ||}. */
    Expr joinable(Expr value, Position at) {
        ValueKind kind = inSql ? types.kindOf(value) : null;
        return kind == null || kind == ValueKind.TEXT || kind == ValueKind.BLOB
                ? value
                : converted(value, ValueKind.TEXT, at);
    }

    /** A value to compare with another, whose type a text literal takes. Types that can never be equal are an error. */
    Typed against(Typed value, Typed other, Position at) {
        ColumnType wanted = inSql ? types.of(other.expr()) : null;
        if (wanted == null || (other.origin() instanceof Typed.StoredProperty stored && !stored.column())) {
            return value;
        } else if ((wanted.base() == Base.UUID || wanted.base() == Base.TIME) && value.expr() instanceof Parameter) {
            return Typed.of(new Call(ColumnTypes.cast(wanted), List.of(value.expr()), at), null);
        }
        Object read = isText(value) ? literal(((Constant) value.expr()).value(), wanted) : null;
        if (read != null) {
            return Typed.of(new Constant(read), ValueKind.of(read));
        }
        ValueKind own = types.kindOf(value.expr());
        ValueKind kind = wanted.kind();
        // A comparison with something stored has a check of its own, whose message names it.
        boolean checked =
                value.origin() instanceof Typed.StoredProperty || other.origin() instanceof Typed.StoredProperty;
        if (!checked
                && !isText(other)
                && own != null
                && kind != null
                && own != kind
                && (own == ValueKind.TIME || kind == ValueKind.TIME || SqlTypes.wider(own, kind) == null)) {
            throw at.error(
                    ErrorCode.TYPE_ERROR,
                    value.expr() + " is " + Mismatch.withArticle(own) + ", and is compared with "
                            + Mismatch.withArticle(kind) + ". Convert one of them with CAST.");
        }
        return value;
    }

    private static boolean isText(Typed value) {
        return value.expr() instanceof Constant constant && constant.value() instanceof String;
    }

    /** Null if the text is to stay as it is. Comparisons themselves read it as a time. */
    private static @Nullable Object literal(@Nullable Object text, ColumnType wanted) {
        return switch (wanted.base()) {
            case TEXT, VARCHAR, DATE, TIMESTAMP -> null;
            case SMALLINT, INTEGER -> ColumnTypes.read(Objects.requireNonNull(text), ColumnType.of(Base.BIGINT));
            default -> ColumnTypes.read(Objects.requireNonNull(text), ColumnType.of(wanted.base()));
        };
    }

    private Expr converted(Expr value, ValueKind kind, Position at) {
        ColumnType type = Objects.requireNonNull(SqlTypes.ofKind(kind));
        Object known = value instanceof Constant constant
                ? ColumnTypes.read(Objects.requireNonNull(constant.value()), type)
                : null;
        Expr result = known != null ? new Constant(known) : new Call(ColumnTypes.cast(type), List.of(value), at);
        types.note(result, type);
        return result;
    }
}
