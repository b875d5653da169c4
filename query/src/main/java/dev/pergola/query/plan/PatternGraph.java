package dev.pergola.query.plan;

import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.HasLabel;
import dev.pergola.query.expr.IsVertex;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.storage.model.ElementKind;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A pattern's vertices, legs and conditions with their estimates, arranged for the search of an order. */
final class PatternGraph {
    private static final double KEPT_BY_EQUALITY = 0.05;
    private static final double KEPT_BY_INEQUALITY = 0.9;
    private static final double KEPT_BY_OTHER = 0.5;

    final Step.Match match;
    final List<Conjunct> conjuncts;
    final Statistics statistics;

    /** Both directions of every hop. */
    final List<Leg> legs = new ArrayList<>();

    private final Int2ObjectOpenHashMap<List<Conjunct>> conjunctsBySlot = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectOpenHashMap<List<Leg>> legsByVertex = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectOpenHashMap<IntList> edgeLabels = new Int2ObjectOpenHashMap<>();
    private final Map<List<Integer>, Lookup.Key> lowerBounds = new HashMap<>();

    PatternGraph(Step.Match match, List<Conjunct> conjuncts, Statistics statistics) {
        this.match = match;
        this.conjuncts = conjuncts;
        this.statistics = statistics;
        conjuncts.forEach(this::file);
        for (Hop hop : match.hops()) {
            Leg leg = Leg.of(hop, this, statistics);
            add(leg);
            add(leg.back());
            edgeLabels.put(hop.edges().edge().index(), hop.edges().labels());
        }
        conjuncts.forEach(conjunct -> conjunct.share = shareOf(conjunct));
    }

    static BitSet indexesOf(List<Slot> slots) {
        BitSet indexes = new BitSet();
        slots.forEach(slot -> indexes.set(slot.index()));
        return indexes;
    }

    /** The number of vertices with the rarest label that this one must have. */
    double size(int vertex) {
        return statistics.cardinalities().count(ElementKind.VERTEX, statistics.labelOf(vertex));
    }

    List<Conjunct> about(int slot) {
        return conjunctsBySlot.getOrDefault(slot, List.of());
    }

    List<Leg> legsFrom(int vertex) {
        return legsByVertex.getOrDefault(vertex, List.of());
    }

    /** The conjuncts that can be evaluated once these slots are bound, and not before. */
    List<Conjunct> readyAfter(BitSet bound, BitSet stillUnbound) {
        List<Conjunct> ready = new ArrayList<>();
        for (int slot = bound.nextSetBit(0); slot >= 0; slot = bound.nextSetBit(slot + 1)) {
            for (Conjunct conjunct : about(slot)) {
                if (conjunct.needs.noneOf(stillUnbound) && firstAmong(conjunct.needs.slots(), bound) == slot) {
                    ready.add(conjunct);
                }
            }
        }
        return ready;
    }

    private static int firstAmong(int[] slots, BitSet others) {
        for (int slot : slots) {
            if (others.get(slot)) {
                return slot;
            }
        }
        return -1;
    }

    private void file(Conjunct conjunct) {
        for (int slot : conjunct.needs.slots()) {
            conjunctsBySlot.computeIfAbsent(slot, key -> new ArrayList<>()).add(conjunct);
        }
        HasLabel test = conjunct.label();
        if (test != null) {
            statistics.noteLabel(test.vertex().index(), test.label());
        }
        for (Restriction restriction : conjunct.restrictions) {
            if (restriction.test().isLowerBound()) {
                lowerBounds.put(List.of(restriction.element(), restriction.key().property()), restriction.key());
            }
        }
    }

    private void add(Leg leg) {
        List<Leg> siblings = legsByVertex.computeIfAbsent(leg.from, key -> new ArrayList<>());
        EdgeChoice edges = leg.hop.edges();
        for (Leg other : siblings) {
            if (leg.isSingleEdge()
                    && other.isSingleEdge()
                    && other.hop.edges().heading() == edges.heading()
                    && other.hop.edges().labels().equals(edges.labels())) {
                leg.twins.add(other);
                other.twins.add(leg);
            }
        }
        siblings.add(leg);
        legs.add(leg);
    }

    /** A label keeps every row here, since the sizes of vertices and legs allow for it. */
    private double shareOf(Conjunct conjunct) {
        if (!conjunct.restrictions.isEmpty()) {
            return conjunct.restrictions.stream()
                    .mapToDouble(this::shareOf)
                    .min()
                    .orElseThrow();
        } else if (conjunct.label() != null || conjunct.expression instanceof IsVertex) {
            return 1;
        }
        statistics.noteGuess();
        Relation relation = conjunct.expression instanceof Comparison test ? test.relation() : null;
        return relation == Relation.EQUAL
                ? KEPT_BY_EQUALITY
                : relation == Relation.NOT_EQUAL ? KEPT_BY_INEQUALITY : KEPT_BY_OTHER;
    }

    private double shareOf(Restriction restriction) {
        int element = restriction.element();
        Lookup.Key key = restriction.key();
        if (key.property() == Slot.LABEL) {
            statistics.noteGuess();
            return KEPT_BY_OTHER;
        }
        Lookup.Key lower = key.test().isUpperBound() ? lowerBounds.get(List.of(element, key.property())) : null;
        IntList labels = edgeLabels.get(element);
        Cardinalities counts = statistics.cardinalities();
        return labels == null
                ? counts.share(ElementKind.VERTEX, IntList.of(statistics.labelOf(element)), key, lower)
                : counts.share(ElementKind.EDGE, labels, key, lower);
    }
}
