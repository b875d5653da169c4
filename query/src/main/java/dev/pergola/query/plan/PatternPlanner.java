package dev.pergola.query.plan;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.HasLabel;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.Heading;
import dev.pergola.query.plan.Anchors.Anchor;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Orders the parts of one pattern greedily. It prefers, in this order: an edge between two bound vertices, a vertex by
 * its unique key, the hop from a bound vertex that gives the fewest rows, and a new start at the most selective vertex.
 * Each condition runs as soon as it can.
 */
final class PatternPlanner {
    /** A seek gives about as many vertices as a scan with its filter, but reads far fewer. */
    private static final double SEEK_ADVANTAGE = 0.01;

    /** An edge's properties lie with its source, so each costs a lookup when the edge is followed from its target. */
    private static final double INCOMING_PROPERTY_COST = 30;

    /** From a vertex that rows are grouped by, the groups come in order, and the far end may only need counting. */
    private static final double GROUP_KEY_ADVANTAGE = 0.6;

    private static final int HOPS_ESTIMATED = 8;

    private final Step.Match pattern;
    private final Statistics statistics;
    private final List<Slot> vertices;
    private final List<Hop> hops;
    private final List<Conjunct> conjuncts;
    private final BitSet unbound;
    private final Anchors anchors;
    private final List<Step> steps = new ArrayList<>();
    private boolean oneRow;

    private PatternPlanner(Step.Match pattern, List<Conjunct> conjuncts, boolean oneRow, Statistics statistics) {
        this.pattern = pattern;
        this.statistics = statistics;
        this.vertices = new ArrayList<>(pattern.vertices());
        this.hops = new ArrayList<>(pattern.hops());
        this.conjuncts = conjuncts;
        this.unbound = indexesOf(pattern.defines());
        this.anchors = new Anchors(conjuncts, unbound, statistics);
        this.oneRow = oneRow;
    }

    /** The steps that match a pattern. {@code oneRow} says that it is given no more than one row. */
    static List<Step> plan(Step.Match pattern, boolean oneRow, Statistics statistics) {
        List<Conjunct> conjuncts =
                pattern.conditions().stream().distinct().map(Conjunct::of).toList();
        PatternPlanner planner = new PatternPlanner(pattern, conjuncts, oneRow, statistics);
        planner.bindAll();
        List<Expr> last = planner.takeReadyConditions();
        List<Expr> all = conjuncts.stream()
                .filter(conjunct -> conjunct.state == Conjunct.State.FILTERED)
                .map(conjunct -> conjunct.expression)
                .toList();
        if (!all.isEmpty()) {
            planner.steps.add(new Step.Filter(last, false, all));
        }
        return planner.steps;
    }

    /** Whether a step that is given one row yields no more than one. */
    static boolean keepsOneRow(Step step) {
        if (step instanceof Step.Follow follow) {
            return follow.into() && follow.endsOnly();
        }
        return step instanceof Step.Seek
                ? new Anchor(step, List.of()).unique()
                : !(step instanceof Step.Scan || step instanceof Step.Join || step instanceof Step.Unwind);
    }

    private void bindAll() {
        while (!vertices.isEmpty() || !hops.isEmpty()) {
            filterEarly();
            List<Hop> ready = readyHops();
            Hop closing = ready.stream()
                    .filter(hop -> hop.repeat() == null && isBound(hop.to()))
                    .findFirst()
                    .orElse(null);
            Anchor keyed = closing == null ? uniqueSeek() : null;
            if (closing != null) {
                follow(closing);
            } else if (keyed != null) {
                add(keyed);
            } else if (!ready.isEmpty()) {
                follow(cheapest(ready, this::rowsFrom));
            } else if (!vertices.isEmpty()) {
                startAt(cheapest(vertices, this::costOfStart));
            } else {
                throw pattern.at()
                        .error(
                                ErrorCode.SEMANTIC_ERROR,
                                "The conditions of quantified edges depend on their own paths. Move them to the WHERE"
                                        + " after the pattern.");
            }
        }
    }

    /** The hops that can be followed now, each turned to start at a bound vertex. */
    private List<Hop> readyHops() {
        List<Hop> ready = new ArrayList<>();
        for (Hop hop : hops) {
            if ((isBound(hop.from()) || isBound(hop.to()))
                    && hop.outerSlots().stream().allMatch(this::isBound)) {
                ready.add(isBound(hop.from()) ? hop : hop.turned());
            }
        }
        return ready;
    }

    private @Nullable Anchor uniqueSeek() {
        for (Slot vertex : vertices) {
            Anchor seek = anchors.seek(vertex);
            if (seek != null && seek.unique()) {
                return seek;
            }
        }
        return null;
    }

    private double rowsFrom(Hop hop) {
        double all = anchors.vertices(GraphReader.ANY_LABEL);
        long edges = hop.edges()
                .labels()
                .intStream()
                .mapToLong(label -> statistics.estimate(ElementKind.EDGE, label))
                .sum();
        double rows = (hop.edges().heading() == Heading.EITHER ? 2 : 1) * (double) edges / all;
        Hop.Repeat repeat = hop.repeat();
        if (repeat != null) {
            rows = Math.pow(Math.max(2, rows), Math.min(repeat.max(), HOPS_ESTIMATED));
            rows = repeat.shortest() ? Math.min(rows, all) : rows;
        }
        return rows * (isBound(hop.to()) ? 1 / all : anchors.selectivity(hop.to()));
    }

