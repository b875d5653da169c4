package dev.pergola.storage.keyspace.lsm;

/** A table file that a load has written. */
@SuppressWarnings("ArrayRecordComponent")
public record LoadedTable(long number, long size, byte[] firstKey, byte[] lastKey) {}
