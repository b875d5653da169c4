package dev.pergola.query.plan;

import static dev.pergola.storage.access.GraphReader.ANY_LABEL;

import dev.pergola.query.expr.Constant;
import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.path.Heading;
import dev.pergola.query.plan.Lookup.Test;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.model.GraphStatistics.Connection;
import dev.pergola.storage.value.Values;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Estimates numbers of elements from a graph's exact label counts and its sample, or where that is silent, guesses. */
final class Cardinalities {
    private static final double KEPT_BY_EQUALITY = 0.05;
    private static final double KEPT_BY_BOUND = 0.3;
    private static final double KEPT_BY_PREFIX = 0.05;
    private static final double ITEMS_OF_A_LIST = 10;

    /** The share of a label's edges that a connection is taken to have if the sample met none of it. */
    private static final double UNSEEN = 0.001;

    private final Statistics statistics;

    Cardinalities(Statistics statistics) {
        this.statistics = statistics;
    }

    /** Never 0, so that conditions still tell the parts of an empty graph apart. */
    double count(ElementKind kind, int label) {
        return Math.max(0.5, (double) statistics.estimate(kind, label));
    }

    /** The edges that lead, as the choice heads, from vertices with one label to vertices with another. */
    double edges(int near, EdgeChoice choice, int far) {
        double edges = 0;
        for (int label : labelsOf(ElementKind.EDGE, choice.labels())) {
            edges += choice.heading() == Heading.IN ? 0 : edges(near, label, far);
            edges += choice.heading() == Heading.OUT ? 0 : edges(far, label, near);
        }
        return Math.max(0.1, edges);
    }

    /** The mean degree of the vertex at the near end of such an edge, which hubs raise above that of a vertex. */
    double degreeAtAnEdge(int near, EdgeChoice choice) {
        double degree = 0;
        for (int label : labelsOf(ElementKind.EDGE, choice.labels())) {
            Connection out = choice.heading() == Heading.IN ? null : connection(near, label, ANY_LABEL);
            Connection in = choice.heading() == Heading.OUT ? null : connection(ANY_LABEL, label, near);
            degree += (out == null ? 0 : mean(out.bySourceDegree())) + (in == null ? 0 : mean(in.byTargetDegree()));
        }
        return degree;
    }

    /**
     * The share that a key keeps of the elements with one of some labels.
     *
     * @param lower for an upper bound, a lower one on the same property: the share is then of what that one keeps
     */
    double share(ElementKind kind, IntList labels, Lookup.Key key, Lookup.@Nullable Key lower) {
        double items = key.test() != Test.IN
                ? 1
                : key.value() instanceof Constant list && list.value() instanceof List<?> values
                        ? values.size()
                        : ITEMS_OF_A_LIST;
        boolean equality = key.test() == Test.EQUAL || key.test() == Test.IN;
        // The elements that a seek would choose from.
        int sought = labels.size() == 1 ? labels.getInt(0) : ANY_LABEL;
        if (equality && isUnique(kind, sought, key.property())) {
            return Math.min(1, Math.max(1, items) / Math.max(1, count(kind, sought)));
        }
        double all = labels.intStream().mapToDouble(label -> count(kind, label)).sum();
        double one = 1 / Math.max(1, all);
        // A property's values are taken to be those of the label in which it is most common.
        GraphStatistics.Property values = null;
        double held = 0;
        for (int label : labelsOf(kind, labels)) {
            GraphStatistics.Label sampled = statistics.sample().of(kind, label);
            GraphStatistics.Property own =
                    sampled == null ? null : sampled.properties().get(key.property());
            if (sampled != null && own != null) {
                held += count(kind, label) / all * own.present() / sampled.count();
                values = values == null || own.present() > values.present() ? own : values;
            }
        }
        double present = values == null ? 1 : Math.min(1, held);
        double share;
        if (equality) {
            share = present * Math.max(items * equalShare(values, one), commonShare(values, key));
        } else if (values == null || values.quantiles().isEmpty() || !(key.value() instanceof Constant)) {
            statistics.noteGuess();
            share = key.test() == Test.PREFIX || lower != null ? KEPT_BY_PREFIX : KEPT_BY_BOUND;
        } else if (lower != null && lower.value() instanceof Constant) {
            share = shareOf(values, value -> meets(value, key) && meets(value, lower))
                    / shareOf(values, value -> meets(value, lower));
        } else {
            share = present * shareOf(values, value -> meets(value, key));
        }
        return Math.min(1, Math.max(one, share));
    }

