package dev.pergola.query.plan;

import dev.pergola.query.expr.HasLabel;
import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.path.Heading;
import dev.pergola.query.plan.Lookup.Test;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A lookup that finds one of a pattern's vertices or edges, and the conjuncts that it is made from.
 *
 * @param label for a vertex, the conjunct that asks for the index's label
 * @param found how many elements it is expected to find
 */
record Anchor(
        Lookup lookup, List<Restriction> used, @Nullable Conjunct label, double found) {
    /** The lookup that finds the fewest vertices, among those whose keys can be computed now. */
    static @Nullable Anchor ofVertex(int vertex, PatternGraph pattern, BitSet unbound) {
        List<Restriction> usable = usable(vertex, pattern, unbound);
        if (usable.isEmpty()) {
            return null;
        }
        Anchor best = byId(usable, pattern.size(vertex));
        for (Conjunct conjunct : pattern.about(vertex)) {
            HasLabel test = conjunct.label();
            if (test != null) {
                best = bestIndex(best, ElementKind.VERTEX, test.label(), conjunct, usable, pattern.statistics);
            }
        }
        Statistics statistics = pattern.statistics;
        int label = statistics.paths().labelOfEveryVertex();
        // A mapping's only table, or the only one at an edge's end, needs no label in the pattern for its indexes to
        // serve.
        for (Leg leg : pattern.legsFrom(vertex)) {
            EdgeChoice edges = leg.hop.edges();
            if (label == GraphReader.ANY_LABEL
                    && leg.hop.repeat() == null
                    && edges.labels().size() == 1
                    && edges.heading() != Heading.EITHER) {
                label = statistics
                        .paths()
                        .labelAtEnd(
                                edges.labels().getInt(0),
                                edges.heading() == Heading.OUT ? Direction.OUT : Direction.IN);
            }
        }
        return label == GraphReader.ANY_LABEL
                ? best
                : bestIndex(best, ElementKind.VERTEX, label, null, usable, statistics);
    }

    /** The same for the edges of a single-edge hop. */
    static @Nullable Anchor ofEdge(EdgeChoice edges, PatternGraph pattern, BitSet unbound) {
        List<Restriction> usable = usable(edges.edge().index(), pattern, unbound);
        int label = edges.labels().size() == 1 ? edges.labels().getInt(0) : GraphReader.ANY_LABEL;
        double all = pattern.statistics.cardinalities().count(ElementKind.EDGE, label);
        Anchor best = bestIndex(byId(usable, all), ElementKind.EDGE, label, null, usable, pattern.statistics);
        return best != null || label < 0 || !pattern.statistics.paths().storesEdges()
                ? best
                : new Anchor(new Lookup.ByLabel(label), List.of(), null, all);
    }

    /** Whether its keys differ from row to row. */
    boolean readsRows() {
        return used.stream().anyMatch(restriction -> restriction.needs().slots().length > 0);
    }

    private static List<Restriction> usable(int element, PatternGraph pattern, BitSet unbound) {
        List<Restriction> usable = new ArrayList<>();
        for (Conjunct conjunct : pattern.about(element)) {
            for (Restriction restriction : conjunct.restrictions) {
                if (restriction.element() == element && restriction.needs().noneOf(unbound)) {
                    usable.add(restriction);
                }
            }
        }
        return usable;
    }

    private static @Nullable Anchor byId(List<Restriction> usable, double elements) {
        Restriction id = find(usable, Restriction.ELEMENT_ID, Test.EQUAL::equals);
        id = id != null ? id : find(usable, Restriction.ELEMENT_ID, Test.IN::equals);
        return id == null
                ? null
                : new Anchor(new Lookup.ById(List.of(id.key())), List.of(id), null, elements * id.conjunct().share);
    }

    private static @Nullable Anchor bestIndex(
            @Nullable Anchor known,
            ElementKind kind,
            int label,
            @Nullable Conjunct labelTest,
            List<Restriction> usable,
            Statistics statistics) {
        Anchor best = known;
        for (IndexDefinition index : statistics.indexes(kind, label)) {
            List<Restriction> used = keysFor(index, usable);
            Lookup lookup = new Lookup.ByIndex(
                    index, used.stream().map(Restriction::key).toList());
            double found = statistics.cardinalities().count(kind, label);
            for (Restriction restriction : used) {
                found *= restriction.conjunct().share;
            }
            Anchor anchor = new Anchor(lookup, used, labelTest, lookup.unique() ? Math.min(1, found) : found);
            if (!used.isEmpty() && (best == null || anchor.beats(best))) {
                best = anchor;
            }
        }
        return best;
    }

    private boolean beats(Anchor other) {
        if (lookup.unique() != other.lookup.unique()) {
            return lookup.unique();
        }
        return found < other.found || (found == other.found && used.size() > other.used.size());
    }

    private static List<Restriction> keysFor(IndexDefinition index, List<Restriction> usable) {
        List<Restriction> used = new ArrayList<>();
        boolean listed = false;
        for (int property : index.properties()) {
            Restriction equal = find(usable, property, Test.EQUAL::equals);
            if (equal == null && !listed) {
                equal = find(usable, property, Test.IN::equals);
                listed = true;
            }
            if (equal == null) {
                Restriction prefix = find(usable, property, Test.PREFIX::equals);
                Stream<@Nullable Restriction> last = prefix != null
                        ? Stream.of(prefix)
                        : Stream.of(
                                find(usable, property, Test::isLowerBound), find(usable, property, Test::isUpperBound));
                last.filter(Objects::nonNull).forEach(used::add);
                break;
            }
            used.add(equal);
        }
        return used;
    }

    /** The most selective of the restrictions of a kind on a property. */
    private static @Nullable Restriction find(List<Restriction> usable, int property, Predicate<Test> wanted) {
        Restriction best = null;
        for (Restriction restriction : usable) {
            if (restriction.key().property() == property
                    && wanted.test(restriction.test())
                    && (best == null || restriction.conjunct().share < best.conjunct().share)) {
                best = restriction;
            }
        }
        return best;
    }
}
