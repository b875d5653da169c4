package dev.pergola.query.bind;

import dev.pergola.query.aggregate.AggregateCall;
import dev.pergola.query.expr.Arithmetic;
import dev.pergola.query.expr.Case;
import dev.pergola.query.expr.Coalesce;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Field;
import dev.pergola.query.expr.OnGraph;
import dev.pergola.query.expr.Operation;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.expr.Subscript;
import dev.pergola.query.function.Call;
import dev.pergola.query.function.Varying;
import dev.pergola.query.plan.Subquery;
import dev.pergola.query.syntax.Expression.Operator;
import dev.pergola.query.syntax.Expression.SubqueryKind;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.ColumnType.Base;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The types that one statement's expressions have, as far as they show before the run. Null means that it does not. */
final class SqlTypes {
    private final Map<Expr, ColumnType> noted = new HashMap<>();

    /** The values whose parts are JSON too. A collected list has that type, but its items keep their own. */
    private final Set<Expr> documents = new HashSet<>();

    /** The widest type for values of a kind. */
    static @Nullable ColumnType ofKind(@Nullable ValueKind kind) {
        return kind == null
                ? null
                : switch (kind) {
                    case BOOLEAN -> ColumnType.of(Base.BOOLEAN);
                    case INTEGER -> ColumnType.of(Base.BIGINT);
                    case FLOAT -> ColumnType.of(Base.DOUBLE);
                    case DECIMAL -> ColumnType.of(Base.DECIMAL);
                    case TEXT -> ColumnType.of(Base.TEXT);
                    case DATE -> ColumnType.of(Base.DATE);
                    case TIME -> ColumnType.of(Base.TIME);
                    case DATETIME -> ColumnType.of(Base.TIMESTAMP);
                    case BLOB -> ColumnType.of(Base.BLOB);
                    default -> null;
                };
    }

    /** A native graph records neither which numbers a property has held, nor whether its times were dates. */
    static @Nullable ColumnType ofHeld(@Nullable ValueKind only) {
        return only == ValueKind.TEXT || only == ValueKind.BOOLEAN || only == ValueKind.BLOB || only == ValueKind.TIME
                ? ofKind(only)
                : null;
    }

    void note(Expr expr, @Nullable ColumnType type) {
        if (type != null) {
            noted.put(expr, type);
        }
    }

    /** Notes the type of a table's column or of a {@code CAST}. */
    void declare(Expr expr, @Nullable ColumnType type) {
        note(expr, type);
        if (type != null && type.base() == Base.JSON) {
            documents.add(expr);
        }
    }

    /** Whether the value is JSON already, so that a text is a JSON string and must not be parsed. */
    boolean isJson(Expr expr) {
        ColumnType type = of(expr);
        return (type != null && type.base() == Base.JSON) || isDocument(expr);
    }

    private boolean isDocument(Expr expr) {
        if (expr instanceof OnGraph moved) {
            return isDocument(moved.operand());
        } else if (expr instanceof Field entry) {
            return isDocument(entry.owner());
        } else if (expr instanceof Subscript item) {
            return isDocument(item.owner());
        }
        return documents.contains(expr)
                || (expr instanceof Call call
                        && call.function().signature().name().equals("json_query"));
    }

    /** Replaces what was known of a property, which a write since then may have given another type. */
    void renew(Expr property, @Nullable ColumnType type) {
        noted.remove(property);
        documents.remove(property);
        declare(property, type);
    }

    /** Notes that a slot holds the values of an expression. */
    Slot like(Slot slot, Expr value) {
        note(slot, of(value));
        if (isDocument(value)) {
            documents.add(slot);
        }
        return slot;
    }

    /** The same for a column of a result, which may know its kind where its expression does not. */
    Slot like(Slot slot, Typed value) {
        note(slot, ofKind(value.kind()));
        return like(slot, value.expr());
    }

    @Nullable
    ValueKind kindOf(Expr expr) {
        ColumnType type = of(expr);
        return type == null ? null : type.kind();
    }