    private double equalShare(GraphStatistics.@Nullable Property values, double one) {
        if (values == null) {
            statistics.noteGuess();
            return KEPT_BY_EQUALITY;
        }
        // Values that were all different stay so while the label grows.
        return values.distinct() >= values.present() ? one : 1.0 / values.distinct();
    }

    /** The share of constants that are so common as to be several of the quantiles; else 0. */
    private static double commonShare(GraphStatistics.@Nullable Property values, Lookup.Key key) {
        if (values == null || !(key.value() instanceof Constant)) {
            return 0;
        }
        List<Object> all = values.quantiles();
        long common = all.stream()
                .filter(value -> all.indexOf(value) != all.lastIndexOf(value) && meets(value, key))
                .count();
        return common == 0 ? 0 : (double) common / all.size();
    }

    private static double shareOf(GraphStatistics.Property values, Predicate<Object> kept) {
        return Math.max(0.25, (double) values.quantiles().stream().filter(kept).count())
                / values.quantiles().size();
    }

    private static boolean meets(Object value, Lookup.Key key) {
        Object constant = ((Constant) key.value()).value();
        int order = Values.compare(value, constant);
        return switch (key.test()) {
            case EQUAL -> order == 0;
            case IN -> constant instanceof List<?> items && items.stream().anyMatch(item -> Values.same(value, item));
            case ABOVE -> order > 0;
            case AT_LEAST -> order >= 0;
            case BELOW -> order < 0;
            case AT_MOST -> order <= 0;
            case PREFIX -> value instanceof String text && constant instanceof String start && text.startsWith(start);
        };
    }

    private boolean isUnique(ElementKind kind, int label, int property) {
        return property == Restriction.ELEMENT_ID
                || statistics.indexes(kind, label).stream()
                        .anyMatch(index -> index.unique() && index.properties().equals(IntList.of(property)));
    }

    /** Any label stands for each of the sampled ones. */
    private Collection<Integer> labelsOf(ElementKind kind, IntList labels) {
        Set<Integer> sampled = statistics.sample().labels(kind).keySet();
        return labels.contains(ANY_LABEL) && !sampled.isEmpty() ? new TreeSet<>(sampled) : labels;
    }

    private double edges(int source, int label, int target) {
        double all = (double) statistics.estimate(ElementKind.EDGE, label);
        Connection whole = connection(ANY_LABEL, label, ANY_LABEL);
        if (whole == null || !isSampled(source) || !isSampled(target)) {
            double vertices = count(ElementKind.VERTEX, ANY_LABEL);
            statistics.noteGuess();
            return all * count(ElementKind.VERTEX, source) / vertices * count(ElementKind.VERTEX, target) / vertices;
        }
        Connection seen = connection(source, label, target);
        return all * (seen == null ? UNSEEN : (double) seen.edges() / whole.edges());
    }

    private boolean isSampled(int vertexLabel) {
        return vertexLabel == ANY_LABEL || statistics.sample().of(ElementKind.VERTEX, vertexLabel) != null;
    }

    private @Nullable Connection connection(int source, int label, int target) {
        GraphStatistics.Label sampled = statistics.sample().of(ElementKind.EDGE, label);
        for (Connection connection : sampled == null ? List.<Connection>of() : sampled.connections()) {
            if (connection.source() == source && connection.target() == target) {
                return connection;
            }
        }
        return null;
    }

    private static double mean(LongList edgesByDegreeClass) {
        double edges = 0;
        double degrees = 0;
        for (int i = 0; i < edgesByDegreeClass.size(); i++) {
            edges += (double) edgesByDegreeClass.getLong(i);
            degrees += edgesByDegreeClass.getLong(i) * (Math.scalb(1.5, i) - 0.5);
        }
        return degrees / Math.max(1, edges);
    }
}
