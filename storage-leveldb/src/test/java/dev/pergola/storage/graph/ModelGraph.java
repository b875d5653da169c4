package dev.pergola.storage.graph;

import static dev.pergola.storage.access.GraphReader.ANY_LABEL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.access.AdjacencyCursor;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.access.IndexSpan;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.value.RandomValues;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** A graph as two maps, and a check of every way to read a real one against them. */
final class ModelGraph {
    static final int LABELS = 3;
    static final int PROPERTIES = 4;

    final TreeMap<Long, VertexRecord> vertices = new TreeMap<>();
    final TreeMap<Long, EdgeRecord> edges = new TreeMap<>();

    ModelGraph copy() {
        ModelGraph copy = new ModelGraph();
        copy.vertices.putAll(vertices);
        copy.edges.putAll(edges);
        return copy;
    }

    Collection<? extends ElementRecord> elements(ElementKind kind) {
        return kind == ElementKind.VERTEX ? vertices.values() : edges.values();
    }

    void check(GraphReader graph, Random random) {
        for (int label : new int[] {ANY_LABEL, -1, 0, 1, 2}) {
            Predicate<ElementRecord> labelled = element -> label == ANY_LABEL || element.hasLabel(label);
            for (ElementKind kind : ElementKind.values()) {
                assertThat(graph.count(kind, label))
                        .isEqualTo(elements(kind).stream().filter(labelled).count());
            }
            assertThat(drain(graph.scanVertices(label, 0, graph.vertexIdLimit()), random))
                    .isEqualTo(ids(ElementKind.VERTEX, labelled));
        }
        checkVertices(graph);
        checkEdges(graph);
        for (Direction direction : Direction.values()) {
            checkAdjacency(graph, direction, random);
        }
        graph.schema().indexes().stream()
                .filter(index -> index.state() == IndexDefinition.State.READY)
                .forEach(index -> checkIndex(graph, index, random));
    }

    private void checkVertices(GraphReader graph) {
        long[] all = LongStream.rangeClosed(0, graph.vertexIdLimit()).toArray();
        for (long id : all) {
            VertexRecord vertex = vertices.get(id);
            assertThat(graph.vertex(id)).isEqualTo(vertex);
            assertThat(graph.hasLabel(id, 1)).isEqualTo(vertex != null && vertex.hasLabel(1));
        }
        for (int property = -1; property < PROPERTIES; property++) {
            ValueVector values = new ValueVector();
            graph.appendVertexProperty(property, all, all.length, values);
            for (int row = 0; row < all.length; row++) {
                VertexRecord vertex = vertices.get(all[row]);
                assertThat(values.get(row))
                        .isEqualTo(vertex == null ? null : vertex.properties().get(property));
            }
        }
    }

    private void checkEdges(GraphReader graph) {
        for (long id = 1; !edges.isEmpty() && id <= edges.lastKey() + 1; id++) {
            assertThat(graph.edge(id)).isEqualTo(edges.get(id));
        }
        for (EdgeRecord edge : edges.values()) {
            assertThat(graph.edge(edge.ref())).isEqualTo(edge);
            assertThat(graph.edgeProperty(edge.ref(), 1))
                    .isEqualTo(edge.properties().get(1));
        }
    }

    private void checkAdjacency(GraphReader graph, Direction direction, Random random) {
        AdjacencyCursor cursor = graph.adjacency(direction);
        Direction opposite = direction == Direction.OUT ? Direction.IN : Direction.OUT;
        for (long id = 1; id < graph.vertexIdLimit(); id++) {
            long vertex = id;
            int label = random.nextBoolean() ? ANY_LABEL : random.nextInt(LABELS + 1) - 1;
            int property = random.nextInt(PROPERTIES);
            List<EdgeRecord> expected = edges.values().stream()
                    .filter(edge -> end(edge, direction) == vertex && (label == ANY_LABEL || edge.label() == label))
                    .sorted(Comparator.comparingInt(EdgeRecord::label).thenComparingLong(edge -> end(edge, opposite)))
                    .toList();
            cursor.open(vertex, label);
            assertThat(drain(cursor, property)).isEqualTo(rows(expected, opposite, property));
            long neighbour = expected.isEmpty() ? 1 : end(expected.get(random.nextInt(expected.size())), opposite);
            cursor.open(vertex, label, neighbour);
            List<EdgeRecord> between = expected.stream()
                    .filter(edge -> end(edge, opposite) == neighbour)
                    .toList();
            assertThat(drain(cursor, property)).isEqualTo(rows(between, opposite, property));
            BitSet among = BitSet.valueOf(new long[] {random.nextInt(1 << LABELS)});
            if (label == ANY_LABEL && cursor.openAmong(vertex, among)) {
                List<EdgeRecord> chosen = expected.stream()
                        .filter(edge -> among.get(edge.label()))
                        .toList();
                assertThat(drain(cursor, property)).isEqualTo(rows(chosen, opposite, property));
            }
        }
    }

