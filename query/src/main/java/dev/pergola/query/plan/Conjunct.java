package dev.pergola.query.plan;

import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.ElementProperty;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.HasLabel;
import dev.pergola.query.expr.In;
import dev.pergola.query.expr.IsNull;
import dev.pergola.query.expr.KindCheck;
import dev.pergola.query.expr.Logical;
import dev.pergola.query.expr.Not;
import dev.pergola.query.expr.OnGraph;
import dev.pergola.query.expr.Parameter;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.expr.Truth;
import dev.pergola.query.function.TextMatch;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.value.ValueKind;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of the conditions that all of a pattern's matches meet, and what the planner knows and has done about it. */
final class Conjunct {
    enum State {
        PENDING,
        FILTERED,
        /** A scan, a seek, a count or the graph itself guarantees it. */
        GIVEN,
        /** A seek guarantees it, unless computing the key fails. */
        SOUGHT
    }

    /** The slots that must be filled before an expression can be evaluated. */
    static final class Needs {
        private final int[] slots;

        Needs(Collection<Slot> read) {
            IntSet sources = new IntLinkedOpenHashSet(read.size());
            read.forEach(slot -> sources.add(slot.source()));
            slots = sources.toIntArray();
        }

        static Needs of(Expr expression) {
            return new Needs(Expr.slotsOf(List.of(expression)));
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
            for (int slot : slots) {
                if (!others.get(slot)) {
                    return false;
                }
            }
            return slots.length > 0;
        }

        int[] slots() {
            return slots;
        }
    }

    /** An equality, seen from one of its sides. */
    record Equality(Expr side, Needs sideNeeds, Expr other, Needs otherNeeds) {}

    private static final double COST_OF_A_TEST = 1.5;
    private static final double COST_OF_ANY_OTHER = 6;

    final Expr expression;
    final Needs needs;

    /** Whether it never raises an error, so that it can be tried at any point. */
    final boolean safe;

    final List<Restriction> restrictions;
    State state = State.PENDING;

    /** The share of the rows that it is expected to keep. */
    double share = 1;

    /** One that may differ between equal rows waits for the whole pattern, so that it is tried once for each match. */
    Conjunct(Expr expression, Step.Match pattern, Statistics statistics) {
        this.expression = expression;
        this.needs = expression.varies() ? new Needs(pattern.defines()) : Needs.of(expression);
        this.safe = neverFails(expression, statistics);
        this.restrictions = Restriction.of(this);
        HasLabel test = label();
        if (test != null && pattern.binds(test.vertex()) && statistics.everyVertexHas(test.label())) {
            state = State.GIVEN;
        }
    }

    /** Both views of it if it is an equality, else none. */
    List<Equality> equalities() {
        if (!(expression instanceof Comparison test && test.relation() == Relation.EQUAL) || expression.varies()) {
            return List.of();
        }
        Needs left = Needs.of(test.left());
        Needs right = Needs.of(test.right());
        return List.of(
                new Equality(test.left(), left, test.right(), right),
                new Equality(test.right(), right, test.left(), left));
    }

    /** The test, if it asks for one named label. */
    @Nullable
    HasLabel label() {
        return expression instanceof HasLabel test && test.label() != GraphReader.ANY_LABEL ? test : null;
    }

    /** The slot that it says this one differs from, if that is all that it says. */
    @Nullable
    Slot differsFrom(Slot slot) {
        if (expression instanceof Comparison test
                && test.relation() == Relation.NOT_EQUAL
                && test.left() instanceof Slot left
                && test.right() instanceof Slot right) {
            return left.equals(slot) ? right : right.equals(slot) ? left : null;
        }
        return null;
    }

    boolean pending() {
        return state == State.PENDING;
    }

    double costPerRow() {
        return !pending() ? 0 : safe ? COST_OF_A_TEST : COST_OF_ANY_OTHER;
    }

    private static boolean neverFails(Expr expression, Statistics statistics) {
        if (expression instanceof KindCheck check) {
            // A parameter is checked when the run starts.
            return check.operand() instanceof Parameter;
        } else if (expression instanceof Truth truth) {
            return truth.operand() instanceof ElementProperty read
                    && read.owner() instanceof Slot
                    && statistics.holdsOnly(read.property(), ValueKind.BOOLEAN);
        }
        boolean harmless = expression instanceof Slot
                || expression instanceof Constant
                || expression instanceof Parameter
                || expression instanceof ElementProperty
                || expression instanceof HasLabel
                || expression instanceof Comparison
                || (expression instanceof TextMatch match && match.neverFails())
                || (expression instanceof In in
                        && in.list() instanceof Constant list
                        && list.value() instanceof List<?>)
                || expression instanceof OnGraph
                || expression instanceof IsNull
                || expression instanceof Not
                || expression instanceof Logical;
        return harmless && expression.operands().stream().allMatch(operand -> neverFails(operand, statistics));
    }
}
