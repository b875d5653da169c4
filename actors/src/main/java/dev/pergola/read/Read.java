package dev.pergola.read;

import dev.pergola.query.syntax.Chain;
import dev.pergola.query.syntax.PathPattern.Selector;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.GraphPath;
import dev.pergola.storage.value.Vertex;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What to read from a graph, with results of type {@code T}. It is immutable and does nothing by itself: pass it to
 * {@code list}, {@code first}, {@code cursor}, {@code listAsync} or {@code stream} of a graph, a read session or a
 * transaction. IDs are element IDs; a vertex that is not there has no edges and starts no traversal.
 *
 * <pre>{@code
 * List<Vertex> friends = graph.list(Read.expand(ann.id(), Edges.out("KNOWS")).where(equal("country", "DE")).asVertices());
 * }</pre>
 */
public final class Read<T> {
    /** For a depth or a length: no bound but the budget's. */
    public static final int UNBOUNDED = Chain.Quantifier.UNBOUNDED;

    private static final Shape VERTEX = shapeOf(new Shape.ById(ElementKind.VERTEX), Shape.Yield.VERTEX);
    private static final Shape EDGE = shapeOf(new Shape.ById(ElementKind.EDGE), Shape.Yield.EDGE);

    private final Shape shape;
    private final Arguments arguments;

    private Read(Shape shape, Arguments arguments) {
        this.shape = shape;
        this.arguments = arguments;
    }

    public static Read<Vertex> vertex(long id) {
        return new Read<>(VERTEX, Arguments.from(id));
    }

    public static Read<Edge> edge(long id) {
        return new Read<>(EDGE, Arguments.from(id));
    }

    public static Read<Vertex> vertices() {
        return labelled(ElementKind.VERTEX, null, Shape.Yield.VERTEX);
    }

    /** The vertices with a label. With {@link #where}, it seeks an index that fits, and else scans the label. */
    public static Read<Vertex> vertices(String label) {
        return labelled(ElementKind.VERTEX, Objects.requireNonNull(label, "label"), Shape.Yield.VERTEX);
    }

    public static Read<Edge> edges() {
        return labelled(ElementKind.EDGE, null, Shape.Yield.EDGE);
    }

    /** The edges with a label. With {@link #where}, it seeks an index that fits. */
    public static Read<Edge> edges(String label) {
        return labelled(ElementKind.EDGE, Objects.requireNonNull(label, "label"), Shape.Yield.EDGE);
    }

    /** Each edge of a vertex, with the vertex at its far end. */
    public static Read<Neighbour> expand(long vertex, Edges edges) {
        return walk(vertex, null, edges, null, Shape.Yield.NEIGHBOUR);
    }

    /** The edges that lead from one vertex to another. */
    public static Read<Edge> edgesBetween(long vertex, long other, Edges edges) {
        return walk(vertex, other, edges, null, Shape.Yield.EDGE);
    }

    /** The start, and then each vertex within so many edges of it once, the nearer ones first. */
    public static Read<Visit> breadthFirst(long start, Edges edges, int maxDepth) {
        return walk(start, null, edges, selected(Selector.ANY_SHORTEST, maxDepth), Shape.Yield.VISIT);
    }

    /** The same vertices as {@link #breadthFirst}, each before those that are first reached through it. */
    public static Read<Visit> depthFirst(long start, Edges edges, int maxDepth) {
        return walk(start, null, edges, selected(Selector.DEPTH_FIRST, maxDepth), Shape.Yield.VISIT);
    }

    /** Every path from a vertex whose length is within the bounds. A {@code WALK} needs an upper bound. */
    public static Read<GraphPath> paths(long start, Edges edges, int minLength, int maxLength, PathMode mode) {
        return walk(start, null, edges, new Shape.Repeat(Selector.ALL, mode, minLength, maxLength), Shape.Yield.PATH);
    }

    /** Every path from one vertex to another whose length is within the bounds. */
    public static Read<GraphPath> paths(
            long start, long end, Edges edges, int minLength, int maxLength, PathMode mode) {
        return walk(start, end, edges, new Shape.Repeat(Selector.ALL, mode, minLength, maxLength), Shape.Yield.PATH);
    }

    /** One path with the fewest edges, if there is a path. From a vertex to itself, it has none. */
    public static Read<GraphPath> shortestPath(long start, long end, Edges edges) {
        return shortestPath(start, end, edges, UNBOUNDED);
    }

    public static Read<GraphPath> shortestPath(long start, long end, Edges edges, int maxLength) {
        return walk(start, end, edges, selected(Selector.ANY_SHORTEST, maxLength), Shape.Yield.PATH);
    }

