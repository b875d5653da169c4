package dev.pergola.storage.span;

/** A key of an index, and its element, which is {@link SpanEditor#NOBODY} where the key is removed. */
@SuppressWarnings("ArrayRecordComponent")
public record IndexEntry(byte[] key, long element) {}
