package dev.pergola.storage.graph;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.read.GraphVersion;
import dev.pergola.storage.read.PagedReader;
import dev.pergola.storage.sample.GraphSample;
import dev.pergola.storage.search.SearchLog;
import dev.pergola.storage.span.PageSource;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** The graph as one commit left it. Thread-safe, and counted: each acquire or retain is matched by one close. */
public final class Snapshot implements AutoCloseable {
    private final GraphVersion version;
    private final KeyView view;
    private final PageSource pages;
    private final GraphReader reader;
    private final Map<Integer, SearchLog.Entry> logged;
    private final AtomicInteger references = new AtomicInteger(1);

    Snapshot(
            GraphVersion version,
            KeyView view,
            PageCache cache,
            GraphStatistics statistics,
            Map<Integer, SearchLog.Entry> logged) {
        this.logged = logged;
        this.version = version;
        this.view = view;
        this.pages = new PageSource(view, cache, version.header());
        this.reader = new PagedReader(version, pages, statistics, logged);
    }

    public GraphReader reader() {
        return reader;
    }

    public GraphHeader header() {
        return version.header();
    }

    public long sequence() {
        return version.header().sequence();
    }

    /** Samples the graph, on any thread and in bounded time, for {@link GraphStore#storeStatistics}. */
    public GraphStatistics sample() {
        return GraphSample.take(view, header(), reader);
    }

    /** Another reference, for someone who already holds one. */
    public Snapshot retain() {
        if (!tryRetain()) {
            throw new IllegalStateException("the snapshot was released");
        }
        return this;
    }

    /** Drops one reference. The last one frees the files that the snapshot pins. */
    @Override
    public void close() {
        if (references.decrementAndGet() == 0) {
            view.close();
        }
    }

    boolean isOpen() {
        return references.get() > 0;
    }

    boolean tryRetain() {
        for (int count = references.get(); count > 0; count = references.get()) {
            if (references.compareAndSet(count, count + 1)) {
                return true;
            }
        }
        return false;
    }

    GraphVersion version() {
        return version;
    }

    /** The snapshot's keys, for a check or a backup. The snapshot closes the view. */
    public KeyView view() {
        return view;
    }

    /** A reader of a version that has grown from this snapshot. */
    GraphReader readerOf(GraphVersion grown) {
        return new PagedReader(grown, pages, reader.statistics(), logged);
    }

    PageSource pages() {
        return pages;
    }
}
