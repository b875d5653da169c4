package dev.pergola.query.algorithm.input;

import dev.pergola.query.algorithm.vector.Space;
import dev.pergola.storage.span.LoadWatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.IntFunction;

/**
 * One pass over a range of vertices, in chunks. The caller works on them, and idle threads of the common pool join in
 * while every vector is in memory. Chunks and their sum are the same for any number of threads.
 */
public final class Lanes {
    public static final int CHUNK = 1024;

    /** One thread's part of a pass. */
    public interface Work {
        long on(int from, int until);
    }

    private final Space space;
    private final int until;
    private final AtomicLong next;
    private final AtomicLong sum = new AtomicLong();
    private final AtomicReference<Throwable> failure = new AtomicReference<>();

    /** Helpers share it while they work. The caller takes it for good, which waits for them and bars late ones. */
    private final ReadWriteLock door = new ReentrantReadWriteLock();

    private Lanes(Space space, int from, int until) {
        this.space = space;
        this.until = until;
        this.next = new AtomicLong(from);
    }

    /** How many lanes a pass would have now. They are numbered from 0. */
    public static int count(Space space) {
        return space.isInMemory() ? space.lanes() : 1;
    }

    /** Returns the sum of what the work returns. */
    public static long run(Space space, int vertices, Work work) {
        return run(space, 0, vertices, lane -> work);
    }

    /** The same for work with state of its own, which is made on each lane's thread and may not make vectors. */
    public static long run(Space space, int from, int until, IntFunction<Work> works) {
        Lanes pass = new Lanes(space, from, until);
        int lanes = Math.min(count(space), (until - from - 1) / CHUNK + 1);
        for (int lane = 1; lane < lanes; lane++) {
            int helper = lane;
            ForkJoinPool.commonPool().execute(() -> pass.help(works, helper));
        }
        pass.work(works, 0);
        pass.door.writeLock().lock();
        Throwable thrown = pass.failure.get();
        if (thrown instanceof Error error) {
            throw error;
        } else if (thrown != null) {
            throw (RuntimeException) thrown;
        }
        return pass.sum.get();
    }

    private void help(IntFunction<Work> works, int lane) {
        if (door.readLock().tryLock()) {
            try {
                work(works, lane);
            } finally {
                door.readLock().unlock();
            }
        }
    }

    private void work(IntFunction<Work> works, int lane) {
        Runnable outerWatch = LoadWatch.swap(space::check);
        try {
            Work work = works.apply(lane);
            for (long from; (from = next.getAndAdd(CHUNK)) < until; ) {
                space.check();
                sum.addAndGet(work.on((int) from, (int) Math.min(until, from + CHUNK)));
            }
        } catch (RuntimeException | Error thrown) {
            failure.compareAndSet(null, thrown);
            next.set(until);
        } finally {
            LoadWatch.swap(outerWatch);
        }
    }
}
