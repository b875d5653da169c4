package dev.pergola.query.function;

import static dev.pergola.query.function.ScalarFunction.define;

import dev.pergola.query.expr.ElementParts;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.GraphPath;
import dev.pergola.storage.value.PathRef;
import dev.pergola.storage.value.Values;
import dev.pergola.storage.value.Vertex;
import dev.pergola.storage.value.VertexRef;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions on vertices, edges and paths. */
final class ElementFunctions {
    static final List<ScalarFunction> ALL = List.of(
            define(
                    "element_id(element): integer",
                    "The ID that the store gave it. It is not a property.",
                    "element_id(a) = element_id(b)",
                    "false",
                    in -> Values.idOf(in.get(0))),
            define(
                    "element_version(element): integer",
                    "Its version, which each commit that changes it raises.",
                    "element_version(a) > 0",
                    "true",
                    ElementFunctions::version),
            define("labels(element)", "Its labels.", "labels(a)", "['Person']", ElementFunctions::labels),
            define(
                    "type(edge): text",
                    "The one label of an edge.",
                    "type(e)",
                    "'KNOWS'",
                    in -> in.get(0) instanceof Edge whole
                            ? whole.label()
                            : in.graph().schema().labels(ElementKind.EDGE).name(edge(in).label())),
            define(
                    "properties(element/map)",
                    "Its properties, as a map.",
                    "properties(e)",
                    "{since: 2015}",
                    ElementFunctions::properties),
            define(
                    "property_names/keys(element/map)",
                    "The names of its properties, or a map's keys.",
                    "property_names(e)",
                    "['since']",
                    ElementFunctions::keys),
            define(
                    "property_exists(element/map, name: value)",
                    "Whether it has the property, which is written as a name or in quotes.",
                    "property_exists(e, since)",
                    "true",
                    null),
            define(
                    "source(edge)",
                    "The vertex that the edge leaves.",
                    "source(e).name",
                    "'Ann'",
                    in -> new VertexRef(edge(in).source())),
            define(
                    "destination/target(edge)",
                    "The vertex that the edge enters.",
                    "destination(e).name",
                    "'Bo'",
                    in -> new VertexRef(edge(in).target())),
            define(
                    "same(element, element...): boolean",
                    "Whether all are one element.",
                    "same(a, source(e))",
                    "true",
                    in -> new HashSet<>(in.from(0)).size() == 1),
            define(
                    "all_different(element, element...): boolean",
                    "Whether no two are one element.",
                    "all_different(a, b)",
                    "true",
                    in -> new HashSet<>(in.from(0)).size() == in.count()),
            define("path_length(path): integer", "The number of its edges.", "path_length(p)", "1", in ->
                    (long) edgesOf(in.get(0)).size()),
            define(
                    "path_cost(path)",
                    "The sum of the `COST` of its edges, for a path that `CHEAPEST` chose.",
                    "path_cost(p)",
                    "2015",
                    null),
            define(
                    "nodes/vertices(path)",
                    "Its vertices, in order.",
                    "nodes(p)[1].name",
                    "'Bo'",
                    ElementFunctions::vertices),
            define("edges(path)", "Its edges, in order.", "edges(p)[0].since", "2015", in -> edgesOf(in.get(0))),
            define(
                    "elements(path)",
                    "Its vertices and edges by turns.",
                    "elements(p) = [a, e, b]",
                    "true",
                    in -> elements(vertices(in), edgesOf(in.get(0)))));

    /** Reading a record may take a seek on disk. */
    private static final int WORK_PER_RECORD = 64;

    private ElementFunctions() {}

    private static EdgeRef edge(Arguments in) {
        if (in.get(0) instanceof EdgeRef edge) {
            return edge;
        }
        throw in.invalid("The edge has left its graph. Ask for its ends in the COLUMNS of GRAPH_TABLE.");
    }

    private static List<?> vertices(Arguments in) {
        return in.get(0) instanceof GraphPath whole ? whole.vertices() : ElementParts.verticesOf((PathRef) in.get(0));
    }

    static List<?> edgesOf(Object path) {
        return path instanceof GraphPath whole ? whole.edges() : ((PathRef) path).edges();
    }

    /** Null if the statement has deleted the element. */
    private static @Nullable ElementRecord record(Arguments in) {
        in.meter().work(WORK_PER_RECORD);
        return in.get(0) instanceof VertexRef vertex
                ? in.graph().vertex(vertex.id())
                : in.graph().edge((EdgeRef) in.get(0));
    }

    private static @Nullable Long version(Arguments in) {
        if (ElementParts.isWhole(in.get(0))) {
            return in.get(0) instanceof Vertex vertex ? vertex.version() : ((Edge) in.get(0)).version();
        }
        ElementRecord record = record(in);
        return record == null ? null : record.version();
    }

    private static @Nullable List<String> labels(Arguments in) {
        if (in.get(0) instanceof EdgeRef edge) {
            return in.graph().schema().labels(ElementKind.EDGE).partsOf(edge.label());
        } else if (ElementParts.isWhole(in.get(0))) {
            return in.get(0) instanceof Vertex vertex ? vertex.labels() : List.of(((Edge) in.get(0)).label());
        }
        IntList labels = in.graph().labelsOf(((VertexRef) in.get(0)).id());
        return labels == null ? null : in.graph().schema().vertexLabelNames(labels);
    }

    private static @Nullable Map<?, ?> properties(Arguments in) {
        if (ElementParts.entriesOrSelf(in.get(0)) instanceof Map<?, ?> map) {
            return map;
        }
        ElementRecord record = record(in);
        if (record instanceof VertexRecord vertex) {
            return in.graph().schema().named(vertex).properties();
        }
        return record instanceof EdgeRecord edge
                ? in.graph().schema().named(edge).properties()
                : null;
    }

    private static @Nullable List<?> keys(Arguments in) {
        Map<?, ?> properties = properties(in);
        return properties == null ? null : List.copyOf(properties.keySet());
    }

    private static List<Object> elements(List<?> vertices, List<?> edges) {
        List<Object> elements = new ArrayList<>(List.of(vertices.get(0)));
        for (int i = 1; i < vertices.size(); i++) {
            elements.add(edges.get(i - 1));
            elements.add(vertices.get(i));
        }
        return Collections.unmodifiableList(elements);
    }
}
