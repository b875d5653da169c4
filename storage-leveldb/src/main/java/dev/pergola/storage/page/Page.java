package dev.pergola.storage.page;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import org.jspecify.annotations.Nullable;

/** Something that the cache holds. Its content is in final fields, so threads may share it without a lock. */
public abstract sealed class Page permits Column, ElementPage, IndexPage {
    /** The {@link #asOf} of a page that was stored or folded: it serves every snapshot that can reach it. */
    public static final long ALWAYS = 0;

    private static final int LAYOUT = 1;

    private final long asOf;

    /** Set by readers without a lock; a lost update only changes what is evicted. */
    boolean used;

    /** Guarded by the cache; null while the page is not in it. */
    PageCache.@Nullable Entry entry;

    Page(long asOf) {
        this.asOf = asOf;
    }

    /** The sequence of the snapshot whose keys this was made from. It must not serve an older one. */
    public final long asOf() {
        return asOf;
    }

    /** Whether the page serves a snapshot, which then counts as a use. */
    public final boolean serves(long sequence) {
        if (!used) {
            used = true;
        }
        return asOf <= sequence;
    }

    /** The stored form. */
    public final byte[] encode() {
        ByteWriter out = new ByteWriter((int) weight()).putByte(LAYOUT);
        write(out);
        return out.toBytes();
    }

    /** Roughly the bytes of heap that it holds, its columns apart. */
    abstract long weight();

    abstract void write(ByteWriter out);

    static ByteReader open(byte[] stored) {
        return new ByteReader(stored).expectVersion(LAYOUT, "a page");
    }
}
