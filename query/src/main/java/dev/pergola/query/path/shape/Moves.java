package dev.pergola.query.path.shape;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.path.Expansion;
import dev.pergola.query.path.PathSearch;
import dev.pergola.query.path.shape.Instruction.Cross;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.ints.Int2ObjectArrayMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lists the moves out of some states, a batch at a time. A state is a vertex, a place in the program, the count of its
 * loops, and the values that it carries. A move follows one edge to another state; the first moves follow none.
 */
final class Moves {
    private static final int BYTES_PER_MOVE = 64;

    private final Interpreter interpreter;
    private final Int2ObjectMap<Expansion> expansions = new Int2ObjectArrayMap<>();
    private final Batch rows = new Batch();

    private @Nullable Expansion expansion;
    private int fromPlace;
    private int fromCount;
    private Batch states = Batch.EMPTY;
    private long[] reached = {};

    private int size;
    private int[] positions = {};
    private int[] places = {};
    private int[] counts = {};
    private int[] gaps = {};
    private @Nullable Object[] @Nullable [] carried = new Object[0][];
    private @Nullable Number[] weights = {};

    Moves(Interpreter interpreter) {
        this.interpreter = interpreter;
    }

    /** Lists the first moves from a source. */
    void begin(long source) {
        expansion = null;
        reached = new long[] {source};
        size = 0;
        interpreter.run(0, 0, interpreter.inputRow(1), 1, this);
    }

    /**
     * Starts on states that have the same place and count. Both arrays must stay as they are until it is done.
     * With {@code last}, a path may have only one more edge.
     */
    void start(
            int place,
            int count,
            long[] vertices,
            @Nullable Object[] @Nullable [] values,
            int stateCount,
            boolean last) {
        Cross cross = interpreter.program.cross(place);
        Expansion edges = expansions.get(place);
        if (edges == null) {
            edges = new Expansion(cross.edges(), Expansion.Detail.EDGE, interpreter.run);
            expansions.put(place, edges);
        }
        long[] targets = null;
        if ((last || count == cross.lastAt()) && interpreter.target() != PathSearch.NO_TARGET) {
            targets = new long[stateCount];
            Arrays.fill(targets, interpreter.target());
        }
        edges.start(vertices, targets, stateCount);
        expansion = edges;
        fromPlace = place;
        fromCount = count;
        size = 0;
        if (interpreter.needsRows) {
            states = rowsOf(cross, vertices, values, stateCount);
        }
    }

    /** Lets the moves that have just been started leave out the vertices that are not among these. */
    void wantOnly(@Nullable LongList vertices) {
        edges().wantOnly(vertices);
    }

    /** Whether no moves follow those that are listed. */
    boolean done() {
        return expansion == null || expansion.done();
    }

    /** Replaces the listed moves with the next ones, which may be none. */
    void fill() {
        Expansion edges = edges();
        int count = edges.fill();
        edges.chargeMemory();
        size = 0;
        reached = edges.neighbours().bits();
        if (interpreter.needsRows && count > 0) {
            edges.addColumnsTo(rows.reset(states, edges.origins(), count));
        }
        interpreter.run(fromPlace + 1, fromCount, rows, count, this);
    }

    int size() {
        return size;
    }

    /** Which of the states a move starts from. */
    int origin(int move) {
        return edges().origins()[positions[move]];
    }

    long edgeId(int move) {
        return edges().edgeId(positions[move]);
    }

    int signedLabel(int move) {
        return edges().signedLabel(positions[move]);
    }

    long vertex(int move) {
        return reached[positions[move]];
    }

    int place(int move) {
        return places[move];
    }

    int count(int move) {
        return counts[move];
    }

    /** The {@link Gap} after its edge. */
    int gap(int move) {
        return gaps[move];
    }

    @Nullable
    Object @Nullable [] carried(int move) {
        return carried[move];
    }

    /** Null if the move is free. */
    @Nullable
    Number weight(int move) {
        return weights[move];
    }

    /** The far end of each edge of the batch. */
    long[] reached() {
        return reached;
    }

    @Nullable
    EdgeRef edgeAt(int position) {
        return expansion == null ? null : expansion.edge(position);
    }

    /** Adds a move for some edges of the batch, and returns the number of the first. */
    int add(int place, int count, int gap, int[] edgePositions, int edgeCount) {
        int first = size;
        size += edgeCount;
        if (size > positions.length) {
            int capacity = Math.max(size, 2 * positions.length);
            interpreter.run.meter().reserve((long) BYTES_PER_MOVE * (capacity - positions.length));
            positions = Arrays.copyOf(positions, capacity);
            places = Arrays.copyOf(places, capacity);
            counts = Arrays.copyOf(counts, capacity);
            gaps = Arrays.copyOf(gaps, capacity);
            carried = Arrays.copyOf(carried, capacity);
            weights = Arrays.copyOf(weights, capacity);
        }
        System.arraycopy(edgePositions, 0, positions, first, edgeCount);
        Arrays.fill(places, first, size, place);
        Arrays.fill(counts, first, size, count);
        Arrays.fill(gaps, first, size, gap);
        if (interpreter.needsRows) {
            Arrays.fill(carried, first, size, null);
            Arrays.fill(weights, first, size, null);
        }
        return first;
    }

    void attach(int move, @Nullable Object @Nullable [] values, @Nullable Number weight) {
        carried[move] = values;
        weights[move] = weight;
    }

    private Expansion edges() {
        return Objects.requireNonNull(expansion);
    }

    private Batch rowsOf(Cross cross, long[] vertices, @Nullable Object[] @Nullable [] values, int count) {
        Batch batch = interpreter.inputRow(count);
        ValueVector current = new ValueVector();
        System.arraycopy(vertices, 0, current.extend(Layout.VERTICES, count), 0, count);
        cross.here().forEach(slot -> batch.put(slot.index(), current));
        for (int i = 0; i < cross.carried().size(); i++) {
            ValueVector column = new ValueVector();
            for (int state = 0; state < count; state++) {
                column.append(Objects.requireNonNull(values[state])[i]);
            }
            batch.put(cross.carried().get(i).index(), column);
        }
        return batch;
    }
}
