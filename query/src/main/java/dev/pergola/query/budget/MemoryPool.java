package dev.pergola.query.budget;

import java.util.concurrent.atomic.AtomicLong;

/** The memory that running queries share. Thread-safe. */
public final class MemoryPool {
    /** Two fifths of the heap, for all the databases of this process. The rest is for pages and the application. */
    public static final MemoryPool PROCESS = new MemoryPool(Runtime.getRuntime().maxMemory() / 5 * 2);

    private final long capacity;
    private final AtomicLong used = new AtomicLong();
    private final SpareArrays spares;

    public MemoryPool(long capacity) {
        this.capacity = capacity;
        this.spares = new SpareArrays(capacity / 4);
    }

    /** They do not count as used. */
    public SpareArrays spares() {
        return spares;
    }

    public long capacity() {
        return capacity;
    }

    public long used() {
        return used.get();
    }

    /** Takes the bytes if they are free. Whoever takes them must give them back. */
    public boolean tryTake(long bytes) {
        return used.getAndUpdate(now -> now + bytes <= capacity ? now + bytes : now) + bytes <= capacity;
    }

    public void giveBack(long bytes) {
        used.addAndGet(-bytes);
    }
}