    private void checkIndex(GraphReader graph, IndexDefinition index, Random random) {
        int property = index.properties().getInt(0);
        List<Object> held = elements(index.kind()).stream()
                .map(element -> element.properties().get(property))
                .filter(value -> value != null)
                .toList();
        Object probe = held.isEmpty() ? RandomValues.next(random) : held.get(random.nextInt(held.size()));
        int rank = ValueKind.of(probe).rank();
        boolean inclusive = random.nextBoolean();
        IndexSpan.Bound bound = new IndexSpan.Bound(probe, inclusive);
        Predicate<Object> ofKind = value -> ValueKind.of(value).rank() == rank;
        checkSpan(graph, index, IndexSpan.equalTo(List.of()), value -> true, random);
        checkSpan(graph, index, IndexSpan.equalTo(List.of(probe)), value -> Values.same(value, probe), random);
        checkSpan(
                graph,
                index,
                new IndexSpan(List.of(), bound, null, null),
                ofKind.and(value -> Values.compare(value, probe) >= (inclusive ? 0 : 1)),
                random);
        checkSpan(
                graph,
                index,
                new IndexSpan(List.of(), null, bound, null),
                ofKind.and(value -> Values.compare(value, probe) <= (inclusive ? 0 : -1)),
                random);
        checkSpan(
                graph,
                index,
                new IndexSpan(List.of(), null, null, "\0"),
                value -> value instanceof String text && text.startsWith("\0"),
                random);
    }

    private void checkSpan(
            GraphReader graph, IndexDefinition index, IndexSpan span, Predicate<Object> wanted, Random random) {
        List<Long> expected = ids(index.kind(), element -> {
            Object value = element.properties().get(index.properties().getInt(0));
            return element.hasLabel(index.label()) && value != null && wanted.test(value);
        });
        assertThat(drain(graph.seek(index, span), random).stream().sorted().toList())
                .as("%s of %s", span, index)
                .isEqualTo(expected);
        List<Long> backwards = new ArrayList<>(drain(graph.seek(index, span.backwardsIf(true)), random));
        Collections.reverse(backwards);
        assertThat(backwards).as("%s of %s backwards", span, index).isEqualTo(drain(graph.seek(index, span), random));
    }

    private List<Long> ids(ElementKind kind, Predicate<ElementRecord> wanted) {
        return elements(kind).stream().filter(wanted).map(ElementRecord::id).toList();
    }

    private static long end(EdgeRecord edge, Direction direction) {
        return direction == Direction.OUT ? edge.source() : edge.target();
    }

    private static List<List<Object>> rows(List<EdgeRecord> edges, Direction farEnd, int property) {
        return edges.stream()
                .map(edge -> Arrays.<Object>asList(
                        edge.label(),
                        end(edge, farEnd),
                        edge.id(),
                        edge.properties().get(property)))
                .toList();
    }

    private static List<List<Object>> drain(AdjacencyCursor cursor, int property) {
        List<List<Object>> rows = new ArrayList<>();
        for (int length = cursor.nextRun(); length > 0; length = cursor.nextRun()) {
            long[] neighbours = new long[length];
            cursor.copyNeighbours(0, length, neighbours, 0);
            ValueVector values = new ValueVector();
            cursor.appendProperty(property, 0, length, values);
            for (int i = 0; i < length; i++) {
                rows.add(Arrays.asList(cursor.label(i), neighbours[i], cursor.edgeId(i), values.get(i)));
            }
        }
        return rows;
    }

    static List<Long> drain(IdCursor cursor, Random random) {
        ValueVector ids = new ValueVector();
        boolean more = true;
        while (more) {
            more = cursor.appendNext(ids, 1 + random.nextInt(6));
        }
        return Arrays.stream(ids.bits(), 0, ids.size()).boxed().toList();
    }
}
