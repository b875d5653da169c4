package dev.pergola.operations;

/** The size of a database's folder around an operation. Files that an open cursor still reads count in both. */
public record DiskUse(long bytesBefore, long bytesAfter) {}
