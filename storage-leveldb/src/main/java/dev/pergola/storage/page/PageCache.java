package dev.pergola.storage.page;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the memory of the pages that a database's graphs keep, and evicts by the clock algorithm. Readers never come
 * here for a hit: they follow a reference from the page's {@link PageHome}, and mark the page as used. Thread-safe.
 */
public final class PageCache {
    private static final long ENTRY_WEIGHT = 64;

    /** A page's place in the ring. */
    static final class Entry {
        private final Page page;
        private final PageHome home;
        private final int place;
        private final long weight;
        private Entry previous = this;
        private Entry next = this;

        private Entry(Page page, PageHome home, int place) {
            this.page = page;
            this.home = home;
            this.place = place;
            this.weight = ENTRY_WEIGHT + page.weight();
        }
    }

    private final long maxBytes;
    private @Nullable Entry hand;
    private long bytes;
    private volatile boolean crowded;
    private final AtomicLong setAside = new AtomicLong();

    /** With a bound of 0 nothing is kept, and every read loads its page. */
    public PageCache(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    public long maxBytes() {
        return maxBytes;
    }

    public synchronized long bytes() {
        return bytes;
    }

    /** What deltas hold. */
    public long bytesSetAside() {
        return setAside.get();
    }

    /** Whether pages lack room, so that one that is admitted may soon be gone again. */
    public boolean isCrowded() {
        return crowded;
    }

    /** Leaves room for deltas, which take up to half of the bound from pages. A negative amount gives it back. */
    public void setAside(long amount) {
        setAside.addAndGet(amount);
        if (amount > 0) {
            synchronized (this) {
                makeRoom(0);
            }
        }
    }

    private long room() {
        return maxBytes - Math.min(setAside.get(), maxBytes / 2);
    }

    /** Puts the page in its place, instead of any that is there, unless it is larger than the whole cache. */
    public void admit(Page page, PageHome home, int place) {
        Entry entry = new Entry(page, home, place);
        synchronized (this) {
            discard(home, place);
            long room = room();
            crowded = bytes + entry.weight > room - room / 8;
            if (entry.weight > room) {
                return;
            }
            makeRoom(entry.weight);
            link(entry);
            home.setPageAt(place, page);
        }
    }

    /** Admits a head that was packed with its columns attached, and each of those. */
    public void admitWithColumns(Page head, PageHome home, int place) {
        if (head instanceof ElementPage elements) {
            for (int column = 0; column < elements.columnCount(); column++) {
                Page page = elements.pageAt(column);
                if (page != null) {
                    admit(page, elements, column);
                }
            }
        }
        admit(head, home, place);
    }

    /** Empties a place, and with it the columns of the page that was there. */
    public synchronized void discard(PageHome home, int place) {
        Page page = home.pageAt(place);
        if (page == null) {
            return;
        }
        home.setPageAt(place, null);
        if (page.entry != null) {
            unlink(page.entry);
        }
        if (page instanceof ElementPage elements) {
            for (int column = 0; column < elements.columnCount(); column++) {
                discard(elements, column);
            }
        }
    }

    private void makeRoom(long needed) {
        // Readers may mark pages as fast as the hand clears them, so the second chances are limited.
        int chances = 10_000;
        while (hand != null && bytes + needed > room()) {
            Entry candidate = hand;
            if (candidate.page.used && chances-- > 0) {
                candidate.page.used = false;
                hand = candidate.next;
            } else {
                discard(candidate.home, candidate.place);
            }
        }
    }

    private void link(Entry entry) {
        if (hand == null) {
            hand = entry;
        } else {
            entry.previous = hand.previous;
            entry.next = hand;
            hand.previous.next = entry;
            hand.previous = entry;
        }
        entry.page.entry = entry;
        bytes += entry.weight;
    }

    private void unlink(Entry entry) {
        if (hand == entry) {
            hand = entry.next == entry ? null : entry.next;
        }
        entry.previous.next = entry.next;
        entry.next.previous = entry.previous;
        entry.page.entry = null;
        bytes -= entry.weight;
    }
}
