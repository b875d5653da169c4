package dev.pergola.query.plan;

import dev.pergola.query.expr.Slot;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The parts of a pattern that can be matched on their own and joined to the rows. Each is planned once. */
final class Joins {
    private record Part(PatternGraph graph, Partial order) {}

    private final PatternGraph pattern;
    private final Map<BitSet, Part> parts = new HashMap<>();
    private final Int2ObjectOpenHashMap<Step.Match> components = new Int2ObjectOpenHashMap<>();
    private final IdentityHashMap<Conjunct, List<Conjunct.Equality>> equalities = new IdentityHashMap<>();

    Joins(PatternGraph pattern) {
        this.pattern = pattern;
    }

    /** The vertex alone if an equality or a filter makes that worthwhile, and all that it is connected to. */
    List<Move.Join> around(Slot vertex, BitSet unbound) {
        List<Move.Join> joins = new ArrayList<>();
        Step.Match alone = new Step.Match(List.of(vertex), List.of(), List.of(), pattern.match.at());
        BitSet own = PatternGraph.indexesOf(alone.vertices());
        List<Conjunct.Equality> keys = keys(own, unbound);
        if (!keys.isEmpty()
                || pattern.about(vertex.index()).stream()
                        .anyMatch(test -> test.label() == null && test.needs.within(own))) {
            joins.add(join(alone, own, keys));
        }
        Step.Match connected = connectedTo(vertex);
        BitSet all = PatternGraph.indexesOf(connected.defines());
        BitSet bound = (BitSet) all.clone();
        bound.andNot(unbound);
        keys = connected.hops().isEmpty() || !bound.isEmpty() ? List.of() : keys(all, unbound);
        if (!keys.isEmpty()) {
            joins.add(join(connected, all, keys));
        }
        return joins;
    }

    private Move.Join join(Step.Match match, BitSet own, List<Conjunct.Equality> keys) {
        Part part = parts.get(own);
        if (part == null) {
            List<Conjunct> local = pattern.conjuncts.stream()
                    .filter(conjunct -> conjunct.needs.within(own))
                    .toList();
            PatternGraph graph = new PatternGraph(match, local, pattern.statistics);
            part = new Part(graph, JoinOrder.cheapest(graph, new BitSet(), Flow.ONE_ROW));
            parts.put(own, part);
        }
        return new Move.Join(part.graph(), part.order(), keys);
    }

    /** The equalities between some slots and the rows so far. */
    private List<Conjunct.Equality> keys(BitSet own, BitSet unbound) {
        return pattern.readyAfter(own, new BitSet()).stream()
                .flatMap(conjunct -> equalities.computeIfAbsent(conjunct, Conjunct::equalities).stream())
                .filter(equality -> equality.otherNeeds().slots().length > 0
                        && equality.otherNeeds().noneOf(unbound)
                        && equality.sideNeeds().within(own))
                .toList();
    }

    /** The pattern's own vertices around this one, and the hops between them that read nothing else. */
    private Step.Match connectedTo(Slot vertex) {
        Step.Match known = components.get(vertex.index());
        if (known != null) {
            return known;
        }
        BitSet unreached = PatternGraph.indexesOf(pattern.match.vertices());
        BitSet own = (BitSet) unreached.clone();
        List<Slot> reached = new ArrayList<>(List.of(vertex));
        unreached.clear(vertex.index());
        List<Hop> hops = new ArrayList<>();
        for (int i = 0; i < reached.size(); i++) {
            for (Leg leg : pattern.legsFrom(reached.get(i).index())) {
                if (own.get(leg.to) && leg.needs.slots().length == 0) {
                    if (!leg.hop.reversed()) {
                        hops.add(leg.hop);
                    }
                    if (unreached.get(leg.to)) {
                        unreached.clear(leg.to);
                        reached.add(leg.hop.to());
                    }
                }
            }
        }
        Step.Match component = new Step.Match(reached, hops, List.of(), pattern.match.at());
        reached.forEach(slot -> components.put(slot.index(), component));
        return component;
    }
}
