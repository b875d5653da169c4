package dev.pergola.query.path;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.RowFilter;
import dev.pergola.query.expr.Slot;
import dev.pergola.storage.access.AdjacencyCursor;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Lists the edges of some vertices, a batch at a time, and charges them to the budget. What it says about a batch is
 * valid until the next {@link #fill}.
 */
public final class Expansion {
    static final int WORK_PER_OPEN = 8;

    private static final int OPENS_PER_BATCH = 256;
    private static final int PREFETCHED_VERTICES = 32;

    /** Looking for one neighbour costs about as much as reading this many edges. */
    private static final int EDGES_PER_PROBE = 16;

    private static final int NO_PROBE = -1;

    private static final int BYTES_WHEN_EMPTY = 1536;
    private static final int BYTES_PER_EDGE = 32;
    private static final int BYTES_PER_WHOLE_EDGE = 40;

    /** Origins are written this many at a time: a loop of a fixed length has no branch to guess wrong. */
    private static final int ORIGINS_PER_WRITE = 16;

    /** How much is kept of each edge, beside the choice's columns. */
    public enum Detail {
        NONE,
        NEIGHBOUR,
        /** Enough for {@link #edge}. */
        EDGE
    }

    private final EdgeChoice choice;
    private final Execution run;
    private final Meter meter;
    private final boolean hasEdgeColumn;
    private final Detail detail;
    private final int labelCount;
    private final @Nullable BitSet severalLabels;

    /** A vertex's edges come in parts: one for each label, and for {@link Heading#EITHER} each again, incoming. */
    private final int partCount;

    private final AdjacencyCursor firstCursor;
    private final AdjacencyCursor secondCursor;
    private final ValueVector neighbours = new ValueVector();
    private final ValueVector[] columns;
    private @Nullable RowFilter filter;

    private long[] vertices = LongArrays.EMPTY_ARRAY;
    private long @Nullable [] targets;
    private @Nullable LongList wanted;
    private @Nullable Degrees degrees;

    /** Which of the wanted vertices is being looked for among the current vertex's neighbours. */
    private int probe;

    private int vertexCount;
    private int origin;
    private int part;
    private AdjacencyCursor cursor;
    private int runLength;
    private int runPosition;
    private long edgesOfVertex;
    private boolean done = true;

    private int capacity = Batch.FIRST_SIZE;
    private int size;
    private int mostListed;
    private long charged;
    private int[] origins = IntArrays.EMPTY_ARRAY;
    private long[] edgeIds = LongArrays.EMPTY_ARRAY;

    /** An edge's label, complemented if it was followed against its direction. */
    private int[] edgeLabels = IntArrays.EMPTY_ARRAY;

    public Expansion(EdgeChoice choice, Detail detail, Execution run) {
        boolean either = choice.heading() == Heading.EITHER;
        this.choice = choice;
        this.run = run;
        this.meter = run.meter();
        this.hasEdgeColumn = !choice.columns().isEmpty() && choice.columns().contains(choice.edge());
        this.detail = hasEdgeColumn ? Detail.EDGE : detail;
        this.labelCount = choice.labels().size();
        this.severalLabels = choice.severalLabels();
        this.partCount = either ? 2 * labelCount : labelCount;
        this.firstCursor = run.graph().adjacency(choice.heading() == Heading.IN ? Direction.IN : Direction.OUT);
        this.secondCursor = either ? run.graph().adjacency(Direction.IN) : firstCursor;
        this.cursor = firstCursor;
        this.columns = Vectors.create(choice.columns().size());
    }

    /** Starts on the first {@code count} vertices. With targets, each vertex's edges to its own target are listed. */
    public void start(long[] from, long @Nullable [] to, int count) {
        vertices = from;
        targets = to;
        wanted = null;
        probe = NO_PROBE;
        vertexCount = count;
        origin = -1;
        part = partCount - 1;
        runLength = 0;
        runPosition = 0;
        done = partCount == 0;
    }

    /**
     * After a start with no targets: says that only edges to these distinct vertices matter. A vertex with many more
     * edges is then searched for them, and not read whole.
     */
    public void wantOnly(@Nullable LongList neighboursWanted) {
        wanted = targets == null && neighboursWanted != null && !neighboursWanted.isEmpty() ? neighboursWanted : null;
    }

    public boolean done() {
        return done;
    }

    /** Lists the next edges and returns their number, which may be 0 although more follow. */
    public int fill() {
        size = 0;
        neighbours.clear();
        for (ValueVector column : columns) {
            column.clear();
        }
        int opens = 0;
        while (size < capacity && !done) {
            if (runPosition < runLength) {
                take(Math.min(capacity - size, runLength - runPosition));
                continue;
            }
            runPosition = 0;
            runLength = runLength == 0 ? 0 : cursor.nextRun();
            if (runLength == 0) {
                if (opens++ == OPENS_PER_BATCH) {
                    break;
                }
                openNextPart();
            }
        }
        capacity = Batch.sizeAfter(capacity);
        mostListed = Math.max(mostListed, size);
        return size;
    }

    /**
     * Charges the memory that its largest batch has taken, with the edges that were not kept. It is for a search that
     * has an expansion for each edge of a path.
     */
    public void chargeMemory() {
        long values = columns.length + (long) choice.conditions().size();
        long whole = hasEdgeColumn ? BYTES_PER_WHOLE_EDGE : 0;
        long bytes = BYTES_WHEN_EMPTY + (BYTES_PER_EDGE + whole + Long.BYTES * values) * mostListed;
        if (bytes > charged) {
            meter.reserve(bytes - charged);
            charged = bytes;
        }
    }

    /** Fills, and keeps the edges that meet the choice's conditions. These may read the only row of {@code outer}. */
    int fillMatching(Batch outer) {
        if (fill() == 0 || choice.conditions().isEmpty()) {
            return size;
        }
        Batch rows = new Batch().reset(outer, new int[size], size);
        addColumnsTo(rows);
        if (filter == null) {
            filter = new RowFilter(run, false);
        }
        int count = filter.apply(choice.conditions(), rows).size();
        if (count < size) {
            keep(filter.kept(), count);
        }
        return size;
    }

    /** Keeps the edges that lead to wanted vertices, and returns their number. Its columns are not narrowed. */
    int retain(LongPredicate wantedVertex) {
        int[] kept = new int[size];
        int count = 0;
        for (int edge = 0; edge < size; edge++) {
            if (wantedVertex.test(neighbours.bits()[edge])) {
                kept[count++] = edge;
            }
        }
        keep(kept, count);
        return size;
    }

    /** For each edge, the position among the vertices of the one that it was reached from. */
    public int[] origins() {
        return origins;
    }

    public ValueVector neighbours() {
        return neighbours;
    }

    public void addColumnsTo(Batch rows) {
        for (int i = 0; i < columns.length; i++) {
            Slot slot = choice.columns().get(i);
            for (int edge = 0; !slot.isEdgeProperty() && edge < size; edge++) {
                columns[i].append(edge(edge));
            }
            rows.put(slot.index(), columns[i]);
        }
        EdgeChoice.Ends ends = choice.ends();
        if (ends != null) {
            ValueVector nears = new ValueVector();
            long[] near = nears.extend(Layout.VERTICES, size);
            for (int edge = 0; edge < size; edge++) {
                near[edge] = vertices[origins[edge]];
            }
            rows.put(ends.near().index(), nears);
            rows.put(ends.far().index(), neighbours);
        }
    }

    /** The values of one of the choice's edge properties. */
    public ValueVector property(int column) {
        return columns[column];
    }

    public long edgeId(int position) {
        return edgeIds[position];
    }

    /** An edge's label, complemented if it was followed against its direction. */
    public int signedLabel(int position) {
        return edgeLabels[position];
    }

    public EdgeRef edge(int position) {
        return edge(
                edgeIds[position],
                edgeLabels[position],
                vertices[origins[position]],
                neighbours.bits()[position]);
    }

    /** The edge that was followed from one vertex to another. */
    public static EdgeRef edge(long id, int signedLabel, long near, long far) {
        return signedLabel >= 0 ? new EdgeRef(id, signedLabel, near, far) : new EdgeRef(id, ~signedLabel, far, near);
    }

    private void openNextPart() {
        if (++part == partCount) {
            part = 0;
            if (wanted == null || probe == NO_PROBE || ++probe == wanted.size()) {
                nextVertex();
            }
            if (done) {
                return;
            }
        }
        meter.work(WORK_PER_OPEN);
        AdjacencyCursor next = part < labelCount ? firstCursor : secondCursor;
        // Storing a reference costs a write barrier.
        if (next != cursor) {
            cursor = next;
        }
        int place = part < labelCount ? part : part - labelCount;
        int label = choice.labels().getInt(place);
        if (wanted != null && probe != NO_PROBE) {
            next.open(vertices[origin], label, wanted.getLong(probe));
        } else if (targets != null) {
            next.open(vertices[origin], label, targets[origin]);
        } else if (severalLabels != null && place == 0 && next.openAmong(vertices[origin], severalLabels)) {
            part += labelCount - 1;
        } else {
            next.open(vertices[origin], label);
        }
        runLength = next.nextRun();
    }

    private void nextVertex() {
        edgesOfVertex = 0;
        if (++origin == vertexCount) {
            done = true;
            return;
        } else if (origin % PREFETCHED_VERTICES == 0) {
            prefetch(Math.min(PREFETCHED_VERTICES, vertexCount - origin));
        }
        if (wanted != null) {
            degrees = degrees == null ? new Degrees(choice, run) : degrees;
            probe = degrees.of(vertices[origin]) > (long) EDGES_PER_PROBE * partCount * wanted.size() ? 0 : NO_PROBE;
        }
    }

    /** Vertices whose IDs lie close together, as those of a scan do, have their edges side by side anyway. */
    private void prefetch(int count) {
        if (Math.abs(vertices[origin + count - 1] - vertices[origin]) > 4L * count) {
            firstCursor.prefetch(vertices, origin, count);
            if (secondCursor != firstCursor) {
                secondCursor.prefetch(vertices, origin, count);
            }
        }
    }

    private void take(int most) {
        int count = part < labelCount ? most : countBeforeLoop(most);
        if (count == 0) {
            runPosition++;
            return;
        }
        edgesOfVertex += count;
        meter.expandEdges(count, edgesOfVertex);
        int end = size + count;
        markOrigin(end);
        if (detail != Detail.NONE) {
            cursor.copyNeighbours(runPosition, count, neighbours.extend(Layout.VERTICES, count), size);
        }
        if (detail == Detail.EDGE) {
            takeIdentities(count);
        }
        for (int i = 0; i < columns.length; i++) {
            Slot slot = choice.columns().get(i);
            if (slot.property() == Slot.LABEL) {
                takeLabels(count, columns[i]);
            } else if (slot.isEdgeProperty()) {
                cursor.appendProperty(slot.property(), runPosition, count, columns[i]);
            }
        }
        runPosition += count;
        size = end;
    }

    private void markOrigin(int end) {
        if (origins.length < end + ORIGINS_PER_WRITE) {
            origins = Arrays.copyOf(origins, Math.max(end + ORIGINS_PER_WRITE, 2 * origins.length));
        }
        int[] marks = origins;
        int mark = origin;
        for (int at = size; at < end; at += ORIGINS_PER_WRITE) {
            for (int i = 0; i < ORIGINS_PER_WRITE; i++) {
                marks[at + i] = mark;
            }
        }
    }

    /** A self-loop is among the incoming edges too, but has been met among the outgoing ones. */
    private int countBeforeLoop(int most) {
        int count = 0;
        while (count < most && cursor.neighbour(runPosition + count) != vertices[origin]) {
            count++;
        }
        return count;
    }

    private void takeLabels(int count, ValueVector into) {
        NameTable names = run.graph().schema().labels(ElementKind.EDGE);
        for (int i = 0; i < count; i++) {
            into.append(names.name(cursor.label(runPosition + i)));
        }
    }

    private void takeIdentities(int count) {
        edgeIds = LongArrays.grow(edgeIds, size + count);
        edgeLabels = IntArrays.grow(edgeLabels, size + count);
        boolean against = part >= labelCount || choice.heading() == Heading.IN;
        for (int i = 0; i < count; i++) {
            int label = cursor.label(runPosition + i);
            edgeIds[size + i] = cursor.edgeId(runPosition + i);
            edgeLabels[size + i] = against ? ~label : label;
        }
    }

    private void keep(int[] positions, int count) {
        long[] far = neighbours.bits();
        for (int i = 0; i < count; i++) {
            origins[i] = origins[positions[i]];
            far[i] = far[positions[i]];
            if (detail == Detail.EDGE) {
                edgeIds[i] = edgeIds[positions[i]];
                edgeLabels[i] = edgeLabels[positions[i]];
            }
        }
        size = count;
    }
}
