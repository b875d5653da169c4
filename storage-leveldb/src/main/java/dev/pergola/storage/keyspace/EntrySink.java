package dev.pergola.storage.keyspace;

/** Takes entries in strictly ascending key order. */
public interface EntrySink {
    /** Copies the first bytes of both arrays, so the caller may reuse them. */
    void add(byte[] key, int keyLength, byte[] value, int valueLength);
}
