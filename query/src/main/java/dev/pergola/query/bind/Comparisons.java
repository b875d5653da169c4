package dev.pergola.query.bind;

import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.KindCheck;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.expr.Parameter;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.value.ValueKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Binds a comparison, and checks as early as it can that a property of one kind is compared with that kind. */
final class Comparisons {
    private Comparisons() {}

    static Expr bind(Typed left, Relation relation, Typed right, Position at, Binding binding) {
        return new Comparison(checked(left, right, at, binding), relation, checked(right, left, at, binding));
    }

    private static Expr checked(Typed value, Typed other, Position at, Binding binding) {
        ValueKind held = onlyKindHeld(other);
        if (held == null || !(other.origin() instanceof Typed.StoredProperty property)) {
            return value.expr();
        }
        KindCheck check = new KindCheck(value.expr(), held, property.name(), at);
        if (value.expr() instanceof Constant constant) {
            return new Constant(check.check(constant.value()));
        } else if (value.expr() instanceof Parameter) {
            binding.checkAtStart(check);
            return held == ValueKind.DATETIME ? check : value.expr();
        } else if (value.origin() instanceof Typed.StoredProperty stored) {
            ValueKind own = onlyKindHeld(value);
            if (own != null && !KindCheck.comparable(held, own)) {
                throw check.mismatch(stored.name() + ", which has only ever held another kind");
            }
            return value.expr();
        } else if (value.kind() != null && !KindCheck.comparable(held, value.kind())) {
            throw check.mismatch(Mismatch.withArticle(value.kind()));
        }
        return check;
    }

    private static @Nullable ValueKind onlyKindHeld(Typed value) {
        return value.origin() instanceof Typed.StoredProperty property
                ? Arrays.stream(ValueKind.values())
                        .filter(kind -> kind.bit() == property.kindsHeld())
                        .findFirst()
                        .orElse(null)
                : null;
    }
}
