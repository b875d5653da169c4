package dev.pergola.query.bind;

import dev.pergola.query.expr.Between;
import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.ElementProperty;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.In;
import dev.pergola.query.expr.ItemsCheck;
import dev.pergola.query.expr.KindCheck;
import dev.pergola.query.expr.Logical;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.expr.Parameter;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds a comparison, and checks as early as it can that a property of one kind is compared with that kind. */
final class Comparisons {
    private Comparisons() {}

    static Expr bind(Typed left, Relation relation, Typed right, Position at, Binding binding) {
        return new Comparison(checked(left, right, at, binding), relation, checked(right, left, at, binding));
    }

    static Expr in(Typed operand, Typed list, Position at, Binding binding) {
        if (list.kind() != null && list.kind() != ValueKind.LIST) {
            throw at.error(
                    ErrorCode.TYPE_ERROR, "IN needs a list, but this is " + Mismatch.withArticle(list.kind()) + ".");
        }
        ValueKind held = onlyKindHeld(operand);
        if (held == null || !(operand.origin() instanceof Typed.StoredProperty property)) {
            return new In(operand.expr(), list.expr(), at);
        }
        ItemsCheck check = new ItemsCheck(new KindCheck(list.expr(), held, property.holding(), at));
        if (list.expr() instanceof Constant constant) {
            return new In(operand.expr(), new Constant(check.check(constant.value())), at);
        } else if (list.expr() instanceof Parameter) {
            binding.checkAtStart(check);
            return new In(operand.expr(), check.each().converts() ? check : list.expr(), at);
        }
        return new In(operand.expr(), check, at);
    }

    /** Two comparisons, which an index can answer, if the operand is a variable or a property of one. */
    static Expr between(Typed operand, Typed low, Typed high, Position at, Binding binding) {
        Expr owner = operand.expr() instanceof ElementProperty property ? property.owner() : operand.expr();
        if (!(owner instanceof Slot || owner instanceof Constant || owner instanceof Parameter)) {
            return new Between(operand.expr(), checked(low, operand, at, binding), checked(high, operand, at, binding));
        }
        return new Logical(
                Expression.Connective.AND,
                List.of(
                        bind(operand, Relation.GREATER_OR_EQUAL, low, at, binding),
                        bind(operand, Relation.LESS_OR_EQUAL, high, at, binding)));
    }

    /** Refuses an operand of a test on text that is known to be something else. */
    static Expr text(Typed value, String test, Position at) {
        ValueKind kind = value.kind() != null ? value.kind() : onlyKindHeld(value);
        if (kind != null && kind != ValueKind.TEXT) {
            throw at.error(
                    ErrorCode.TYPE_ERROR,
                    test + " needs text, which " + value.expr() + " is not. Convert it with CAST(... AS STRING).");
        }
        return value.expr();
    }

    /** The value, checked against the kind that the other has, if that is a property. */
    static Expr checked(Typed value, Typed other, Position at, Binding binding) {
        ValueKind held = onlyKindHeld(other);
        if (held == null || !(other.origin() instanceof Typed.StoredProperty property)) {
            return value.expr();
        }
        KindCheck check = new KindCheck(value.expr(), held, property.holding(), at);
        if (value.expr() instanceof Constant constant) {
            return new Constant(check.check(constant.value()));
        } else if (value.expr() instanceof Parameter) {
            binding.checkAtStart(check);
            return check.converts() ? check : value.expr();
        } else if (value.origin() instanceof Typed.StoredProperty stored) {
            ValueKind own = onlyKindHeld(value);
            if (own != null && !KindCheck.comparable(held, own)) {
                throw check.mismatch(stored.name() + (stored.column() ? ", which holds" : ", which has only ever held")
                        + " another kind");
            }
            return value.expr();
        } else if (value.kind() != null && !KindCheck.comparable(held, value.kind())) {
            throw check.mismatch(Mismatch.withArticle(value.kind()));
        }
        return check;
    }

    private static @Nullable ValueKind onlyKindHeld(Typed value) {
        return value.origin() instanceof Typed.StoredProperty property ? property.onlyKind() : null;
    }
}
