package dev.pergola.storage.graph;

import dev.pergola.storage.access.AdjacencyCursor;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.TableWriter;
import dev.pergola.storage.codec.IndexKeys;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableColumn;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.read.GraphVersion;
import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.EdgeRef;
import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Reads a snapshot with its own changes on top, and notes what it read. Nothing is stored until the writer accepts its
 * {@link #propose proposal}; closing it without that is a rollback. Serves one thread at a time.
 */
public final class Transaction implements TableWriter, AutoCloseable {
    private final Snapshot snapshot;
    private final IdAllocator ids;
    private final IdentityCounters counters;
    private final Runnable onClose;
    private final MemoryAccount memory;
    private final ReadSet reads;
    private final ChangeSet changes;
    private Schema schema;

    /** The snapshot with the changes up to the last {@link #reader} call. */
    private GraphVersion version;

    private RecordingReader reader;
    private RequestMarkers.@Nullable Pending marker;
    private Map<Integer, AtomicLong> drawn = Map.of();
    private ChangeCounts rowCounts = ChangeCounts.NONE;
    private boolean closed;

    Transaction(Snapshot snapshot, IdAllocator ids, IdentityCounters counters, MemoryAccount memory, Runnable onClose) {
        this.snapshot = snapshot;
        this.ids = ids;
        this.counters = counters;
        this.onClose = onClose;
        this.version = snapshot.version();
        this.schema = version.header().schema();
        this.memory = memory;
        this.reads = new ReadSet(memory);
        this.changes = new ChangeSet(schema.indexes(), memory);
        this.reader = new RecordingReader(snapshot.reader(), reads);
    }

    /** The commit whose snapshot it reads. */
    public long sequence() {
        return snapshot.sequence();
    }

    @Override
    public GraphReader reader() {
        if (changes.hasUnapplied() || !schema.equals(version.header().schema())) {
            VersionEditor editor = VersionEditor.overlay(version, schema, snapshot.pages());
            editor.apply(changes.unapplied());
            advanceTo(editor.finish());
        }
        return reader;
    }

    private void advanceTo(GraphVersion next) {
        RecordingReader nextReader = new RecordingReader(snapshot.readerOf(next), reads);
        checkDeletedVertices(nextReader);
        changes.markApplied();
        version = next;
        schema = next.header().schema();
        reader = nextReader;
    }

    @Override
    public void define(Schema changed) {
        GraphReader before = reader();
        VersionEditor editor = VersionEditor.overlay(version, changed, snapshot.pages());
        TableChanges.newIndexes(schema, changed, before).forEach(editor::addIndex);
        advanceTo(editor.finish());
    }

    @Override
    public long draw(int counter) {
        if (drawn.isEmpty()) {
            drawn = new HashMap<>();
        }
        // Until its column is committed, a counter is this transaction's own.
        int firstOwn = snapshot.header().schema().catalog().nextCounter();
        return drawn.computeIfAbsent(counter, id -> id < firstOwn ? counters.of(id, snapshot.view()) : new AtomicLong())
                .getAndIncrement();
    }

    /** The keys of all identity counters as they stand, in order, for a generation that takes this one's place. */
    public KeyBatch identityCounters() {
        Map<Integer, AtomicLong> all = new TreeMap<>(drawn);
        for (Table table : snapshot.header().schema().catalog().tables()) {
            table.columns().stream()
                    .map(TableColumn::identity)
                    .filter(Objects::nonNull)
                    .forEach(identity -> all.put(identity.counter(), counters.of(identity.counter(), snapshot.view())));
        }
        KeyBatch keys = new KeyBatch();
        IdentityCounters.write(all, keys);
        return keys;
    }

    @Override
    public void countRows(ChangeCounts rows) {
        rowCounts = rowCounts.plus(rows);
    }

    @Override
    public void declareNames(Schema extended) {
        schema = schema.withNamesOf(extended);
    }

    @Override
    public void missedName() {
        reads.missedName();
    }

    @Override
    public long createVertex(IntList labels, PropertyMap properties) {
        VertexRecord vertex = new VertexRecord(ids.next(ElementKind.VERTEX), 1, distinct(labels), properties);
        changes.put(null, vertex);
        return vertex.id();
    }

    /** For a vertex whose ID was {@linkplain IdAllocator#reserveVertices reserved}. */
    void createReservedVertex(VertexRecord vertex) {
        changes.put(null, vertex);
    }

    @Override
    public EdgeRef createEdge(int label, long source, long target, PropertyMap properties) {
        requireEndPoint(source);
        requireEndPoint(target);
        EdgeRecord edge = new EdgeRecord(ids.next(ElementKind.EDGE), 1, label, source, target, properties);
        changes.put(null, edge);
        return edge.ref();
    }

    @Override
    public @Nullable VertexRecord currentVertex(long id) {
        ChangeSet.Entry changed = changes.find(ElementKind.VERTEX, id);
        return changed != null ? (VertexRecord) changed.current() : reader.vertex(id);
    }

    @Override
    public @Nullable EdgeRecord currentEdge(EdgeRef edge) {
        ChangeSet.Entry changed = changes.find(ElementKind.EDGE, edge.id());
        return changed != null ? (EdgeRecord) changed.current() : reader.edge(edge);
    }

    /** An element by its ID alone, as the changes so far have left it, or null. */
    public @Nullable ElementRecord current(ElementKind kind, long id) {
        ChangeSet.Entry changed = changes.find(kind, id);
        if (changed != null) {
            return changed.current();
        }
        return kind == ElementKind.VERTEX ? reader.vertex(id) : reader.edge(id);
    }

    @Override
    public void updateVertex(long id, IntList labels, PropertyMap properties) {
        VertexRecord current = currentVertex(id);
        if (current == null) {
            throw missingVertex(id);
        }
        changes.put(current, new VertexRecord(id, changes.nextVersion(current), distinct(labels), properties));
    }

    @Override
    public void updateEdge(EdgeRef edge, PropertyMap properties) {
        EdgeRecord current = currentEdge(edge);
        if (current == null) {
            throw new CodedException(
                    ErrorCode.EDGE_NOT_FOUND,
                    "There is no edge with the ID " + edge.id() + "; it may have been deleted.");
        }
        long nextVersion = changes.nextVersion(current);
        changes.put(
                current,
                new EdgeRecord(
                        edge.id(), nextVersion, current.label(), current.source(), current.target(), properties));
    }

    @Override
    public void deleteVertex(long id) {
        VertexRecord current = currentVertex(id);
        if (current != null) {
            changes.put(current, null);
        }
    }

    @Override
    public void deleteEdge(EdgeRef edge) {
        EdgeRecord current = currentEdge(edge);
        if (current != null) {
            changes.put(current, null);
        }
    }

    @Override
    public ChangeCounts takeCounts() {
        ChangeCounts elements = changes.takeCounts();
        ChangeCounts rows = rowCounts;
        rowCounts = ChangeCounts.NONE;
        return schema.hasCatalog() ? rows : elements;
    }

    /** The marker of a committed request. If there is none, and one is committed meanwhile, this transaction loses. */
    public @Nullable RequestMarker findRequest(String requestId) {
        byte[] key = RequestMarkers.key(requestId);
        reads.keyRange(new IndexKeys.Range(key, Keys.after(key)));
        return RequestMarkers.find(snapshot.view(), key);
    }

    /** Commits a marker with the changes, even if there are none, for a request that {@link #findRequest} did not find. */
    public void markRequest(String requestId, Blob digest, Object outcome) {
        marker = RequestMarkers.pending(RequestMarkers.key(requestId), digest, outcome);
    }

    /** Null if nothing has changed. The transaction must stay open, and unused, until the writer has answered. */
    public @Nullable Proposal propose() {
        if (!changes.unappliedVertexDeletions().isEmpty()) {
            reader();
        }
        Schema read = snapshot.header().schema();
        boolean defines = TableChanges.redefines(read, schema);
        TableChanges tables = defines || !drawn.isEmpty()
                ? new TableChanges(defines ? TableChanges.newIndexes(read, schema, reader()) : Map.of(), drawn)
                : TableChanges.NONE;
        List<ElementChange> all = changes.all();
        return all.isEmpty() && marker == null && !defines
                ? null
                : new Proposal(sequence(), read, schema, reads, all, marker, tables, changes.bytes());
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            memory.close();
            onClose.run();
            snapshot.close();
        }
    }

    private void requireEndPoint(long vertex) {
        ChangeSet.Entry changed = changes.find(ElementKind.VERTEX, vertex);
        if (changed == null) {
            reads.endPoint(vertex);
        }
        if (changed != null ? changed.current() == null : !reader.graph().hasLabel(vertex, GraphReader.ANY_LABEL)) {
            throw missingVertex(vertex);
        }
    }

    private void checkDeletedVertices(GraphReader after) {
        for (long vertex : changes.unappliedVertexDeletions()) {
            for (Direction direction : Direction.values()) {
                AdjacencyCursor edges = after.adjacency(direction);
                edges.open(vertex, GraphReader.ANY_LABEL);
                if (edges.nextRun() > 0) {
                    throw new CodedException(
                            ErrorCode.VERTEX_HAS_EDGES,
                            "The vertex with the element ID " + vertex + " still has an edge labelled "
                                    + schema.labels(ElementKind.EDGE).name(edges.label(0))
                                    + ". Delete its edges first, or use DETACH DELETE.");
                }
            }
        }
    }

    private static IntList distinct(IntList labels) {
        if (labels.size() <= 1) {
            return labels.isEmpty() ? IntList.of() : IntList.of(labels.getInt(0));
        }
        return IntList.of(new IntArraySet(labels).toIntArray());
    }

    private static CodedException missingVertex(long id) {
        return new CodedException(
                ErrorCode.VERTEX_NOT_FOUND, "There is no vertex with the ID " + id + "; it may have been deleted.");
    }
}
