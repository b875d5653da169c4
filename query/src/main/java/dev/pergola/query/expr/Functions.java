package dev.pergola.query.expr;

import static dev.pergola.storage.value.ValueKind.EDGE;
import static dev.pergola.storage.value.ValueKind.FLOAT;
import static dev.pergola.storage.value.ValueKind.INTEGER;
import static dev.pergola.storage.value.ValueKind.LIST;
import static dev.pergola.storage.value.ValueKind.PATH;
import static dev.pergola.storage.value.ValueKind.VERTEX;

import dev.pergola.query.syntax.Position;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.PathRef;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.VertexRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table of functions. */
public final class Functions {
    public static final ScalarFunction PATH_LENGTH = unary(
            "path_length", (in, run, at) -> (long) ((PathRef) in[0]).edges().size(), PATH);

    /** {@code list[index]}. */
    public static final ScalarFunction ITEM = new ScalarFunction(
            "subscript",
            List.of(List.of(LIST), List.of(INTEGER)),
            (in, run, at) -> item((List<?>) in[0], (Long) in[1]));

    /** The functions that are called by name. */
    public static final List<ScalarFunction> ALL = List.of(
            PATH_LENGTH,
            unary("nodes", (in, run, at) -> verticesOf((PathRef) in[0]), PATH),
            unary("edges", (in, run, at) -> ((PathRef) in[0]).edges(), PATH),
            unary("element_id", (in, run, at) -> elementId(in[0]), VERTEX, EDGE),
            unary("labels", (in, run, at) -> labels(in[0], run.graph()), VERTEX, EDGE),
            unary("size", (in, run, at) -> (long) ((List<?>) in[0]).size(), LIST),
            unary("abs", (in, run, at) -> abs(in[0], at), INTEGER, FLOAT));

    private Functions() {}

    /** The function with this name in lower case. */
    public static @Nullable ScalarFunction find(String name) {
        return ALL.stream()
                .filter(function -> function.name().equals(name))
                .findAny()
                .orElse(null);
    }

    public static List<VertexRef> verticesOf(PathRef path) {
        List<VertexRef> vertices = new ArrayList<>(path.edges().size() + 1);
        long vertex = path.start();
        vertices.add(new VertexRef(vertex));
        for (EdgeRef edge : path.edges()) {
            vertex = edge.source() == vertex ? edge.target() : edge.source();
            vertices.add(new VertexRef(vertex));
        }
        return Collections.unmodifiableList(vertices);
    }

    public static List<String> labelsOf(VertexRecord vertex, GraphReader graph) {
        NameTable names = graph.schema().labels(ElementKind.VERTEX);
        return vertex.labels().intStream().mapToObj(names::name).toList();
    }

    private static ScalarFunction unary(String name, ScalarFunction.Body body, ValueKind... accepted) {
        return new ScalarFunction(name, List.of(List.of(accepted)), body);
    }

    private static @Nullable Object item(List<?> list, long index) {
        return index >= 0 && index < list.size() ? list.get((int) index) : null;
    }

    private static long elementId(Object element) {
        return element instanceof VertexRef vertex ? vertex.id() : ((EdgeRef) element).id();
    }

    private static @Nullable List<String> labels(Object element, GraphReader graph) {
        if (element instanceof EdgeRef edge) {
            return List.of(graph.schema().labels(ElementKind.EDGE).name(edge.label()));
        }
        VertexRecord vertex = graph.vertex(elementId(element));
        return vertex == null ? null : labelsOf(vertex, graph);
    }

    private static Object abs(Object number, Position at) {
        if (!(number instanceof Long whole)) {
            return Math.abs((Double) number);
        } else if (whole == Long.MIN_VALUE) {
            throw at.error(ErrorCode.ARITHMETIC_ERROR, "abs(" + whole + ") overflows a 64-bit integer. Use floats.");
        }
        return Math.abs(whole);
    }
}
