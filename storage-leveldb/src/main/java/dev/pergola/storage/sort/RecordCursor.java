package dev.pergola.storage.sort;

import dev.pergola.storage.codec.ByteReader;

/** Walks sorted records. The current one is {@code bytes[from, until)}, and is valid until the next call. */
public abstract class RecordCursor {
    public byte[] bytes = new byte[0];
    public int from;
    public int until;

    public abstract boolean next();

    public final ByteReader reader() {
        return new ByteReader(bytes, from);
    }
}
