package dev.pergola.storage.graph;

import dev.pergola.storage.codec.HeaderCodec;
import dev.pergola.storage.codec.StatisticsCodec;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.read.GraphVersion;
import dev.pergola.storage.search.SearchLogs;
import dev.pergola.storage.span.SpanTable;

/** The succession of a graph's snapshots. Every write goes through here, so that a snapshot's keys and pages agree. */
final class Snapshots {
    private final Keyspace keyspace;
    private final PageCache cache;
    private final RetiredPages retired;
    private final SearchLogs searchLogs;
    private volatile Snapshot newest;
    private volatile boolean closed;
    private boolean headerStored;
    private GraphStatistics statistics;

    Snapshots(Keyspace keyspace, PageCache cache, PageGeometry geometryIfNew) {
        this.keyspace = keyspace;
        this.cache = cache;
        this.retired = new RetiredPages(cache);
        KeyView view = keyspace.view();
        GraphHeader stored = HeaderCodec.read(view);
        headerStored = stored != null;
        GraphHeader header = stored != null ? stored : GraphHeader.empty(geometryIfNew);
        statistics = StatisticsCodec.read(view);
        searchLogs = new SearchLogs(header.schema(), view);
        newest = new Snapshot(
                new GraphVersion(header, SpanTable.load(view, header.geometry())),
                view,
                cache,
                statistics,
                searchLogs.positions());
    }

    /** Any thread. */
    Snapshot acquire() {
        while (!closed) {
            Snapshot snapshot = newest;
            if (snapshot.tryRetain()) {
                return snapshot;
            }
        }
        throw new CodedException(ErrorCode.DATABASE_CLOSED, "The graph has been closed, dropped or replaced.");
    }

    /** For the writer, which needs no reference of its own until it next publishes. */
    Snapshot newest() {
        return newest;
    }

    Keyspace keyspace() {
        return keyspace;
    }

    SearchLogs searchLogs() {
        return searchLogs;
    }

    RetiredPages retired() {
        return retired;
    }

    PageCache cache() {
        return cache;
    }

    /** Writes the batch and the changes to the header, and only then lets readers see the version. */
    @SuppressWarnings("ReferenceEquality") // A header that is the same object needs no writing.
    void publish(GraphVersion next, KeyBatch batch) {
        Snapshot previous = newest;
        if (next.header() != previous.header()) {
            HeaderCodec.write(headerStored ? previous.header() : null, next.header(), batch);
        }
        if (batch.size() > 0) {
            searchLogs.write(next.header(), next.searched(), batch, keyspace);
            headerStored = true;
        }
        GraphVersion logged = next.searched().isEmpty() ? next : new GraphVersion(next.header(), next.spans());
        newest = new Snapshot(logged, keyspace.view(), cache, statistics, searchLogs.positions());
        searchLogs.tellFollowers();
        previous.close();
        retired.superseded(previous);
        cache.setAside(next.spans().deltaWeight() - previous.version().spans().deltaWeight());
    }

    GraphStatistics statistics() {
        return statistics;
    }

    /** Stores new statistics, which is no commit. */
    void publish(GraphStatistics sampled) {
        KeyBatch batch = new KeyBatch();
        batch.put(StatisticsCodec.key(), StatisticsCodec.encode(sampled));
        keyspace.write(batch);
        statistics = sampled;
        publish(newest.version(), new KeyBatch());
    }

    void close() {
        if (!closed) {
            searchLogs.close();
            closed = true;
            newest.version().spans().discardPages(cache);
            retired.discardAll();
            cache.setAside(-newest.version().spans().deltaWeight());
            newest.close();
            keyspace.close();
        }
    }
}
