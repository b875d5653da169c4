package dev.pergola.query.budget;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Counts what one statement uses, and throws once that is past its budget. Serves one thread at a time, except for
 * {@link #cancel}.
 */
public final class Meter {
    /** The work between two looks at the clock. A unit is about one row or one edge. */
    private static final int WORK_PER_CHECK = 2048;

    /** Memory is drawn from the pool in steps of this size, after the first, so a short query never touches it. */
    private static final long MEMORY_STEP = 64 * 1024;

    private static final int MAX_HELD_ROWS = 250_000_000;

    /** A step spills only if it holds this part of the limit, since spilling less would gain too little. */
    private static final int LEAST_SPILLED_SHARE = 32;

    private final Budget budget;
    private final MemoryPool pool;
    private final @Nullable Path scratchFolder;
    private @Nullable ScratchFile scratch;

    /** The memory of rows that have left the run, but that its caller holds until the statement ends. */
    private long heldByCaller;

    /** For a lane's meter, that of the whole statement. */
    private @Nullable Meter whole;

    private @Nullable Profile profile;
    private volatile @Nullable Holdings holdings;
    private volatile boolean cancelled;

    private long startNanos;
    private long pausedAtNanos;
    private boolean paused;
    private long sliceStartNanos;
    private long sliceNanos;
    private boolean sliceOver;
    private long workLeft = WORK_PER_CHECK;

    private long memory;
    private long peakMemory;
    private long drawnFromPool;
    private long candidates;
    private long expandedEdges;
    private long visitedVertices;
    private long peakFrontier;
    private long paths;
    private long rows;
    private long bytes;

    /** The clock stands still until the first slice. */
    public Meter(Budget budget, MemoryPool pool) {
        this(budget, pool, null);
    }

    /** With a folder for a scratch file, rows may be spilled to disk. */
    public Meter(Budget budget, MemoryPool pool, @Nullable Path scratchFolder) {
        this.scratchFolder = scratchFolder;
        this.budget = budget;
        this.pool = pool;
        this.paused = true;
    }

    public Budget budget() {
        return budget;
    }

    /**
     * A meter for one of several threads that work while this meter's own thread uses only lanes. It obeys this one's
     * clock, and draws on its memory until it is closed. Its budget shows its fair part of that.
     */
    public Meter lane(int lanes) {
        Meter lane = new Meter(budget.with(Limit.MEMORY, Math.max(1, memoryLimit() / lanes)), pool);
        lane.whole = this;
        lane.profile = profile;
        return lane;
    }

    /** Takes over what a lane at rest has counted, and looks at the clock. */
    public void absorb(Meter lane) {
        findCandidates(lane.candidates);
        expandEdges(lane.expandedEdges, 0);
        visitVertices(lane.visitedVertices);
        holdFrontier(lane.peakFrontier);
        findPaths(lane.paths);
        lane.candidates = 0;
        lane.expandedEdges = 0;
        lane.visitedVertices = 0;
        lane.paths = 0;
        work(WORK_PER_CHECK);
    }

    /** From now on, {@link #noteRows} goes to the profile. */
    public void keep(Profile kept) {
        profile = kept;
    }

    public boolean profiles() {
        return profile != null;
    }

    public void noteRows(Object step, long count, long nanos, long edges) {
        if (profile != null) {
            profile.add(step, count, nanos, edges);
        }
    }

    /** Adds to a count that {@code EXPLAIN ANALYZE} shows beside the step which has this very object. */
    public void noteFigure(Object owner, String name, long count) {
        if (profile != null) {
            profile.addFigure(owner, name, count);
        }
    }

    public long expandedEdges() {
        return expandedEdges;
    }

    /** Starts the clock if it stands still, and a slice of the given length. */
    public void beginSlice(long nanos) {
        long now = System.nanoTime();
        sliceStartNanos = now;
        sliceNanos = nanos;
        sliceOver = false;
        check(now);
    }

    /** Whether the slice had run out when the clock was last read. */
    public boolean sliceOver() {
        return sliceOver;
    }

    /** Stops the clock until the next slice. */
    public void pause() {
        if (!paused) {
            pausedAtNanos = System.nanoTime();
            paused = true;
        }
    }

    public void cancel() {
        cancelled = true;
    }

    /** Notes work done, and now and then looks for a timeout, a cancellation and the end of the slice. */
    public void work(long units) {
        workLeft -= units;
        if (workLeft <= 0) {
            workLeft = WORK_PER_CHECK;
            check(System.nanoTime());
        }
    }

    /** Looks for a timeout, a cancellation and the end of the slice now. */
    public void checkClock() {
        check(System.nanoTime());
    }

    /** Counts what a seek, a scan or a search index gave. */
    public void findCandidates(long count) {
        candidates += count;
    }

    /** Charges edges that were read, which bring those read of their vertex to {@code ofVertex}. */
    public void expandEdges(long count, long ofVertex) {
        expandedEdges += count;
        require(expandedEdges, budget.maxExpandedEdges(), Limit.EXPANDED_EDGES);
        require(ofVertex, budget.maxExpandedEdgesPerVertex(), Limit.EXPANDED_EDGES_PER_VERTEX);
        work(count);
    }

    public void visitVertices(long count) {
        visitedVertices += count;
        require(visitedVertices, budget.maxVisitedVertices(), Limit.VISITED_VERTICES);
    }

    public void reachDepth(long depth) {
        require(depth, budget.maxDepth(), Limit.DEPTH);
    }

    public void holdFrontier(long size) {
        peakFrontier = Math.max(peakFrontier, size);
        require(size, budget.maxFrontier(), Limit.FRONTIER);
    }

    /** Checks the number of rows in one table, sort or frontier, which are kept in arrays. */
    public void holdRows(long count) {
        if (count > MAX_HELD_ROWS) {
            throw new CodedException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "One step of the query holds more than the limit of " + MAX_HELD_ROWS + " rows. Narrow the query.");
        }
    }

    public void findPaths(long count) {
        paths += count;
        require(paths, budget.maxPaths(), Limit.PATHS);
    }

    public void returnRows(long count, long size) {
        rows += count;
        bytes += size;
        require(rows, budget.maxRows(), Limit.ROWS);
        require(bytes, budget.maxBytes(), Limit.BYTES);
    }

    /** Charges memory that is about to be held, or gives it back if the amount is negative. */
    public void reserve(long amount) {
        memory += amount;
        if (whole != null) {
            if (memory > drawnFromPool) {
                long step = memory - drawnFromPool + MEMORY_STEP;
                whole.reserveForLane(step);
                drawnFromPool += step;
            }
            return;
        }
        require(memory + heldByCaller, budget.maxMemoryBytes(), Limit.MEMORY);
        peakMemory = Math.max(peakMemory, memory + heldByCaller);
        if (memory > drawnFromPool + MEMORY_STEP) {
            drawFromPool(memory - drawnFromPool);
        }
    }

    /** Counts memory that the caller has drawn from the pool itself against this statement's limit too. */
    public void countCallersMemory(long amount) {
        heldByCaller += amount;
        reserve(0);
    }

    public void forgetCallersMemory(long amount) {
        heldByCaller -= amount;
    }

    /** How much more memory the statement's limit allows. */
    public long memoryLeft() {
        return memoryLimit() - memory - heldByCaller;
    }

    public MemoryPool pool() {
        return pool;
    }

    /** The folder for temporary files; the system's, if the statement was given none. */
    public Path scratchFolder() {
        if (whole != null) {
            return whole.scratchFolder();
        }
        return scratchFolder != null ? scratchFolder : Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** What the statement lets go of when it is closed. Safe on a lane's thread. */
    public synchronized Holdings holdings() {
        if (holdings == null) {
            holdings = new Holdings(whole == null ? null : whole.holdings());
        }
        return holdings;
    }

    /** The most memory that the statement can get. */
    public long memoryLimit() {
        return Math.min(budget.maxMemoryBytes(), pool.capacity());
    }

    /** Whether a step that holds so much should go on with its rows on disk: half the limit is used, or most of the pool. */
    public boolean shouldSpill(long held) {
        long limit = memoryLimit();
        return scratchFolder != null
                && held > limit / LEAST_SPILLED_SHARE
                && (memory + heldByCaller > limit / 2 || pool.used() > pool.capacity() / 4 * 3);
    }

    /** The statement's scratch file, for a step that {@link #shouldSpill}. */
    public ScratchFile scratch() {
        if (scratch == null) {
            scratch = ScratchFile.createIn(Objects.requireNonNull(scratchFolder));
        }
        return scratch;
    }

    /** The error for a step that can neither hold nor spill its rows. */
    public CodedException outOfMemory() {
        return exceeded(memoryLimit(), Limit.MEMORY);
    }

    /** The memory that is charged now. */
    public long memory() {
        return memory;
    }

    public void release(long amount) {
        memory -= amount;
    }

    /** Stops the clock, returns all memory to the pool and removes the scratch file. May be called again. */
    public void close() {
        pause();
        Holdings held = holdings;
        if (held != null) {
            held.releaseAll();
        }
        if (whole != null) {
            whole.reserveForLane(-drawnFromPool);
        } else if (drawnFromPool > 0) {
            pool.giveBack(drawnFromPool);
        }
        drawnFromPool = 0;
        memory = 0;
        if (scratch != null) {
            scratch.close();
        }
    }

    public Counters counters() {
        long elapsed = (paused ? pausedAtNanos : System.nanoTime()) - startNanos;
        return new Counters(rows, candidates, expandedEdges, visitedVertices, peakFrontier, paths, peakMemory, elapsed);
    }

    private synchronized void reserveForLane(long amount) {
        reserve(amount);
    }

    private void drawFromPool(long amount) {
        if (pool.tryTake(amount)) {
            drawnFromPool += amount;
        } else if (memory > pool.capacity()) {
            throw new CodedException(
                    ErrorCode.BUDGET_EXCEEDED,
                    "The query needs more than the " + pool.capacity() + " bytes of memory that all queries share."
                            + " Narrow the query, or give Java a larger heap (-Xmx).");
        } else {
            throw new CodedException(
                    ErrorCode.OVERLOADED,
                    "Running queries hold the " + pool.capacity() + " bytes of memory that they share."
                            + " Try again, or give Java a larger heap (-Xmx).");
        }
    }

    /** Work starts the clock, also if it is done while the operators are opened, before the first slice. */
    private void check(long now) {
        if (paused) {
            startNanos += now - pausedAtNanos;
            paused = false;
        }
        (whole == null ? this : whole).requireTime(now);
        sliceOver = now - sliceStartNanos >= sliceNanos;
    }

    private void requireTime(long now) {
        if (cancelled) {
            throw new CodedException(ErrorCode.CANCELLED, "The query was cancelled.");
        } else if (now - startNanos > TimeUnit.MILLISECONDS.toNanos(budget.timeoutMs())) {
            throw new OverBudget(
                    Limit.TIMEOUT,
                    "The query ran past its timeout of " + budget.timeoutMs() + " ms. Narrow the query, or raise the"
                            + " timeout (timeoutMs in its budget).");
        }
    }

    private static void require(long used, long allowed, Limit limit) {
        if (used > allowed) {
            throw exceeded(allowed, limit);
        }
    }

    private static CodedException exceeded(long allowed, Limit limit) {
        return new OverBudget(
                limit,
                "The query needs more than " + allowed + " " + limit.unit() + ". Narrow the query, or raise "
                        + limit.key() + " in its budget.");
    }
}
