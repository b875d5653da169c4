package dev.pergola.query.plan;

import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.HasLabel;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.storage.access.GraphReader;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of the conditions that all of a pattern's matches meet, and what the planner has done about it so far. */
final class Conjunct {
    enum State {
        PENDING,
        FILTERED,
        /** A scan, a seek or the graph itself guarantees it. */
        GIVEN
    }

    /** The slots that must be filled before an expression can be evaluated. */
    static final class Needs {
        private final int[] slots;

        Needs(Collection<Slot> read) {
            slots = read.stream().mapToInt(Slot::source).distinct().toArray();
        }

        boolean noneOf(BitSet others) {
            for (int slot : slots) {
                if (others.get(slot)) {
                    return false;
                }
            }
            return true;
        }

        /** Whether it needs something, and nothing but these. */
        boolean within(BitSet others) {
            return slots.length > 0 && Arrays.stream(slots).allMatch(others::get);
        }

        int[] slots() {
            return slots;
        }
    }

    /** An equality, seen from one of its sides. */
    record Equality(Conjunct conjunct, Expr side, Needs sideNeeds, Expr other, Needs otherNeeds) {}

    final Expr expression;
    final Needs needs;
    State state = State.PENDING;
    private List<Equality> equalities = List.of();

    private Conjunct(Expr expression) {
        this.expression = expression;
        this.needs = needsOf(expression);
    }

    static Conjunct of(Expr expression) {
        Conjunct conjunct = new Conjunct(expression);
        if (expression instanceof Comparison test && test.relation() == Relation.EQUAL) {
            Needs left = needsOf(test.left());
            Needs right = needsOf(test.right());
            conjunct.equalities = List.of(
                    new Equality(conjunct, test.left(), left, test.right(), right),
                    new Equality(conjunct, test.right(), right, test.left(), left));
        }
        return conjunct;
    }

    /** Both views of it if it is an equality, else none. */
    List<Equality> equalities() {
        return equalities;
    }

    /** The test, if it asks for one named label. */
    @Nullable
    HasLabel label() {
        return expression instanceof HasLabel test && test.label() != GraphReader.ANY_LABEL ? test : null;
    }

    boolean pending() {
        return state == State.PENDING;
    }

    private static Needs needsOf(Expr expression) {
        return new Needs(Expr.slotsOf(List.of(expression)));
    }
}
