package dev.pergola.storage.span;

import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.page.IndexPage;
import dev.pergola.storage.page.PageCache;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One version of the keys from a first key up to the next span's, or to the end of the group. Immutable. */
public final class Span {
    final SpanBase base;

    private final byte[] firstKey;

    /** The start of the first key, which settles most comparisons without a look at it. */
    private final long lead;

    private final Delta delta;
    /** A bit for each vertex of the range that the delta mentions, so that the others cost no search. */
    private final long @Nullable [] touched;

    Span(byte[] firstKey, SpanBase.Origin origin) {
        this(firstKey, new SpanBase(origin), Delta.EMPTY, null);
    }

    private Span(byte[] firstKey, SpanBase base, Delta delta, long @Nullable [] touched) {
        this.firstKey = firstKey;
        this.lead = Delta.leadOf(firstKey);
        this.base = base;
        this.delta = delta;
        this.touched = touched;
    }

    /** The position of the span that covers a key, among the spans of that key's group. */
    public static int covering(Span[] group, byte[] key) {
        long lead = Delta.leadOf(key);
        int low = 0;
        int high = group.length - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            Span span = group[middle];
            if (span.lead != lead ? span.lead < lead : Arrays.compareUnsigned(span.firstKey, key) <= 0) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    public byte[] firstKey() {
        return firstKey;
    }

    public Delta delta() {
        return delta;
    }

    /** Whether the delta has a change for the vertex in this slot of the range. */
    public boolean touches(int slot) {
        return touched != null && (touched[slot >>> 6] & 1L << slot) != 0;
    }

    /** The element with exactly this key in a span of an index, given its head page, or 0. */
    public long ownerOf(byte[] key, IndexPage head) {
        Change change = delta.size() == 0 ? null : delta.find(key);
        return change == null ? head.ownerOf(key) : change.owner();
    }

    public void discardPages(PageCache cache) {
        cache.discard(base, 0);
    }

    public boolean restsOnStoredPages() {
        return base.origin == SpanBase.Origin.STORED;
    }

    /** Whether the stored pages are this very version. */
    public boolean isSealed() {
        return restsOnStoredPages() && delta.size() == 0;
    }

    /** Whether the keyspace already says that the span exists and that its stored pages are outdated. */
    boolean isMarkedOutdated() {
        return base.origin == SpanBase.Origin.KEYS || delta.size() > 0;
    }

    /** It leads to the same pages, and keeps no change alive. */
    Span withoutDelta() {
        return new Span(firstKey, base, Delta.EMPTY, null);
    }

    Span with(Change change, PageGeometry geometry) {
        long[] bits = touched;
        if (Family.of(firstKey) != Family.INDEXES) {
            int slot = geometry.slotOf(Keys.numberOf(change.key()));
            if (!touches(slot)) {
                bits = touched == null ? new long[(geometry.vertices() + 63) >>> 6] : touched.clone();
                bits[slot >>> 6] |= 1L << slot;
            }
        }
        return new Span(firstKey, base, delta.with(change), bits);
    }
}
