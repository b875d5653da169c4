package dev.pergola.query.plan;

import dev.pergola.query.expr.ElementProperty;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.HasLabel;
import dev.pergola.query.expr.Slot;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ways to find a pattern's vertex without following an edge, and how many vertices each is expected to give. */
final class Anchors {
    private static final double KEPT_BY_EQUALITY = 0.05;
    private static final double KEPT_BY_OTHER = 0.5;

    /** A scan or a seek, and the conditions that its vertices meet by that alone. */
    record Anchor(Step step, List<Conjunct> given) {
        boolean unique() {
            return step instanceof Step.Seek seek
                    && seek.index().unique()
                    && seek.keys().size() == seek.index().properties().size();
        }
    }

    private final Map<Integer, List<Conjunct>> bySlot = new HashMap<>();
    private final BitSet unbound;
    private final Statistics statistics;

    /** The set of unbound slots is the planner's own, and changes as it goes. */
    Anchors(List<Conjunct> conjuncts, BitSet unbound, Statistics statistics) {
        this.unbound = unbound;
        this.statistics = statistics;
        for (Conjunct conjunct : conjuncts) {
            for (int slot : conjunct.needs.slots()) {
                bySlot.computeIfAbsent(slot, key -> new ArrayList<>()).add(conjunct);
            }
        }
    }

    /** The best seek whose keys can be computed now: a unique one, else the one with the most keys. */
    @Nullable
    Anchor seek(Slot vertex) {
        Anchor best = null;
        for (Conjunct conjunct : about(vertex)) {
            HasLabel test = conjunct.label();
            for (IndexDefinition index :
                    test == null ? List.<IndexDefinition>of() : statistics.vertexIndexes(test.label())) {
                Anchor anchor = seek(vertex, conjunct, index);
                if (anchor != null && anchor.unique()) {
                    return anchor;
                } else if (anchor != null
                        && (best == null || anchor.given().size() > best.given().size())) {
                    best = anchor;
                }
            }
        }
        return best;
    }

    /** A scan of the rarest label that the vertex must have. */
    Anchor scan(Slot vertex) {
        Conjunct rarest = null;
        int label = GraphReader.ANY_LABEL;
        for (Conjunct conjunct : about(vertex)) {
            HasLabel test = conjunct.label();
            if (test != null && (rarest == null || vertices(test.label()) < vertices(label))) {
                rarest = conjunct;
                label = test.label();
            }
        }
        return rarest == null
                ? new Anchor(new Step.Scan(vertex, label, true), List.of())
                : new Anchor(new Step.Scan(vertex, label, statistics.everyVertexHas(label)), List.of(rarest));
    }

    /** The share of all vertices that is expected to pass the conditions that could run once this one is bound. */
    double selectivity(Slot vertex) {
        double byLabel = 1;
        double byValue = 1;
        for (Conjunct conjunct : about(vertex)) {
            HasLabel test = conjunct.label();
            if (test != null) {
                byLabel = Math.min(byLabel, vertices(test.label()) / vertices(GraphReader.ANY_LABEL));
            } else if (Arrays.stream(conjunct.needs.slots())
                    .allMatch(slot -> slot == vertex.index() || !unbound.get(slot))) {
                byValue *= conjunct.equalities().isEmpty() ? KEPT_BY_OTHER : KEPT_BY_EQUALITY;
            }
        }
        return byLabel * byValue;
    }

    List<Conjunct> about(Slot slot) {
        return bySlot.getOrDefault(slot.index(), List.of());
    }

    /** Never 0, so that conditions still tell the vertices of an empty graph apart. */
    double vertices(int label) {
        return (double) statistics.estimate(ElementKind.VERTEX, label) + 0.5;
    }

    private @Nullable Anchor seek(Slot vertex, Conjunct label, IndexDefinition index) {
        List<Conjunct> given = new ArrayList<>(List.of(label));
        List<Expr> keys = new ArrayList<>();
        for (int i = 0; i < index.properties().size(); i++) {
            Conjunct.Equality key = keyFor(vertex, index.properties().getInt(i));
            if (key == null) {
                break;
            }
            given.add(key.conjunct());
            keys.add(key.other());
        }
        return keys.isEmpty() ? null : new Anchor(new Step.Seek(vertex, index, List.copyOf(keys)), given);
    }

    private Conjunct.@Nullable Equality keyFor(Slot vertex, int property) {
        for (Conjunct conjunct : about(vertex)) {
            for (Conjunct.Equality equality : conjunct.equalities()) {
                if (equality.side() instanceof ElementProperty read
                        && read.property() == property
                        && read.owner().equals(vertex)
                        && equality.otherNeeds().noneOf(unbound)) {
                    return equality;
                }
            }
        }
        return null;
    }
}
