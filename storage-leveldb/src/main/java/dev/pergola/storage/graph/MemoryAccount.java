package dev.pergola.storage.graph;

/** Where a transaction charges the heap that it holds, and that its commit will need. It closes its account. */
public interface MemoryAccount extends AutoCloseable {
    MemoryAccount UNLIMITED = bytes -> {};

    /** A negative amount is given back. A refusal is a {@code CodedException}, and charges nothing. */
    void charge(long bytes);

    /** Gives everything back. */
    @Override
    default void close() {}
}
