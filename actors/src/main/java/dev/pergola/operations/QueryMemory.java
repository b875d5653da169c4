package dev.pergola.operations;

import dev.pergola.query.budget.MemoryPool;

/** The memory that running queries and open transactions share. */
public record QueryMemory(long usedBytes, long limitBytes) {
    /** That of all the databases of this process, right now. */
    public static QueryMemory ofProcess() {
        return new QueryMemory(MemoryPool.PROCESS.used(), MemoryPool.PROCESS.capacity());
    }
}
