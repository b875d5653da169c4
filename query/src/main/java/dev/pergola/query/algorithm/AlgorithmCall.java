package dev.pergola.query.algorithm;

import dev.pergola.query.algorithm.input.EdgeList;
import dev.pergola.query.algorithm.input.Orientation;
import dev.pergola.query.algorithm.input.Projection;
import dev.pergola.query.algorithm.input.Selection;
import dev.pergola.query.algorithm.input.Vertices;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.VertexRef;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An algorithm with checked arguments. */
public final class AlgorithmCall {
    private static final List<EdgeList> EACH_WAY = List.of(EdgeList.of(Orientation.OUT), EdgeList.of(Orientation.IN));

    private final AlgorithmKind kind;
    private final Map<Argument, Object> values = new EnumMap<>(Argument.class);

    /** Throws {@code invalid_argument} for an argument that is unknown, missing or will not do. NULL is left out. */
    public AlgorithmCall(AlgorithmKind kind, Map<String, ? extends @Nullable Object> arguments) {
        this.kind = kind;
        List<String> known = kind.arguments().stream().map(Argument::text).toList();
        arguments.forEach((name, value) -> {
            if (!known.contains(name)) {
                throw invalid("has no argument " + name + ". It takes " + String.join(", ", known));
            } else if (value != null) {
                Argument argument = kind.arguments().get(known.indexOf(name));
                Object read = argument.read(value);
                if (read == null) {
                    throw invalid("needs " + argument.expected() + " as " + name + ", but got " + Literals.show(value));
                }
                values.put(argument, read);
            }
        });
        if (kind.arguments().contains(Argument.SOURCE) && !values.containsKey(Argument.SOURCE)) {
            throw invalid("needs " + Argument.SOURCE.expected() + " as source");
        }
    }

    public Selection selection() {
        return new Selection(labels(Argument.VERTEX_LABELS), labels(Argument.EDGE_LABELS), (String)
                values.get(Argument.ID_PROPERTY));
    }

    /** The edges to collect. */
    public List<EdgeList> reads() {
        return switch (kind) {
            case DEGREE -> List.of(new EdgeList(direction(), false, null));
            case PAGERANK ->
                List.of(new EdgeList(direction().reversed(), true, weight()), new EdgeList(direction(), false, null));
            case WEAK_COMPONENTS -> List.of(EdgeList.of(Orientation.OUT));
            case STRONG_COMPONENTS ->
                direction() == Orientation.BOTH ? List.of(EdgeList.of(Orientation.OUT)) : EACH_WAY;
            case LABEL_PROPAGATION, BFS -> List.of(EdgeList.of(direction()));
            case LOCAL_CLUSTERING, TRIANGLE_COUNT -> EACH_WAY;
            case DISTANCES -> List.of(new EdgeList(direction(), true, Objects.requireNonNullElse(weight(), "weight")));
        };
    }

    /** The most iterations that it takes. */
    public int iterations() {
        long otherwise = kind == AlgorithmKind.PAGERANK ? 100 : kind == AlgorithmKind.LABEL_PROPAGATION ? 20 : 1;
        return (int) (long) (Long) values.getOrDefault(Argument.ITERATIONS, otherwise);
    }

    /** Sets the algorithm up on a graph that has what it {@link #reads}. */
    Algorithm open(Projection graph) {
        EdgeList edges = reads().get(0);
        return switch (kind) {
            case DEGREE -> new Degree(graph, edges);
            case PAGERANK ->
                new PageRank(
                        graph,
                        edges,
                        (Double) values.getOrDefault(Argument.DAMPING, 0.85),
                        (Double) values.getOrDefault(Argument.TOLERANCE, 1e-6),
                        ((List<?>) values.getOrDefault(Argument.SOURCES, List.of()))
                                .stream()
                                        .mapToInt(source -> find(graph, source))
                                        .toArray());
            case WEAK_COMPONENTS -> new WeakComponents(graph, edges);
            case STRONG_COMPONENTS ->
                direction() == Orientation.BOTH ? new WeakComponents(graph, edges) : new StrongComponents(graph);
            case LABEL_PROPAGATION -> new LabelPropagation(graph, edges, !"smallest".equals(values.get(Argument.TIES)));
            case LOCAL_CLUSTERING -> new Triangles(graph, true, direction() != Orientation.BOTH);
            case TRIANGLE_COUNT -> new Triangles(graph, false, false);
            case BFS -> new Levels(graph, edges, source(graph));
            case DISTANCES -> new Distances(graph, edges, source(graph));
        };
    }

    private int source(Projection graph) {
        return find(graph, Objects.requireNonNull(values.get(Argument.SOURCE)));
    }

    private int find(Projection graph, Object vertex) {
        int number = graph.find(vertex);
        if (number == Vertices.NOT_CHOSEN) {
            Object property = values.get(Argument.ID_PROPERTY);
            String which = vertex instanceof VertexRef reference
                    ? "the element ID " + reference.id()
                    : (property == null ? "the element ID " : "the " + property + " ") + Literals.show(vertex);
            throw new CodedException(
                    ErrorCode.VERTEX_NOT_FOUND,
                    "The source of " + kind.text() + ", with " + which + ", is not among its vertices. Check it,"
                            + " vertex_labels and id_property.");
        }
        return number;
    }

    private Orientation direction() {
        boolean undirected = kind == AlgorithmKind.DEGREE || kind == AlgorithmKind.LABEL_PROPAGATION;
        return (Orientation) values.getOrDefault(Argument.DIRECTION, undirected ? Orientation.BOTH : Orientation.OUT);
    }

    private @Nullable String weight() {
        return (String) values.get(Argument.WEIGHT);
    }

    private @Nullable List<String> labels(Argument argument) {
        return values.get(argument) instanceof List<?> names
                ? names.stream().map(String.class::cast).toList()
                : null;
    }

    private CodedException invalid(String problem) {
        return new CodedException(ErrorCode.INVALID_ARGUMENT, kind.text() + " " + problem + ".");
    }
}
