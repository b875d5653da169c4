package dev.pergola.query.plan;

import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.Heading;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lists the moves that are worth trying after a partial order, each with its cost. */
final class Moves {
    /** A shorter list of neighbours is as quickly searched edge by edge. */
    private static final double WORTH_INTERSECTING = 3;

    private final PatternGraph pattern;
    private final Twigs twigs;
    private final Joins joins;

    Moves(PatternGraph pattern, Twigs twigs) {
        this.pattern = pattern;
        this.twigs = twigs;
        this.joins = new Joins(pattern);
    }

    void from(Partial partial, Consumer<Partial> offer) {
        BitSet unbound = partial.unbound();
        List<Leg> ready = new ArrayList<>();
        for (Leg leg : pattern.legs) {
            if (leg.isOpen(unbound) && !unbound.get(leg.from) && leg.needs.noneOf(unbound)) {
                ready.add(leg);
            }
        }
        Partial forced = neverWorse(partial, ready);
        if (forced != null) {
            offer.accept(forced);
            return;
        }
        for (Leg leg : ready) {
            Twig twig = countable(leg, unbound);
            if (twig != null) {
                offer.accept(count(partial, twig));
            }
            if (twig == null || twig.exception() != null) {
                offer.accept(follow(partial, leg));
            }
        }
        boolean edgeKeyed = false;
        for (int i = 0; ready.isEmpty() && i < pattern.legs.size(); i += 2) {
            edgeKeyed |= startAtEdge(partial, pattern.legs.get(i), offer);
        }
        for (Slot vertex : vertices()) {
            if (unbound.get(vertex.index()) && (ready.isEmpty() || isSingledOut(vertex.index()))) {
                startAt(partial, vertex, edgeKeyed, offer);
            }
        }
    }

    /** A move that costs little and gives no more rows than it takes: a closing edge, a unique key, a stored count. */
    private @Nullable Partial neverWorse(Partial partial, List<Leg> ready) {
        BitSet unbound = partial.unbound();
        Partial best = null;
        for (Leg leg : ready) {
            if (leg.isSingleEdge() && !unbound.get(leg.to)) {
                best = cheaper(best, follow(partial, leg));
            }
        }
        for (int i = 0;
                (best == null || !(best.move() instanceof Move.Follow))
                        && i < vertices().size();
                i++) {
            Slot vertex = vertices().get(i);
            if (unbound.get(vertex.index())) {
                Move.Stored stored = twigs.stored(vertex, unbound);
                Anchor anchor = Anchor.ofVertex(vertex.index(), pattern, unbound);
                if (stored != null) {
                    return counted(partial, stored, stored.slots(), Costs.ROW, 1);
                } else if (anchor != null && anchor.lookup().unique()) {
                    best = cheaper(best, start(partial, vertex, anchor));
                }
            }
        }
        return best;
    }

    private List<Slot> vertices() {
        return pattern.match.vertices();
    }

    private static Partial cheaper(@Nullable Partial known, Partial other) {
        return known == null || other.score() < known.score() ? other : known;
    }

    private @Nullable Twig countable(Leg leg, BitSet unbound) {
        Twig twig = twigs.at(leg);
        if (twig == null) {
            return null;
        }
        BitSet bound = (BitSet) twig.slots().clone();
        bound.andNot(unbound);
        Slot excepted = twig.excepted();
        return bound.isEmpty() && (excepted == null || !unbound.get(excepted.index())) ? twig : null;
    }

    /** Whether few vertices may fit it, so that finding them first can pay even where an edge leads to it. */
    private boolean isSingledOut(int vertex) {
        for (Conjunct conjunct : pattern.about(vertex)) {
            for (Restriction restriction : conjunct.restrictions) {
                if (restriction.element() == vertex && restriction.test() == Lookup.Test.EQUAL) {
                    return true;
                }
            }
        }
        return false;
    }

    private Partial count(Partial partial, Twig twig) {
        double cost = twig.cost(partial.flow(), pattern);
        return counted(partial, new Move.Count(twig), twig.slots(), cost, Math.min(1, twig.matches(pattern)));
    }

    private static Partial counted(Partial partial, Move move, BitSet slots, double cost, double share) {
        BitSet counted = (BitSet) partial.counted().clone();
        counted.or(slots);
        double rows = partial.rows() * share;
        BitSet unbound = without(partial.unbound(), slots);
        return new Partial(
                partial, move, unbound, counted, rows, partial.flow().then(rows, true), partial.cost() + cost);
    }

    private Partial follow(Partial partial, Leg leg) {
        BitSet unbound = partial.unbound();
        BitSet slots = slotsOf(leg);
        double crowding = leg.crowding(unbound);
        if (unbound.get(leg.to)) {
            slots.set(leg.to);
            double listed = leg.listed * crowding;
            double matches = leg.perPair * pattern.size(leg.to) * crowding;
            return after(
                    partial,
                    new Move.Follow(leg, false, false),
                    slots,
                    leg.cost(listed, partial.flow().leader() == leg.from),
                    listed,
                    matches,
                    false);
        }
        boolean intersects = leg.isSingleEdge()
                && leg.from != leg.to
                && partial.move() instanceof Move.Follow last
                && !last.into()
                && last.leg().isSingleEdge()
                && last.leg().to == leg.to
                && last.leg().listed >= WORTH_INTERSECTING;
        double matches = leg.perPair * crowding * leg.back().crowding(unbound);
        Hop.Repeat repeat = leg.hop.repeat();
        return after(
                partial,
                new Move.Follow(leg, true, intersects),
                slots,
                intersects ? Costs.EDGE : leg.costInto(),
                matches,
                matches,
                repeat != null && repeat.shortest());
    }

