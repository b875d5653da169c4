package dev.pergola.storage.keyspace;

/** One entry. Nobody changes its arrays. */
@SuppressWarnings("ArrayRecordComponent")
public record KeyValue(byte[] key, byte[] value) {}
