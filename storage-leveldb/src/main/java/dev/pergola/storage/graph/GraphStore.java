package dev.pergola.storage.graph;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.search.SearchFollower;
import dev.pergola.storage.search.SearchLog;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One graph. Any thread may {@link #acquire} and {@link #begin}. Every other method is for the graph's one writer, and
 * blocks on the disk.
 */
public final class GraphStore implements AutoCloseable {
    private final Snapshots snapshots;
    private final CommitLog log = new CommitLog();
    private final FoldSchedule folds;
    private final StatisticsSchedule statistics;
    private final IdAllocator ids;
    private final RequestMarkers markers;
    private final IdentityCounters counters = new IdentityCounters();
    private final Sweep sweep;

    /** Those of the index builds that are under way. */
    private final Set<IndexFill> fills = new HashSet<>();

    /** Whether the writer has begun a sweep. A process that only reads leaves it to the next that writes. */
    private boolean sweeping;

    /** Indexes that were being built or dropped when the process ended or a step failed. They go before the next write. */
    private List<IndexDefinition> unfinishedIndexes;

    private GraphStore(Snapshots snapshots, Clock clock) {
        this.markers = new RequestMarkers(clock);
        this.snapshots = snapshots;
        this.folds = new FoldSchedule(snapshots);
        this.sweep = new Sweep(snapshots, log, folds);
        this.statistics = new StatisticsSchedule(snapshots);
        this.ids = new IdAllocator(snapshots.newest());
        this.unfinishedIndexes = indexesNotReady();
    }

    /** Takes the keyspace over, and closes it also if this fails. */
    public static GraphStore open(Keyspace keyspace, PageCache cache, PageGeometry geometryIfNew) {
        return open(keyspace, cache, geometryIfNew, Clock.systemUTC());
    }

    /** The clock dates request markers. */
    static GraphStore open(Keyspace keyspace, PageCache cache, PageGeometry geometryIfNew, Clock clock) {
        try {
            return new GraphStore(new Snapshots(keyspace, cache, geometryIfNew), clock);
        } catch (RuntimeException failure) {
            keyspace.close();
            throw failure;
        }
    }

    /** A reference on the newest snapshot, which the caller closes. It takes no lock. */
    public Snapshot acquire() {
        return snapshots.acquire();
    }

    public Transaction begin() {
        return begin(MemoryAccount.UNLIMITED);
    }

    public Transaction begin(MemoryAccount memory) {
        CommitLog.Reader reader = log.join(snapshots.newest().sequence());
        try {
            return new Transaction(snapshots.acquire(), ids, counters, memory, () -> log.leave(reader));
        } catch (CodedException closed) {
            log.leave(reader);
            throw closed;
        }
    }

    /** Stores those of the proposals that are still valid, with one synced write. The outcomes are in their order. */
    public List<CommitOutcome> commit(List<Proposal> group) {
        return commit(group, new KeyBatch());
    }

    /** The keys are written in the same batch, if any proposal is stored. */
    List<CommitOutcome> commit(List<Proposal> group, KeyBatch alongside) {
        try {
            removeUnfinishedIndexes();
            folds.catchUp();
        } catch (CodedException failure) {
            return Collections.nCopies(group.size(), new CommitOutcome.Rejected(failure));
        }
        for (Proposal proposal : group) {
            statistics.changed(proposal.size());
            fills.forEach(fill -> fill.mayCommit(proposal.changes));
        }
        List<CommitOutcome> outcomes = new GroupCommit(snapshots, log, folds, markers).run(group, alongside);
        try {
            // While the transactions still answer for the memory that their changes now hold as deltas.
            folds.catchUp();
        } catch (CodedException failure) {
            // The group is stored. The next one meets this failure before it writes.
        }
        return outcomes;
    }

    /** Has the files of each search index kept, from now until the store is closed. Called once, before any write. */
    public void followSearchIndexes(Function<SearchLog, SearchFollower> factory) {
        snapshots.searchLogs().followWith(factory);
    }

    public StagedImports imports() {
        return new StagedImports(this, snapshots, ids);
    }

    /**
     * Declares an index, which the caller then fills by stepping. If the process ends first, the index is dropped.
     *
     * @param scratch a folder for temporary files, none of which outlives the build
     */
    public IndexBuild createIndex(IndexRequest request, Path scratch) {
        removeUnfinishedIndexes();
        return new IndexBuild(request, scratch, snapshots, log, folds, fills, this::giveUpOn);
    }

    /** The caller steps the removal to its end. Throws {@code index_not_found}. */
    public IndexRemoval dropIndex(String name) {
        removeUnfinishedIndexes();
        IndexDefinition index = snapshots.newest().header().schema().index(name);
        if (index == null) {
            throw new CodedException(ErrorCode.INDEX_NOT_FOUND, "There is no index named " + name + ".");
        }
        return new IndexRemoval(index, snapshots, log, this::giveUpOn);
    }

    /** Removes some of what dropped tables and their indexes have left. Returns false if there was nothing. */
    public boolean sweep() {
        sweeping = sweep.step();
        return sweeping;
    }

    /** Starts a repair, or goes on with it if the last one had this job ID. The caller steps it, one repair at a time. */
    public Repair repair(String job) {
        removeUnfinishedIndexes();
        return new Repair(job, snapshots, log, folds);
    }

    /**
     * The next folding or sampling to do off the writer's thread, if any. Each task must be given back to {@link #install}.
     *
     * @param idle whether commits have paused, so that even small deltas are worth folding and storing
     */
    public @Nullable FoldTask nextFold(boolean idle) {
        FoldTask fold = folds.next(idle);
        return fold == null && statistics.claim(idle) ? new FoldTask(acquire(), List.of(), true) : fold;
    }

    /** If it throws, because the pages cannot be written, the graph is as it was. */
    public void install(FoldTask task) {
        folds.install(task);
        if (task.statistics != null) {
            statistics.store(task.statistics);
        }
    }

    /** Stores what {@link Snapshot#sample} gave, unless a later commit has been sampled already. */
    public void storeStatistics(GraphStatistics sampled) {
        statistics.store(sampled);
    }

    /** Samples the graph on this thread if its statistics are stale. */
    public void refreshStatistics() {
        if (statistics.claim(true)) {
            statistics.store(snapshots.newest().sample());
        }
    }

    /** Folds and stores pages for about this long, and refreshes the statistics, so that the next open starts warm. */
    public void storePages(Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        while (System.nanoTime() - deadline < 0 && ((sweeping && sweep()) || folds.foldNow(true))) {
            // Each round stores a few spans.
        }
        if (System.nanoTime() - deadline < 0) {
            refreshStatistics();
        }
    }

    /** For any thread, to checkpoint, compact or verify the files. Only this store writes to it. */
    public Keyspace keyspace() {
        return snapshots.keyspace();
    }

    /** Moves the newest snapshot to the files as they are now, so that those replaced by a compaction can go. */
    public void releaseOldFiles() {
        snapshots.publish(snapshots.newest().version(), new KeyBatch());
    }

    /** Snapshots that are still held fail with {@code database_closed} when they next need the disk. */
    @Override
    public void close() {
        try {
            fills.forEach(IndexFill::close);
        } finally {
            snapshots.close();
        }
    }

    private List<IndexDefinition> indexesNotReady() {
        return snapshots.newest().header().schema().allIndexes().stream()
                .filter(index -> index.state() != IndexDefinition.State.READY)
                .toList();
    }

    /** For an index whose removal failed, as on a full disk. One that is still ready stays. */
    private void giveUpOn(IndexDefinition failed) {
        unfinishedIndexes = Stream.concat(
                        unfinishedIndexes.stream(),
                        indexesNotReady().stream().filter(index -> index.id() == failed.id()))
                .toList();
    }

    private void removeUnfinishedIndexes() {
        while (!unfinishedIndexes.isEmpty()) {
            IndexRemoval removal = new IndexRemoval(unfinishedIndexes.get(0), snapshots, log, failed -> {});
            while (!removal.step()) {
                // Nothing else is written until it is gone.
            }
            unfinishedIndexes = unfinishedIndexes.subList(1, unfinishedIndexes.size());
        }
    }
}
