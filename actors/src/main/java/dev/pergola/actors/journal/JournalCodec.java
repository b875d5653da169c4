package dev.pergola.actors.journal;

/** Turns events and states into bytes and back. Thread-safe. */
public interface JournalCodec {
    /** Throws {@link IllegalArgumentException} for a class that it does not know. */
    byte[] encode(Object value);

    /** Is given only bytes that have passed their checksum. */
    Object decode(byte[] bytes);
}
