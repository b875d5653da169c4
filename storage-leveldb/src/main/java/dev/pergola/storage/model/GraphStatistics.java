package dev.pergola.storage.model;

import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a sample of a graph showed. It only guides plans: no answer depends on it. Immutable.
 *
 * @param sequence the commit that was sampled
 * @param elements how many vertices and edges the graph had then
 * @param vertexLabels by label ID, for the labels that were sampled
 */
public record GraphStatistics(
        long sequence, long elements, Map<Integer, Label> vertexLabels, Map<Integer, Label> edgeLabels) {
    public static final GraphStatistics NONE = new GraphStatistics(0, 0, Map.of(), Map.of());

    /** A graph with fewer elements is quick under any plan, and is sampled only on request. */
    private static final int SLACK = 200;

    private static final int PARTS_PER_CHANGE = 5;

    /** The elements with one label: their number, their properties by ID and, for edges, what they connect. */
    public record Label(long count, Map<Integer, Property> properties, List<Connection> connections) {}

    /**
     * One property of the elements with a label.
     *
     * @param present how many elements have it
     * @param quantiles values in order, with the same share of the elements around each; none if the values are large
     */
    public record Property(long present, long distinct, List<Object> quantiles) {}

    /**
     * The edges of a label that lead from one vertex label to another; either may be the label that stands for any.
     * Item i of a distribution counts the edges whose source, or target, has from 2^i to below 2^(i+1) edges of that
     * label and direction.
     */
    public record Connection(int source, int target, LongList bySourceDegree, LongList byTargetDegree) {
        public long edges() {
            return bySourceDegree.longStream().sum();
        }
    }

    public @Nullable Label of(ElementKind kind, int label) {
        return labels(kind).get(label);
    }

    public Map<Integer, Label> labels(ElementKind kind) {
        return kind == ElementKind.VERTEX ? vertexLabels : edgeLabels;
    }

    /**
     * Whether a fifth of the graph, or of any one label, may have changed since.
     *
     * @param changes how many changes to elements are known to have been made since
     * @param counts the number of elements with a label now
     */
    public boolean isStale(long changes, Schema schema, ToLongBiFunction<ElementKind, Integer> counts) {
        for (ElementKind kind : ElementKind.values()) {
            for (int label = 0; label < schema.labels(kind).size(); label++) {
                Label sampled = of(kind, label);
                long before = sampled == null ? 0 : sampled.count();
                if (isLarge(Math.abs(counts.applyAsLong(kind, label) - before), before)) {
                    return true;
                }
            }
        }
        return isLarge(changes, elements);
    }

    private static boolean isLarge(long change, long size) {
        return change > SLACK + size / PARTS_PER_CHANGE;
    }
}
