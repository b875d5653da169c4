package dev.pergola.query.path.shape;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.path.weighted.Weight;
import dev.pergola.query.syntax.Position;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A path pattern, from left to right, that one search matches as a whole.
 *
 * @param joints the vertices before, between and after the legs
 * @param terms the conditions and costs that apply once
 * @param endTests conditions on the ends that the plan checks anyway, and that let a search skip an end
 * @param lateTests conditions on the outputs of a whole path, which apply before the selection
 * @param selection null if every path is kept
 * @param estimate only for one cheapest path over one repeated edge, which is then searched from left to right
 */
public record Shape(
        List<Slot> joints,
        List<Leg> legs,
        List<Term> terms,
        List<Expr> endTests,
        List<Expr> lateTests,
        List<Restriction> restrictions,
        @Nullable Selection selection,
        @Nullable Estimate estimate,
        List<Output> outputs,
        Totals totals) {
    /**
     * One edge, or a body of legs that are repeated together. Only a repeated leg has vertices and terms of its own,
     * which are those of one repetition.
     *
     * @param edges all edge patterns within it, from left to right
     */
    public record Leg(List<Slot> vertices, List<Leg> body, List<EdgeChoice> edges, int min, int max, List<Term> terms) {
        public static Leg of(EdgeChoice edge) {
            return new Leg(List.of(), List.of(), List.of(edge), 1, 1, List.of());
        }

        public static Leg repeating(List<Slot> vertices, List<Leg> body, int min, int max, List<Term> terms) {
            List<EdgeChoice> edges =
                    body.stream().flatMap(leg -> leg.edges.stream()).toList();
            return new Leg(vertices, body, edges, min, max, terms);
        }

        boolean repeated() {
            return !body.isEmpty();
        }

        /** Whether it repeats a repeated leg. */
        boolean nests() {
            return body.stream().anyMatch(Leg::repeated);
        }

        /** How many counts of its repetitions a search tells apart. */
        public long counts() {
            return 1L + (max == Integer.MAX_VALUE ? min : max);
        }

        /** The edges that some legs match if each is repeated as often as a bound says, up to the largest int. */
        public static int length(List<Leg> legs, ToIntFunction<Leg> bound) {
            long length = 0;
            for (Leg leg : legs) {
                long own = leg.repeated() ? (long) bound.applyAsInt(leg) * length(leg.body, bound) : 1;
                length = Math.min(Integer.MAX_VALUE, length + own);
            }
            return (int) length;
        }
    }

    /** A condition; or, with a weight, a cost that is due once the given edges have been followed. */
    public record Term(Expr value, @Nullable Weight weight, List<Slot> edges) {
        public static Term condition(Expr value) {
            return new Term(value, null, List.of());
        }

        Set<Slot> reads() {
            return Expr.slotsOf(List.of(value));
        }
    }

    /** A lower bound on the cost from the vertex in a slot to the right end. */
    public record Estimate(Expr value, Slot vertex, Position at) {}

    /** The slots for a whole path's list of edges, its length and its cost. */
    public record Totals(Slot edges, Slot length, Slot cost) {}

    public Shape withEndTests(List<Expr> tests) {
        return new Shape(joints, legs, terms, tests, lateTests, restrictions, selection, estimate, outputs, totals);
    }

    public int minLength() {
        return Leg.length(legs, Leg::min);
    }

    /** {@code Integer.MAX_VALUE} if there is no bound. */
    public int maxLength() {
        return Leg.length(legs, Leg::max);
    }

    /** The slots that a search fills, other than the far end. */
    public List<Slot> ownSlots() {
        List<Slot> slots = new ArrayList<>(List.of(totals.edges, totals.length, totals.cost));
        outputs.forEach(output -> slots.add(output.slot()));
        return slots;
    }

    /**
     * What a row must hold before the search. That includes an end if a repetition reads it, or if the conditions can
     * only be checked in order when the search starts there.
     */
    public Set<Slot> outerSlots() {
        Set<Slot> slots = Expr.slotsOf(endTests);
        slots.addAll(Expr.slotsOf(lateTests));
        terms.forEach(term -> slots.addAll(term.reads()));
        slots.remove(end(false));
        slots.remove(end(true));
        slots.addAll(readByRepetitions());
        if (estimate != null) {
            slots.addAll(Expr.slotsOf(List.of(estimate.value, end(true))));
        }
        Set<Integer> inner = innerSlots();
        ownSlots().forEach(slot -> inner.add(slot.index()));
        slots.removeIf(slot -> inner.contains(slot.source()));
        if (!searchableFrom(false) || !searchableFrom(true)) {
            slots.add(end(searchableFrom(true)));
        }
        return slots;
    }

    /** Whether, from that end, every single vertex and edge is met before the repetitions that read it. */
    public boolean searchableFrom(boolean right) {
        return !(right && estimate != null) && meetsInOrder(joints, legs, right, innerSlots());
    }

    private static boolean meetsInOrder(List<Slot> vertices, List<Leg> chain, boolean right, Set<Integer> ahead) {
        for (int i = 0; i < chain.size(); i++) {
            Leg leg = chain.get(right ? chain.size() - 1 - i : i);
            ahead.remove(vertices.get(right ? chain.size() - i : i).index());
            if (!leg.repeated()) {
                ahead.remove(leg.edges.get(0).edge().index());
            } else if (!meetsInOrder(leg.vertices, leg.body, right, ahead)
                    || leg.terms.stream()
                            .flatMap(term -> term.reads().stream())
                            .anyMatch(slot -> ahead.contains(slot.source()))) {
                return false;
            }
        }
        ahead.remove(vertices.get(right ? 0 : chain.size()).index());
        return true;
    }

    public List<Expr> expressions() {
        List<Expr> all = new ArrayList<>(lateTests);
        allTerms().forEach(term -> all.add(term.value()));
        if (estimate != null) {
            all.add(estimate.value);
        }
        return all;
    }

    /** The pattern as text, given what stands between its ends. */
    public String describe(String links) {
        StringBuilder text = new StringBuilder(selection == null ? "" : selection + " ");
        restrictions.forEach(rule -> text.append(rule.mode()).append(' '));
        text.append("(" + end(false) + ")" + links + "(" + end(true) + ")");
        allTerms()
                .forEach(term -> text.append(term.weight() == null ? " WHERE " : " COST ")
                        .append(term.value()));
        lateTests.forEach(test -> text.append(" WHERE ").append(test));
        return estimate == null ? text.toString() : text + " ESTIMATE " + estimate.value;
    }

    public Slot end(boolean right) {
        return joints.get(right ? legs.size() : 0);
    }

    Set<Slot> readByRepetitions() {
        Set<Slot> slots = new LinkedHashSet<>();
        allLegs().forEach(leg -> leg.terms.forEach(term -> slots.addAll(term.reads())));
        return slots;
    }

    /** The indexes of the slots for the vertices and edges between the ends. */
    Set<Integer> innerSlots() {
        Set<Integer> inner = new HashSet<>();
        joints.subList(1, legs.size()).forEach(joint -> inner.add(joint.index()));
        for (Leg leg : allLegs()) {
            leg.vertices.forEach(vertex -> inner.add(vertex.index()));
            leg.edges.forEach(edge -> inner.add(edge.edge().index()));
        }
        return inner;
    }

    int edgePatterns() {
        return legs.stream().mapToInt(leg -> leg.edges.size()).sum();
    }

    public boolean repeatsOneEdge() {
        return edgePatterns() == 1 && legs.get(0).repeated() && !legs.get(0).nests();
    }

    /** Whether a path may fail for a reason that its last state does not show. */
    boolean restricted() {
        return !restrictions.isEmpty() || !lateTests.isEmpty();
    }

    private List<Term> allTerms() {
        List<Term> all = new ArrayList<>(terms);
        allLegs().forEach(leg -> all.addAll(leg.terms));
        return all;
    }

    /** The legs at every depth. */
    private List<Leg> allLegs() {
        List<Leg> all = new ArrayList<>(legs);
        for (int i = 0; i < all.size(); i++) {
            all.addAll(all.get(i).body);
        }
        return all;
    }
}