    /**
     * Where several rows would each repeat a scan to meet an equality, the vertices are found once and joined. An index
     * that takes the rows' keys comes before that, since the number of rows is seldom known.
     */
    private void startAt(Partial partial, Slot vertex, boolean edgeKeyed, Consumer<Partial> offer) {
        Anchor anchor = Anchor.ofVertex(vertex.index(), pattern, partial.unbound());
        boolean keyedJoin = false;
        if (!partial.flow().single() && !edgeKeyed && (anchor == null || !anchor.readsRows())) {
            for (Move.Join join : joins.around(vertex, partial.unbound())) {
                offer.accept(join(partial, join));
                keyedJoin |= !join.keys().isEmpty();
            }
        }
        if (!keyedJoin && anchor != null) {
            offer.accept(start(partial, vertex, anchor));
        }
        if (!keyedJoin && (anchor == null || partial.flow().single())) {
            offer.accept(start(partial, vertex, null));
        }
    }

    private Partial start(Partial partial, Slot vertex, @Nullable Anchor anchor) {
        BitSet slots = new BitSet();
        slots.set(vertex.index());
        double size = pattern.size(vertex.index());
        Move move = new Move.Start(vertex, anchor);
        if (anchor == null) {
            return after(partial, move, slots, Costs.SCAN_START + size * Costs.ROW, size, size, false);
        }
        double cost = Costs.SEEK_START + anchor.found() * Costs.SOUGHT_VERTEX;
        return after(
                partial,
                move,
                slots,
                cost,
                anchor.found(),
                size,
                anchor.lookup().unique());
    }

    /**
     * A lookup that finds too many edges turns into a scan of their sources when it runs, so it never costs more.
     * Returns whether it is one by equality with the rows' values.
     */
    private boolean startAtEdge(Partial partial, Leg either, Consumer<Partial> offer) {
        Leg leg = either.hop.edges().heading() == Heading.IN ? either.back() : either;
        BitSet unbound = partial.unbound();
        Anchor anchor = leg.isSingleEdge() && leg.from != leg.to && unbound.get(leg.from) && unbound.get(leg.to)
                ? Anchor.ofEdge(leg.hop.edges(), pattern, unbound)
                : null;
        if (anchor == null) {
            return false;
        }
        double sources = pattern.size(leg.from);
        double scan = sources * leg.cost(leg.listed, true);
        double fetch = anchor.found() * Costs.EDGE_BY_ID;
        if (fetch < scan || (!anchor.used().isEmpty() && (partial.flow().single() || anchor.readsRows()))) {
            BitSet slots = slotsOf(leg);
            slots.set(leg.from);
            slots.set(leg.to);
            double matches = sources * leg.perPair * pattern.size(leg.to);
            double found = anchor.found() * (leg.hop.edges().heading() == Heading.EITHER ? 2 : 1);
            double cost = Costs.SEEK_START + (anchor.lookup().unique() ? 0 : Math.min(fetch, scan));
            offer.accept(after(partial, new Move.StartAtEdge(leg, anchor), slots, cost, found, matches, false));
        }
        return anchor.readsRows() && anchor.used().get(0).test() == Lookup.Test.EQUAL;
    }

    private Partial join(Partial partial, Move.Join join) {
        BitSet slots = PatternGraph.indexesOf(join.part().match.defines());
        BitSet unbound = without(partial.unbound(), slots);
        double built = join.order().rows();
        double rows = Math.min(Flow.MAX_ROWS, partial.rows() * built);
        double tests = 0;
        for (Conjunct conjunct : pattern.readyAfter(slots, unbound)) {
            if (!conjunct.needs.within(slots)) {
                rows *= conjunct.share;
                tests += conjunct.costPerRow();
            }
        }
        double listed = join.keys().isEmpty() ? partial.rows() * built : rows;
        double cost = join.order().cost() + (built + partial.rows()) * Costs.HASHED_ROW + listed * (Costs.ROW + tests);
        return new Partial(
                partial,
                join,
                unbound,
                partial.counted(),
                listed,
                partial.flow().then(rows, false),
                partial.cost() + cost);
    }

    /** The amounts are for one row: what the move costs, lists, and matches before the conjuncts that it makes ready. */
    private Partial after(
            Partial partial, Move move, BitSet slots, double cost, double listed, double matches, boolean single) {
        BitSet unbound = without(partial.unbound(), slots);
        double kept = matches;
        double tests = 0;
        for (Conjunct conjunct : pattern.readyAfter(slots, unbound)) {
            kept *= conjunct.share;
            tests += conjunct.costPerRow();
        }
        double rows = partial.rows();
        double left = rows * Math.min(kept, listed);
        Flow flow = move instanceof Move.Start start
                ? partial.flow().thenStart(start.vertex().index(), left, single)
                : partial.flow().then(left, single);
        double total = partial.cost() + rows * (cost + listed * tests);
        return new Partial(partial, move, unbound, partial.counted(), rows * listed, flow, total);
    }

    private static BitSet slotsOf(Leg leg) {
        BitSet slots = new BitSet();
        for (int slot : leg.own) {
            slots.set(slot);
        }
        return slots;
    }

    private static BitSet without(BitSet all, BitSet some) {
        BitSet rest = (BitSet) all.clone();
        rest.andNot(some);
        return rest;
    }
}
