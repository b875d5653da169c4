package dev.pergola.query.algorithm.input;

import dev.pergola.query.algorithm.vector.Access;
import dev.pergola.query.algorithm.vector.Longs;
import dev.pergola.query.algorithm.vector.Shelf;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.value.ValueVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies a selection of one snapshot to a shelf, a page of vertices at a time. It only appends, so it can go on from
 * what an earlier collector of the same snapshot has left there.
 */
public final class Collector {
    /** Hears of edges as they are counted, on any thread. It may throw. */
    public interface Usage {
        void counted(long edges, long mostOfOneVertex);
    }

    private static final int MAX_VERTICES = Integer.MAX_VALUE - 2 * Lanes.CHUNK;

    private final GraphReader graph;
    private final Selection selection;
    private final Shelf shelf;
    private final Usage usage;
    private @Nullable Vertices vertices;

    public Collector(GraphReader graph, Selection selection, Shelf shelf, Usage usage) {
        this.graph = graph;
        this.selection = selection;
        this.shelf = shelf;
        this.usage = usage;
    }

    /** Collects everything at once. */
    public Projection collectAll(List<EdgeList> lists) {
        collectVertices(Integer.MAX_VALUE);
        collectNames(shelf);
        for (EdgeList list : lists) {
            collectEdges(list, 0, vertices().count());
        }
        vertices().dropDirectory();
        return new Projection(shelf, selection);
    }

    /** Collects about so many more vertices, and says whether that was the last of them. */
    public boolean collectVertices(int page) {
        int[] labels = selection.labels(graph, ElementKind.VERTEX);
        Longs ids = shelf.longs(Vertices.IDS, Access.SEQUENTIAL);
        long from = ids.size() == 0 ? 1 : ids.get(ids.size() - 1) + 1;
        long goal = ids.size() + page;
        IdCursor scan =
                graph.scanVertices(labels.length == 1 ? labels[0] : GraphReader.ANY_LABEL, from, graph.vertexIdLimit());
        if (labels.length == 1) {
            ids.expect(Math.min(goal, graph.estimate(ElementKind.VERTEX, labels[0])));
        }
        ValueVector found = new ValueVector();
        boolean more = labels.length > 0;
        while (more && ids.size() < goal) {
            shelf.space().check();
            found.clear();
            more = scan.appendNext(found, Math.min(page, Lanes.CHUNK));
            int count = labels.length == 1 ? found.size() : keepLabelled(found.bits(), found.size(), labels);
            if (ids.size() + count > MAX_VERTICES) {
                throw new CodedException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "An algorithm takes at most " + MAX_VERTICES + " vertices. Narrow them with vertex_labels.");
            }
            ids.grow(ids.size() + count);
            ids.write(ids.size() - count, found.bits(), 0, count);
        }
        return !more;
    }

    /** For when all have been collected, as are the methods below. */
    public Vertices vertices() {
        if (vertices == null) {
            vertices = new Vertices(shelf);
        }
        return vertices;
    }

    public void collectNames(Shelf into) {
        if (selection.idProperty() != null) {
            new Names(into).collect(graph, vertices(), selection.idProperty(), shelf.space());
        }
    }

    /** Collects what the list lacks for a range of vertices, which follows those that it has, and returns its number of edges so far. */
    public long collectEdges(EdgeList list, int from, int until) {
        Vertices chosen = vertices();
        chosen.buildDirectory(shelf.space());
        Adjacency into = new Adjacency(shelf, list);
        // This only picks the way to copy, so a transaction must not come to depend on it.
        boolean all = chosen.count() == graph.estimate(ElementKind.VERTEX, GraphReader.ANY_LABEL);
        EdgeCopy.Source source = new EdgeCopy.Source(graph, selection.labels(graph, ElementKind.EDGE), chosen, all);
        if (into.offsets.size() <= until) {
            into.offsets.grow(until + 1L);
            Lanes.run(shelf.space(), from, until, lane -> new EdgeCopy(source, list, into).counting(usage));
            long edges = into.first(from);
            for (long vertex = from + 1L; vertex <= until; vertex++) {
                edges += into.offsets.get(vertex);
                into.offsets.set(vertex, edges);
            }
        }
        long edges = into.first(until);
        boolean lacksNeighbours = list.withNeighbours() && into.neighbours.size() < edges;
        boolean lacksWeights = list.weight() != null && into.weights.size() < edges;
        into.neighbours.grow(lacksNeighbours ? edges : 0);
        into.weights.grow(lacksWeights ? edges : 0);
        if (lacksNeighbours || lacksWeights) {
            Lanes.run(
                    shelf.space(),
                    from,
                    until,
                    lane -> new EdgeCopy(source, list, into).filling(lacksNeighbours, lacksWeights));
        }
        return edges;
    }

    private int keepLabelled(long[] ids, int count, int[] labels) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            for (int label : labels) {
                if (graph.hasLabel(ids[i], label)) {
                    ids[kept++] = ids[i];
                    break;
                }
            }
        }
        return kept;
    }
}
