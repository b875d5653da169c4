package dev.pergola.storage.bulk;

import dev.pergola.storage.codec.ByteReader;

/** Walks sorted records. The current one is {@code bytes[from, until)}, and is valid until the next call. */
abstract class RecordCursor {
    byte[] bytes = new byte[0];
    int from;
    int until;

    abstract boolean next();

    final ByteReader reader() {
        return new ByteReader(bytes, from);
    }
}
