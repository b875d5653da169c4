package dev.pergola.query.algorithm.input;

import dev.pergola.query.expr.Constant;
import dev.pergola.query.path.weighted.Weight;
import dev.pergola.storage.access.AdjacencyCursor;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.Arrays;
import java.util.List;

/** One lane's part in collecting edges: a pass that counts each vertex's, and one that puts them in their places. */
final class EdgeCopy {
    /** {@code everyVertex} says that all the graph's vertices are chosen, so no edge leaves them. */
    @SuppressWarnings("ArrayRecordComponent")
    record Source(GraphReader graph, int[] labels, Vertices vertices, boolean everyVertex) {}

    /** Takes a cursor's current run, in which the edges of some vertices from the first on end at {@link #ends}. */
    private interface Runs {
        void take(AdjacencyCursor cursor, Direction direction, int firstVertex, int vertexCount);
    }

    private static final int PIECE = 512;
    private static final long INFINITY = Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);

    private final Source source;
    private final Vertices vertices;
    private final EdgeList list;
    private final Adjacency into;
    private final List<Direction> directions;
    private final List<AdjacencyCursor> cursors;
    private final int weightProperty;
    private final int[] ends = new int[Lanes.CHUNK];
    private final long[] neighbours = new long[PIECE];
    private final long[] encoded = new long[PIECE];
    private final ValueVector weights = new ValueVector();

    /** For each vertex of the chunk, its edges so far, or the place of its next one. */
    private final long[] places = new long[Lanes.CHUNK];

    private int chunkStart;
    private boolean fillsNeighbours;
    private boolean fillsWeights;

    EdgeCopy(Source source, EdgeList list, Adjacency into) {
        this.source = source;
        this.vertices = source.vertices();
        this.list = list;
        this.into = into;
        this.directions = list.orientation().directions();
        this.cursors = directions.stream().map(source.graph()::adjacency).toList();
        this.weightProperty = list.weight() == null
                ? NameTable.UNKNOWN
                : source.graph().schema().properties().find(list.weight(), false);
    }

    /** Leaves each vertex's number of edges in the offset of the next. */
    Lanes.Work counting(Collector.Usage usage) {
        return (from, until) -> {
            Arrays.fill(places, 0);
            scan(from, until, source.everyVertex() ? this::countAll : this::placeChosen);
            long sum = 0;
            long most = 0;
            for (int i = 0; i < until - from; i++) {
                sum += places[i];
                most = Math.max(most, places[i]);
            }
            into.offsets.write(from + 1L, places, 0, until - from);
            usage.counted(sum, most);
            return 0;
        };
    }

    Lanes.Work filling(boolean withNeighbours, boolean withWeights) {
        fillsNeighbours = withNeighbours;
        fillsWeights = withWeights;
        return (from, until) -> {
            for (int vertex = from; vertex < until; vertex++) {
                places[vertex - from] = into.first(vertex);
            }
            scan(from, until, source.everyVertex() && vertices.areConsecutive() ? this::placeAll : this::placeChosen);
            return 0;
        };
    }

    private void scan(int from, int until, Runs runs) {
        chunkStart = from;
        for (int side = 0; side < cursors.size(); side++) {
            for (int label : source.labels()) {
                scan(cursors.get(side), directions.get(side), label, until, runs);
            }
        }
    }

    private void scan(AdjacencyCursor cursor, Direction direction, int label, int until, Runs runs) {
        // The properties of incoming edges can be read only a vertex at a time.
        boolean inBulk = !fillsWeights || direction == Direction.OUT;
        int consecutiveUntil = chunkStart;
        for (int vertex = chunkStart; vertex < until; ) {
            long id = vertices.id(vertex);
            while (consecutiveUntil < until && vertices.id(consecutiveUntil) - id == consecutiveUntil - vertex) {
                consecutiveUntil++;
            }
            int covered = inBulk ? cursor.openSeveral(id, consecutiveUntil - vertex, label, ends) : 0;
            if (covered > 0) {
                runs.take(cursor, direction, vertex, covered);
            } else {
                cursor.open(id, label);
                while ((ends[0] = cursor.nextRun()) > 0) {
                    runs.take(cursor, direction, vertex, 1);
                }
            }
            vertex += Math.max(1, covered);
        }
    }

    @SuppressWarnings("UnusedVariable") // It has the form of Runs.
    private void countAll(AdjacencyCursor cursor, Direction direction, int firstVertex, int vertexCount) {
        for (int i = 0; i < vertexCount; i++) {
            places[firstVertex - chunkStart + i] += ends[i] - (i == 0 ? 0 : ends[i - 1]);
        }
    }

    /** Copies whole stretches, since every neighbour is chosen and its number is its ID less the first. */
    private void placeAll(AdjacencyCursor cursor, Direction direction, int firstVertex, int vertexCount) {
        int slot = firstVertex - chunkStart;
        int total = ends[vertexCount - 1];
        long firstId = vertices.id(0);
        int owner = 0;
        for (int start = 0; start < total; start += PIECE) {
            int end = start + readPiece(cursor, start, total);
            for (int edge = start; fillsWeights && edge < end; edge++) {
                encodeWeight(cursor, direction, firstVertex, edge, edge - start);
            }
            for (int edge = start; edge < end; ) {
                while (ends[owner] <= edge) {
                    owner++;
                }
                long place = places[slot + owner];
                int from = edge;
                // Take along the next vertices while their places follow on.
                do {
                    int until = Math.min(end, ends[owner]);
                    places[slot + owner] += until - edge;
                    edge = until;
                } while (edge < end && places[slot + ++owner] == place + edge - from);
                if (fillsNeighbours) {
                    into.neighbours.write(place, neighbours, from - start, edge - from, firstId);
                }
                if (fillsWeights) {
                    into.weights.write(place, encoded, from - start, edge - from);
                }
            }
        }
    }

    private void placeChosen(AdjacencyCursor cursor, Direction direction, int firstVertex, int vertexCount) {
        int total = ends[vertexCount - 1];
        int owner = 0;
        for (int start = 0; start < total; start += PIECE) {
            for (int edge = start, end = start + readPiece(cursor, start, total); edge < end; edge++) {
                while (ends[owner] <= edge) {
                    owner++;
                }
                int neighbour = vertices.numberOf(neighbours[edge - start]);
                if (neighbour != Vertices.NOT_CHOSEN) {
                    long place = places[firstVertex - chunkStart + owner]++;
                    if (fillsNeighbours) {
                        into.neighbours.set(place, neighbour);
                    }
                    if (fillsWeights) {
                        encodeWeight(cursor, direction, firstVertex, edge, edge - start);
                        into.weights.set(place, encoded[edge - start]);
                    }
                }
            }
        }
    }

    private int readPiece(AdjacencyCursor cursor, int start, int total) {
        int count = Math.min(PIECE, total - start);
        cursor.copyNeighbours(start, count, neighbours, 0);
        if (fillsWeights) {
            weights.clear();
            cursor.appendProperty(weightProperty, start, count, weights);
        }
        return count;
    }

    private void encodeWeight(AdjacencyCursor cursor, Direction direction, int firstVertex, int edge, int row) {
        Layout layout = weights.layout();
        if (!weights.mayHaveNulls() && (layout == Layout.INTEGERS || layout == Layout.FLOATS)) {
            long bits = weights.bits()[row];
            if (bits >= 0 && (layout == Layout.INTEGERS || bits < INFINITY)) {
                encoded[row] = layout == Layout.INTEGERS ? bits : bits | Adjacency.FLOAT;
                return;
            }
        }
        Number weight = new Weight(new Constant(list.weight()), null)
                .check(weights.get(row), () -> edgeAt(cursor, direction, firstVertex, edge));
        encoded[row] = weight instanceof Long whole
                ? whole
                : Double.doubleToRawLongBits(weight.doubleValue()) | Adjacency.FLOAT;
    }

    private EdgeRef edgeAt(AdjacencyCursor cursor, Direction direction, int firstVertex, int edge) {
        int owner = 0;
        while (ends[owner] <= edge) {
            owner++;
        }
        long near = vertices.id(firstVertex + owner);
        long far = cursor.neighbour(edge);
        boolean out = direction == Direction.OUT;
        return new EdgeRef(cursor.edgeId(edge), cursor.label(edge), out ? near : far, out ? far : near);
    }
}