    /** Every path with the fewest edges. */
    public static Read<GraphPath> allShortestPaths(long start, long end, Edges edges, int maxLength) {
        return walk(start, end, edges, selected(Selector.ALL_SHORTEST, maxLength), Shape.Yield.PATH);
    }

    /**
     * Only the results whose element, or whose last vertex, also meets the condition. A traversal still passes through
     * the others: see {@link Edges#to(Where)}.
     */
    public Read<T> where(Where condition) {
        Where all = condition().and(condition);
        return new Read<>(
                new Shape(shape.pattern(), all.test(), shape.limited(), shape.yields()),
                arguments.withResult(all.values()));
    }

    /** At most so many results. The work stops when they have been found. */
    public Read<T> limit(long count) {
        return new Read<>(new Shape(shape.pattern(), shape.test(), true, shape.yields()), arguments.withLimit(count));
    }

    /** At most one result. */
    public Read<T> onlyFirst() {
        return shape.pattern() instanceof Shape.ById || shape.yields() == Shape.Yield.COUNT ? this : limit(1);
    }

    /** The far or last vertex of each result. */
    public Read<Vertex> asVertices() {
        return yielding(Shape.Yield.VERTEX);
    }

    /** The edge of each result of an expansion. */
    public Read<Edge> asEdges() {
        return yielding(Shape.Yield.EDGE);
    }

    /** The path by which an expansion or a traversal came to each result. */
    public Read<GraphPath> asPaths() {
        return yielding(Shape.Yield.PATH);
    }

    /** The ID of each element, or of each far or last vertex. It spares reading their properties. */
    public Read<Long> asIds() {
        return yielding(Shape.Yield.ID);
    }

    /** One result: the number of results. */
    public Read<Long> counted() {
        return yielding(Shape.Yield.COUNT);
    }

    public Shape shape() {
        return shape;
    }

    /** The ID of the element, or of the vertex that a walk starts at. */
    public long start() {
        return arguments.start();
    }

    /** The vertex that a walk must end at, if its shape says so. */
    public long end() {
        return arguments.end();
    }

    /** {@link Long#MAX_VALUE} unless its shape is limited. */
    public long limit() {
        return arguments.limit();
    }

    /** The condition on its results. */
    public Where condition() {
        return new Where(shape.test(), arguments.ofResult());
    }

    /** The edges that it follows. Its shape must be a walk. */
    public Edges followed() {
        return arguments.edgesOf((Shape.Walk) shape.pattern());
    }

    /** The values for the {@linkplain Shape#statement statement} of its shape. */
    public Map<String, ?> parameters() {
        return arguments;
    }

    /** The result that a row of that statement stands for, given its values by column. */
    @SuppressWarnings("unchecked") // Each factory pairs T with what its shape yields.
    public T resultOf(IntFunction<@Nullable Object> row) {
        Object first = Objects.requireNonNull(row.apply(0));
        return (T)
                switch (shape.yields()) {
                    case NEIGHBOUR -> new Neighbour((Edge) first, (Vertex) Objects.requireNonNull(row.apply(1)));
                    case VISIT -> new Visit((Vertex) first, ((Long) Objects.requireNonNull(row.apply(1))).intValue());
                    default -> first;
                };
    }

    @Override
    public String toString() {
        return shape + " " + arguments;
    }

    private <R> Read<R> yielding(Shape.Yield yields) {
        return new Read<>(new Shape(shape.pattern(), shape.test(), shape.limited(), yields), arguments);
    }

    private static <T> Read<T> labelled(ElementKind kind, @Nullable String label, Shape.Yield yields) {
        return new Read<>(shapeOf(new Shape.Labelled(kind, label), yields), Arguments.from(0));
    }

    private static <T> Read<T> walk(
            long start, @Nullable Long end, Edges edges, Shape.@Nullable Repeat repeat, Shape.Yield yields) {
        Shape.Walk walk = new Shape.Walk(
                edges.heading(),
                edges.labels(),
                edges.edge().test(),
                edges.end().test(),
                repeat,
                end != null);
        return new Read<>(shapeOf(walk, yields), Arguments.along(start, end == null ? 0 : end, edges));
    }

    private static Shape.Repeat selected(Selector selector, int maxLength) {
        return new Shape.Repeat(selector, PathMode.WALK, 0, maxLength);
    }

    private static Shape shapeOf(Shape.Pattern pattern, Shape.Yield yields) {
        return new Shape(pattern, Where.ANY.test(), false, yields);
    }
}
