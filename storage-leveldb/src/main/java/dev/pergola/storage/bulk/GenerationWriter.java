package dev.pergola.storage.bulk;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.codec.RecordCodec;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.SortedLoad;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.page.EdgePacker;
import dev.pergola.storage.page.Page;
import dev.pergola.storage.page.VertexPacker;
import dev.pergola.storage.sort.ExternalSorter;
import dev.pergola.storage.sort.RecordCursor;
import dev.pergola.storage.sort.Scratch;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;

/**
 * Writes every key of a graph from its sorted vertices and edges. Each pass reads a sorter through its own cursor and
 * fills its own key families, so that passes run side by side and share nothing.
 */
final class GenerationWriter {
    private static final byte[] NO_VALUE = {};
    private static final int EDGE_PASSES = 4;
    private static final int STEP = 1 << 14;

    private final SortedLoad load;
    private final GraphHeader header;
    private final GraphHeader before;
    private final Findings findings;
    private final Workers workers;
    private final DoubleConsumer progress;
    private final AtomicLong recordsDone = new AtomicLong();
    /** Edges as target, label, source and ID. */
    private final ExternalSorter incoming;

    private final LabelKeys vertexLabels;
    private final LabelKeys edgeLabels;
    private final IndexEntries indexes;

    GenerationWriter(
            SortedLoad load,
            GraphHeader header,
            GraphHeader before,
            Findings findings,
            Workers workers,
            Scratch scratch,
            long memoryBytes,
            DoubleConsumer progress) {
        this.load = load;
        this.header = header;
        this.before = before;
        this.findings = findings;
        this.workers = workers;
        this.progress = progress;
        Runnable checkpoint = workers::checkpoint;
        incoming = new ExternalSorter(scratch, memoryBytes / 4, checkpoint);
        vertexLabels = new LabelKeys(ElementKind.VERTEX, new ExternalSorter(scratch, memoryBytes / 16, checkpoint));
        edgeLabels = new LabelKeys(ElementKind.EDGE, new ExternalSorter(scratch, memoryBytes / 16, checkpoint));
        indexes = new IndexEntries(header, findings, new ExternalSorter(scratch, memoryBytes / 8, checkpoint));
    }

    /** Returns or throws only once no pass is running. */
    void write(ExternalSorter vertices, ExternalSorter edges, KeyBatch metadata) {
        CompletableFuture<?> vertexRecords = workers.start(() -> writeVertices(vertices));
        CompletableFuture<?> sorted = workers.start(edges::finish);
        CompletableFuture<?> outKeys = workers.start(() -> writeOutKeys(edges), sorted);
        CompletableFuture<?> edgeRecords = workers.start(() -> writeEdges(edges), sorted);
        workers.run(this::writeIndexes, vertexRecords, indexes.covers(ElementKind.EDGE) ? edgeRecords : vertexRecords);
        workers.run(this::writeInKeys, outKeys);
        workers.run(() -> edgeLabels.write(load, workers), outKeys);
        workers.run(this::writeInPages, outKeys);
        workers.awaitAll();
        writeMetadata(metadata);
        load.finish();
        progress.accept(1);
    }

    private void writeVertices(ExternalSorter vertices) {
        vertices.finish();
        SortedLoad.Run records = load.newRun();
        SpanKeys spans = new SpanKeys(load);
        VertexPacker packer = new VertexPacker(header.geometry(), Page.ALWAYS, spans);
        ByteWriter key = Keys.writer();
        RecordCursor cursor = vertices.cursor();
        for (long count = 0; cursor.next(); advance(++count)) {
            ByteReader in = cursor.reader();
            long id = in.getNumber();
            long place = in.getNumber();
            byte[] record = Arrays.copyOfRange(cursor.bytes, in.position(), cursor.until);
            Keys.numbered(key, Keys.VERTEX, id);
            records.add(key.array(), key.length(), record, record.length);
            VertexRecord vertex = (VertexRecord) RecordCodec.decode(ElementKind.VERTEX, id, record);
            packer.add(vertex);
            indexes.add(vertex, place);
            for (int i = 0; i < vertex.labels().size(); i++) {
                vertexLabels.add(vertex.labels().getInt(i), id);
            }
        }
        vertices.close();
        packer.finish();
        spans.finish();
        records.finish();
        vertexLabels.write(load, workers);
    }