    @Nullable
    ColumnType of(Expr expr) {
        if (expr instanceof Constant constant) {
            return constant.value() == null ? null : ofKind(ValueKind.of(constant.value()));
        } else if (expr instanceof OnGraph moved) {
            return of(moved.operand());
        } else if (expr instanceof Varying drawn) {
            return of(drawn.call());
        } else if (expr instanceof Arithmetic arithmetic) {
            ValueKind kind = kindOf(arithmetic.first());
            for (Operation operation : arithmetic.operations()) {
                kind = result(kind, operation.operator(), kindOf(operation.operand()));
            }
            return ofKind(kind);
        } else if (expr instanceof Coalesce choice) {
            return shared(choice.operands());
        } else if (expr instanceof Case choice) {
            List<Expr> results = new ArrayList<>(choice.thens());
            results.add(choice.otherwise());
            return shared(results);
        } else if (expr instanceof Subquery query && query.kind() == SubqueryKind.VALUE) {
            return of(query.bound().results().get(0));
        }
        ColumnType type = expr instanceof Call call ? result(call) : null;
        return type != null ? type : noted.get(expr);
    }

    @Nullable
    ColumnType of(AggregateCall call) {
        ValueKind argument = kindOf(call.argument());
        return switch (call.function()) {
            case SUM -> ofKind(argument);
            case AVG -> ofKind(argument == ValueKind.INTEGER ? ValueKind.FLOAT : argument);
            case MIN, MAX, PERCENTILE_DISC -> of(call.argument());
            case COLLECT_LIST -> ColumnType.of(Base.JSON);
            default -> ofKind(call.function().signature().result());
        };
    }

    /** The type that all the values have, apart from NULL. */
    @Nullable
    ColumnType shared(List<? extends Expr> values) {
        ColumnType shared = null;
        for (Expr value : values) {
            if (value instanceof Constant constant && constant.value() == null) {
                continue;
            }
            ColumnType type = of(value);
            if (type == null || (shared != null && shared.kind() != type.kind())) {
                return null;
            }
            shared = shared == null || shared.equals(type) ? type : ofKind(type.kind());
        }
        return shared;
    }

    /** The kind that holds values of both, if they are numbers or times and differ. Text is read as a time. */
    static @Nullable ValueKind wider(@Nullable ValueKind first, @Nullable ValueKind second) {
        for (List<ValueKind> ladder : List.of(
                List.of(ValueKind.INTEGER, ValueKind.DECIMAL, ValueKind.FLOAT),
                List.of(ValueKind.TEXT, ValueKind.DATE, ValueKind.DATETIME),
                List.of(ValueKind.TEXT, ValueKind.TIME))) {
            if (first != null && second != null && ladder.contains(first) && ladder.contains(second)) {
                return ladder.get(Math.max(ladder.indexOf(first), ladder.indexOf(second)));
            }
        }
        return null;
    }

    private static @Nullable ValueKind result(@Nullable ValueKind left, Operator operator, @Nullable ValueKind right) {
        if (operator == Operator.CONCATENATE) {
            return left == ValueKind.TEXT || right == ValueKind.TEXT ? ValueKind.TEXT : null;
        } else if (left == ValueKind.DATE && right == ValueKind.DATE) {
            return ValueKind.INTEGER;
        } else if (left != null && right != null && (left == ValueKind.DATE || right == ValueKind.DATE)) {
            return ValueKind.DATE;
        }
        return wider(left, right);
    }

    private @Nullable ColumnType result(Call call) {
        return switch (call.function().signature().name()) {
            case "greatest", "least" -> shared(call.operands());
            case "nullif" -> of(call.operands().get(0));
            case "abs", "floor", "ceil", "round", "trunc" ->
                ofKind(kindOf(call.operands().get(0)));
            case "date_part" ->
                call.operands().get(0) instanceof Constant field && field.value() instanceof String name
                        ? ofKind(name.equalsIgnoreCase("epoch") ? ValueKind.FLOAT : ValueKind.INTEGER)
                        : null;
            case "trim", "reverse" -> kindOf(call.operands().get(0)) == ValueKind.TEXT ? ofKind(ValueKind.TEXT) : null;
            default -> ofKind(call.function().signature().result());
        };
    }
}
