package dev.pergola.storage.graph;

import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.span.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * Leaves the pages that a fold has replaced in the cache for as long as an open snapshot reads them. Without them its
 * reader would pack each page again from the keys, and nothing would take that copy out of the cache. For the writer.
 */
final class RetiredPages {
    private record Holder(Snapshot snapshot, List<Span> spans) {}

    private final PageCache cache;

    /** The snapshots before the newest that were open when last looked at, oldest first. */
    private final List<Holder> holders = new ArrayList<>();

    RetiredPages(PageCache cache) {
        this.cache = cache;
    }

    /** Notes that a snapshot is no longer the newest. */
    void superseded(Snapshot snapshot) {
        release();
        if (snapshot.isOpen()) {
            holders.add(new Holder(snapshot, new ArrayList<>()));
        }
    }

    /** Takes a span whose base the newest snapshot no longer has. */
    void retire(Span span) {
        for (Holder holder : holders) {
            if (holder.snapshot.isOpen() && holder.snapshot.version().spans().hasBaseOf(span)) {
                holder.spans.add(span);
                return;
            }
        }
        span.discardPages(cache);
    }

    /** Discards what only closed snapshots read. */
    void release() {
        List<Span> freed = new ArrayList<>();
        holders.removeIf(holder -> {
            boolean closed = !holder.snapshot.isOpen();
            if (closed) {
                freed.addAll(holder.spans);
            }
            return closed;
        });
        freed.forEach(this::retire);
    }

    void discardAll() {
        holders.forEach(holder -> holder.spans.forEach(span -> span.discardPages(cache)));
        holders.clear();
    }
}
