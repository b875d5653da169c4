package dev.pergola.storage.span;

import dev.pergola.storage.page.Page;
import dev.pergola.storage.page.PageHome;
import org.jspecify.annotations.Nullable;

/** What the versions of a span share from one fold to the next: the cached head page, and where to load it from. */
final class SpanBase implements PageHome {
    enum Origin {
        /** The span had no keys when this base began. */
        EMPTY,
        /** Its stored pages are the base, in every snapshot that has this base. */
        STORED,
        /** It has no usable stored pages, so pages are packed from its keys. */
        KEYS
    }

    final Origin origin;

    /** Read without a lock: a stale read only loads the page again. */
    @Nullable
    Page head;

    SpanBase(Origin origin) {
        this.origin = origin;
    }

    @Override
    public @Nullable Page pageAt(int place) {
        return head;
    }

    @Override
    public void setPageAt(int place, @Nullable Page page) {
        head = page;
    }
}