    private double costOfStart(Slot vertex) {
        boolean against = hops.stream()
                .anyMatch(hop -> statistics.readsProperties(hop.edges().edge()) && vertex.equals(hop.target()));
        return anchors.selectivity(vertex)
                * (anchors.seek(vertex) == null ? 1 : SEEK_ADVANTAGE)
                * (statistics.groupsBy(vertex) ? GROUP_KEY_ADVANTAGE : 1)
                * (against ? INCOMING_PROPERTY_COST : 1);
    }

    private void follow(Hop hop) {
        hops.removeIf(other -> other.edges().edge().equals(hop.edges().edge()));
        Hop.Repeat repeat = hop.repeat();
        add(new Step.Follow(hop, isBound(hop.to()), repeat != null && repeat.shortest(), List.of()));
    }

    /** Where several rows would each repeat a scan, the vertices are found once and joined to them. */
    private void startAt(Slot vertex) {
        Anchor seek = anchors.seek(vertex);
        if (oneRow || (seek != null && !Expr.slotsOf(seek.step().reads()).isEmpty())) {
            add(seek == null ? anchors.scan(vertex) : seek);
            return;
        }
        Step.Match alone = new Step.Match(List.of(vertex), List.of(), List.of(), pattern.at());
        Step.Match connected = connectedTo(vertex);
        BitSet own = indexesOf(alone.defines());
        if (!joinKeys(alone).isEmpty()) {
            join(alone);
        } else if (!joinKeys(connected).isEmpty()) {
            join(connected);
        } else if (seek != null) {
            add(seek);
        } else if (anchors.about(vertex).stream().anyMatch(test -> test.label() == null && test.needs.within(own))) {
            join(alone);
        } else {
            add(anchors.scan(vertex));
        }
    }

    /** The unbound part of the pattern around a vertex that can be matched without the rows so far. */
    private Step.Match connectedTo(Slot vertex) {
        List<Slot> reached = new ArrayList<>(List.of(vertex));
        List<Hop> candidates = new ArrayList<>(hops);
        candidates.removeIf(hop ->
                isBound(hop.from()) || isBound(hop.to()) || !hop.outerSlots().isEmpty());
        List<Hop> taken = new ArrayList<>();
        for (int i = 0; i < reached.size(); i++) {
            Slot near = reached.get(i);
            for (var remaining = candidates.iterator(); remaining.hasNext(); ) {
                Hop hop = remaining.next();
                Slot far = hop.from().equals(near) ? hop.to() : hop.to().equals(near) ? hop.from() : null;
                if (far != null) {
                    remaining.remove();
                    taken.add(hop);
                    if (!reached.contains(far)) {
                        reached.add(far);
                    }
                }
            }
        }
        return new Step.Match(reached, taken, List.of(), pattern.at());
    }

    /** The equalities between a part of the pattern and the rows so far. */
    private List<Conjunct.Equality> joinKeys(Step.Match part) {
        BitSet own = indexesOf(part.defines());
        return conjuncts.stream()
                .filter(Conjunct::pending)
                .flatMap(conjunct -> conjunct.equalities().stream())
                .filter(equality -> equality.otherNeeds().slots().length > 0
                        && equality.otherNeeds().noneOf(unbound)
                        && equality.sideNeeds().within(own))
                .toList();
    }

    private void join(Step.Match part) {
        List<Conjunct.Equality> keys = joinKeys(part);
        BitSet own = indexesOf(part.defines());
        List<Conjunct> local =
                conjuncts.stream().filter(test -> test.needs.within(own)).toList();
        PatternPlanner build = new PatternPlanner(part, local, true, statistics);
        build.bindAll();
        build.filterEarly();
        hops.removeAll(part.hops());
        add(new Step.Join(
                build.steps,
                keys.stream().map(Conjunct.Equality::side).toList(),
                keys.stream().map(Conjunct.Equality::other).toList(),
                List.of()));
    }

    private void add(Anchor anchor) {
        anchor.given().forEach(conjunct -> conjunct.state = Conjunct.State.GIVEN);
        add(anchor.step());
    }

    private void add(Step step) {
        steps.add(step);
        unbound.andNot(indexesOf(step.defines()));
        vertices.removeIf(this::isBound);
        oneRow &= keepsOneRow(step);
    }

    private void filterEarly() {
        List<Expr> conditions = takeReadyConditions();
        if (!conditions.isEmpty()) {
            steps.add(new Step.Filter(conditions, true, List.of()));
        }
    }

    private List<Expr> takeReadyConditions() {
        List<Expr> ready = new ArrayList<>();
        for (Conjunct conjunct : conjuncts) {
            if (conjunct.pending() && conjunct.needs.noneOf(unbound)) {
                HasLabel test = conjunct.label();
                if (test != null && statistics.everyVertexHas(test.label())) {
                    conjunct.state = Conjunct.State.GIVEN;
                } else {
                    conjunct.state = Conjunct.State.FILTERED;
                    ready.add(conjunct.expression);
                }
            }
        }
        return List.copyOf(ready);
    }

    private boolean isBound(Slot slot) {
        return !unbound.get(slot.source());
    }

    /** The first of the cheapest. With no choice it asks for no estimate, so the plan rests on none. */
    private static <T> T cheapest(List<T> choices, ToDoubleFunction<T> cost) {
        if (choices.size() == 1) {
            return choices.get(0);
        }
        List<Double> costs = choices.stream().map(cost::applyAsDouble).toList();
        return choices.get(costs.indexOf(Collections.min(costs, Comparator.naturalOrder())));
    }

    private static BitSet indexesOf(List<Slot> slots) {
        BitSet indexes = new BitSet();
        slots.forEach(slot -> indexes.set(slot.index()));
        return indexes;
    }
}