    /** Edge records and outgoing pages, which both need the properties. */
    private void writeEdges(ExternalSorter edges) {
        SortedLoad.Run records = load.newRun();
        SpanKeys spans = new SpanKeys(load);
        EdgePacker packer = packer(Direction.OUT, spans);
        boolean indexed = indexes.covers(ElementKind.EDGE);
        ByteWriter key = Keys.writer();
        ByteWriter record = Keys.writer();
        RecordCursor cursor = edges.cursor();
        for (long id = before.nextEdgeId(); cursor.next(); advance(id++)) {
            ByteReader in = cursor.reader();
            long source = in.getNumber();
            int label = in.getInt();
            long target = in.getNumber();
            long place = in.getNumber();
            Keys.numbered(key, Keys.EDGE, id);
            RecordCodec.startEdge(record, CheckingSink.FIRST_VERSION, label, source, target)
                    .putBytes(cursor.bytes, in.position(), cursor.until - in.position());
            records.add(key.array(), key.length(), record.array(), record.length());
            PropertyMap properties = RecordCodec.readProperties(in);
            packer.add(source, label, target, id, CheckingSink.FIRST_VERSION, properties);
            if (indexed) {
                indexes.add(new EdgeRecord(id, CheckingSink.FIRST_VERSION, label, source, target, properties), place);
            }
        }
        packer.finish();
        spans.finish();
        records.finish();
    }

    /** Also sorts the edges by target and by label, for the passes that follow. */
    private void writeOutKeys(ExternalSorter edges) {
        SortedLoad.Run keys = load.newRun();
        ByteWriter key = Keys.writer();
        RecordCursor cursor = edges.cursor();
        for (long id = before.nextEdgeId(); cursor.next(); advance(id++)) {
            ByteReader in = cursor.reader();
            long source = in.getNumber();
            int label = in.getInt();
            long target = in.getNumber();
            Keys.adjacency(key, Direction.OUT, source, label, target, id);
            keys.add(key.array(), key.length(), NO_VALUE, 0);
            incoming.add(key.reset()
                    .putNumber(target)
                    .putNumber(label)
                    .putNumber(source)
                    .putNumber(id));
            edgeLabels.add(label, id);
        }
        keys.finish();
        incoming.finish();
    }

    private void writeInKeys() {
        SortedLoad.Run keys = load.newRun();
        ByteWriter key = Keys.writer();
        RecordCursor cursor = incoming.cursor();
        for (long count = 0; cursor.next(); advance(++count)) {
            ByteReader in = cursor.reader();
            Keys.adjacency(key, Direction.IN, in.getNumber(), in.getInt(), in.getNumber(), in.getNumber());
            keys.add(key.array(), key.length(), NO_VALUE, 0);
        }
        keys.finish();
    }

    private void writeInPages() {
        SpanKeys spans = new SpanKeys(load);
        EdgePacker packer = packer(Direction.IN, spans);
        RecordCursor cursor = incoming.cursor();
        for (long count = 0; cursor.next(); advance(++count)) {
            ByteReader in = cursor.reader();
            packer.add(in.getNumber(), in.getInt(), in.getNumber(), in.getNumber());
        }
        packer.finish();
        spans.finish();
    }

    private void writeIndexes() {
        indexes.write(load, workers);
        findings.throwErrors();
    }

    /** A run for each family, since others lie between them. */
    private void writeMetadata(KeyBatch batch) {
        SortedLoad.Run metadata = load.newRun();
        SortedLoad.Run statistics = load.newRun();
        for (int i = 0; i < batch.size(); i++) {
            byte[] value = batch.value(i);
            if (value != null) {
                (batch.key(i)[0] == Keys.METADATA ? metadata : statistics).add(batch.key(i), value);
            }
        }
    }

    private EdgePacker packer(Direction direction, SpanKeys spans) {
        return new EdgePacker(header.geometry(), direction, header.geometry().edges(), Page.ALWAYS, spans);
    }

    private void advance(long count) {
        if (count % STEP == 0) {
            workers.checkpoint();
            double records =
                    header.vertices().total() + EDGE_PASSES * header.edges().total() + 1.0;
            progress.accept(recordsDone.addAndGet(STEP) / records);
        }
    }
}
