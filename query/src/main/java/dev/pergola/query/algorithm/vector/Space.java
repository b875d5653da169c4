package dev.pergola.query.algorithm.vector;

import dev.pergola.query.budget.MemoryPool;
import dev.pergola.query.budget.ScratchFile;
import dev.pergola.query.budget.SpareArrays;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Makes vectors within one memory budget. A part of the budget is set aside for the buffers of lanes, and one for the
 * least cache of each file; arrays and larger caches get the rest, if the pool has it too. Serves one thread.
 */
public final class Space implements AutoCloseable {
    /** The least memory that a query or a job can run an algorithm in. */
    public static final long LEAST_BUDGET = 256 << 10;

    /** The part of that which a space needs. The rest is for the rows that leave it. */
    public static final long LEAST_BYTES = LEAST_BUDGET / 8 * 5;

    /** What each of a computation's threads may hold in buffers of its own. */
    private static final int BYTES_PER_LANE = 40 << 10;

    private static final long BUDGET_PER_LANE = 4 << 20;
    private static final int MAX_FILES = 24;
    private static final int LEAST_CACHE = 4 << 10;
    private static final int AMPLE_CACHE = 128 << 10;
    private static final int LARGEST_CACHE = 1 << 30;

    private final MemoryPool pool;
    private final Path folder;
    private final Runnable check;
    private final int lanes;
    private final int leastCache;
    private final long room;
    private final Set<Vector> open = new HashSet<>();
    private final AtomicLong peakBytes = new AtomicLong();
    private long spared;
    private volatile long peakFrontier;
    private volatile long taken;
    private volatile int files;

    /**
     * @param budget at least {@link #LEAST_BYTES}
     * @param folder for temporary files
     * @param check runs on any of the threads between pieces of work, and throws to end it
     */
    public Space(long budget, int threads, MemoryPool pool, Path folder, Runnable check) {
        this.pool = pool;
        this.folder = folder;
        this.check = check;
        this.lanes = (int) Math.max(1, Math.min(threads, budget / BUDGET_PER_LANE));
        this.leastCache = (int) Math.max(LEAST_CACHE, Math.min(AMPLE_CACHE, Long.highestOneBit(budget / 256)));
        this.room = budget - (long) lanes * BYTES_PER_LANE - MAX_FILES * BlockFile.weigh(leastCache);
    }

    public Ints ints(long size, Access access) {
        return opened(new Ints(this, access), size);
    }

    public Longs longs(long size, Access access) {
        return opened(new Longs(this, access), size);
    }

    /** Keeps this much from vectors that are read in order, for those that will need it more. */
    public void spare(long bytes) {
        spared = Math.min(bytes, room - room / 16);
    }

    /** The most threads that the budget has buffers for. */
    public int lanes() {
        return lanes;
    }

    /** Whether no vector is a file. */
    public boolean isInMemory() {
        return files == 0;
    }

    /** The memory that is held now. Safe on any thread. */
    public long bytesHeld() {
        return taken + files * BlockFile.weigh(leastCache) + (long) lanes * BYTES_PER_LANE;
    }

    /** The most memory that was held since the last call. Safe on any thread. */
    public long takePeakBytes() {
        return peakBytes.getAndSet(0);
    }

    /** Notes the size of a search's frontier. */
    public void holdFrontier(long size) {
        if (size > peakFrontier) {
            peakFrontier = size;
        }
    }

    /** Safe on any thread. */
    public long peakFrontier() {
        return peakFrontier;
    }

    /** Throws if the work is to end. Safe on any thread. */
    public void check() {
        check.run();
    }

    /** Closes every vector but these. */
    public void keepOnly(List<? extends Vector> kept) {
        List.copyOf(open).stream().filter(vector -> !kept.contains(vector)).forEach(Vector::close);
    }

    @Override
    public void close() {
        keepOnly(List.of());
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
    boolean tryTake(long bytes, Access access) {
        boolean fits = taken + bytes <= room - (access == Access.SEQUENTIAL ? spared : 0) && pool.tryTake(bytes);
        taken += fits ? bytes : 0;
        peakBytes.accumulateAndGet(bytesHeld(), Math::max);
        return fits;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
    void giveBack(long bytes) {
        taken -= bytes;
        pool.giveBack(bytes);
    }

    /** The size of a new file's cache. The file owes {@link #chargeFor} that. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
    int takeCache(long fileBytes, Access access) {
        files++;
        long wanted = Math.min(Math.min(LARGEST_CACHE, 2 * fileBytes), (room - taken) / 4 * 3);
        int bytes = (int) Long.highestOneBit(Math.max(1, wanted));
        return access == Access.RANDOM && bytes > leastCache && tryTake(chargeFor(bytes), access) ? bytes : leastCache;
    }

    long chargeFor(int cacheBytes) {
        return BlockFile.weigh(cacheBytes) - BlockFile.weigh(leastCache);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
    void forget(Vector vector, boolean wasFile) {
        open.remove(vector);
        files -= wasFile ? 1 : 0;
    }

    SpareArrays spares() {
        return pool.spares();
    }

    FileChannel newFile() {
        return ScratchFile.openIn(folder);
    }

    Path folder() {
        return folder;
    }

    /** Only a vector that holds memory or a file needs closing, so empty ones cost nothing however many are made. */
    void track(Vector vector) {
        open.add(vector);
    }

    private static <V extends Vector> V opened(V vector, long size) {
        vector.grow(size);
        return vector;
    }
}
