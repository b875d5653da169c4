package dev.pergola.query.search;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.GraphStore;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.search.SearchFollower;
import dev.pergola.storage.search.SearchLog;
import dev.pergola.storage.search.SearchPoint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Keeps the files of one index up to date, on a thread of its own, in rounds. A round opens the files if need be, builds
 * them if they are lost or damaged, and adds what has been logged. No commit waits for it. Thread-safe.
 */
public final class IndexKeeper implements SearchFollower {
    /** So that a short-lived process which does not search never opens the files. */
    private static final long FIRST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long PAUSE_AFTER_FAILURE_NANOS = TimeUnit.SECONDS.toNanos(30);
    private static final long NANOS_BETWEEN_COMMITS = TimeUnit.SECONDS.toNanos(3);
    private static final long BRIEF_MILLIS = 2;

    private final GraphStore store;
    private final SearchLog log;
    private final Path folder;
    private final Thread thread;
    private volatile @Nullable Edition edition;
    private volatile boolean stopping;
    private volatile boolean dropped;

    // Guarded by this.
    private @Nullable CompletableFuture<Void> asked;
    private boolean behind = true;
    private boolean distrusted;

    // For the keeper's thread.
    private @Nullable IndexFiles files;
    private long lastCommitNanos = System.nanoTime();

    /** False until distrusted files are gone, however many rounds that takes. */
    private boolean trusted = true;

    private IndexKeeper(GraphStore store, SearchLog log, Path folder) {
        this.store = store;
        this.log = log;
        this.folder = folder;
        this.thread = new Thread(this::run, "pergola-search-" + log.index().name());
    }

    /** Starts to keep an index, in a folder of its own within this one. */
    public static SearchFollower start(GraphStore store, SearchLog log, Path parent) {
        IndexKeeper keeper = new IndexKeeper(
                store, log, parent.resolve(Integer.toString(log.index().id())));
        keeper.thread.setDaemon(true);
        keeper.thread.start();
        return keeper;
    }

    /** Null if the index is not committed, or its graph keeps no files. */
    public static @Nullable IndexKeeper at(SearchPoint point) {
        SearchLog.Entry logged = point.logged();
        return logged != null && logged.log().follower() instanceof IndexKeeper keeper ? keeper : null;
    }

    /** Completes once an edition holds every commit so far, or the index is dropped. It fails with a coded error. */
    public synchronized CompletableFuture<?> catchUp() {
        if (stopping) {
            return dropped ? CompletableFuture.completedFuture(null) : CompletableFuture.failedFuture(closed());
        } else if (asked == null) {
            asked = new CompletableFuture<>();
            notifyAll();
        }
        return asked;
    }

    /** Waits for a part of a slice, and says whether the round is over. Throws its failure. */
    public static boolean awaitBriefly(CompletableFuture<?> round) {
        try {
            round.get(BRIEF_MILLIS, TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException notYet) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } catch (ExecutionException e) {
            CodedException failure = (CodedException) Objects.requireNonNull(e.getCause());
            throw new CodedException(failure.code(), String.valueOf(failure.getMessage()), failure);
        }
    }

    @Override
    public synchronized void logged() {
        if (!behind) {
            behind = true;
            notifyAll();
        }
    }

    @Override
    public synchronized void dropped() {
        dropped = true;
        stopping = true;
        notifyAll();
    }

    @Override
    public void close() {
        synchronized (this) {
            stopping = true;
            notifyAll();
        }
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean hasEnded() {
        return !thread.isAlive();
    }

    boolean isDropped() {
        return dropped;
    }

    /** The newest edition, which the caller closes. Null while the files are being opened or built. */
    @Nullable
    Edition acquire() {
        Edition newest = edition;
        while (newest != null && !newest.tryRetain()) {
            newest = edition;
        }
        return newest;
    }

    /** Has the files built anew, unless that has happened since this edition. */
    synchronized void distrust(Edition damaged) {
        if (damaged.equals(edition)) {
            distrusted = true;
            behind = true;
            publish(null);
            notifyAll();
        }
    }

    private void run() {
        long pause = FIRST_PAUSE_NANOS;
        for (CompletableFuture<Void> round = nextRound(pause); round != null; round = nextRound(pause)) {
            // A first failure may come from damaged files, which the second try finds as it opens them.
            Throwable failure = tryRound() == null ? null : tryRound();
            pause = failure == null ? PAUSE_NANOS : PAUSE_AFTER_FAILURE_NANOS;
            answer(round, failure);
        }
        end();
    }

    /** Waits until someone asks, or there is work and the pause is over. Null once it is to stop. */
    private synchronized @Nullable CompletableFuture<Void> nextRound(long pause) {
        long due = System.nanoTime() + pause;
        while (!stopping && asked == null && !(behind && System.nanoTime() - due >= 0)) {
            try {
                TimeUnit.NANOSECONDS.timedWait(this, behind ? due - System.nanoTime() : Long.MAX_VALUE);
            } catch (InterruptedException e) {
                stopping = true;
            }
        }
        if (stopping) {
            return null;
        }
        CompletableFuture<Void> round = asked != null ? asked : new CompletableFuture<>();
        asked = null;
        behind = false;
        return round;
    }

    private @Nullable Throwable tryRound() {
        try {
            runRound();
            return null;
        } catch (IOException | RuntimeException | Error failure) {
            closeFiles();
            logged();
            return failure;
        }
    }

    private void runRound() throws IOException {
        trusted &= takeTrust();
        if (stopping) {
            throw new CancellationException();
        } else if (!trusted) {
            closeFiles();
        }
        IndexFiles open = files != null ? files : IndexFiles.open(folder, log, trusted, () -> stopping);
        files = open;
        trusted = true;
        try (Snapshot newest = store.acquire()) {
            SearchLog.Entry entry = SearchPoint.of(newest.reader(), log.index()).logged();
            if (entry == null) {
                // The index is about to be published, or has just been dropped.
                return;
            }
            open.advance(newest.reader(), entry);
        }
        Edition next = open.edition(edition);
        if (next != null) {
            publish(next);
        }
        if (!open.wasEverCommitted() || System.nanoTime() - lastCommitNanos > NANOS_BETWEEN_COMMITS) {
            open.commit();
            lastCommitNanos = System.nanoTime();
        }
        if (open.isUnsettled()) {
            logged();
        }
    }

    private synchronized boolean takeTrust() {
        boolean sound = !distrusted;
        distrusted = false;
        return sound;
    }

    /** Files that are distrusted give no further edition. */
    private synchronized void publish(@Nullable Edition next) {
        Edition replaced = edition;
        edition = distrusted ? null : next;
        if (replaced != null) {
            replaced.close();
        }
        if (distrusted && next != null) {
            next.close();
        }
    }

    private void answer(CompletableFuture<Void> round, @Nullable Throwable failure) {
        if (failure == null || dropped) {
            round.complete(null);
        } else if (stopping) {
            round.completeExceptionally(closed());
        } else {
            LoggerFactory.getLogger(IndexKeeper.class)
                    .warn("Could not update the search index {}.", log.index().name(), failure);
            round.completeExceptionally(
                    failure instanceof CodedException
                            ? failure
                            : failure instanceof IOException cause
                                    ? DiskErrors.failed("write", folder, cause)
                                    : new CodedException(
                                            ErrorCode.INTERNAL_ERROR,
                                            "The search index " + log.index().name() + " could not be updated: "
                                                    + failure + ".",
                                            failure));
        }
    }

    private void end() {
        try {
            if (files != null && !dropped) {
                files.commit();
            }
        } catch (IOException | RuntimeException e) {
            // The log still has what the files lack.
            LoggerFactory.getLogger(IndexKeeper.class)
                    .warn("Could not store the search index {}.", log.index().name(), e);
        }
        closeFiles();
        try {
            if (dropped) {
                DurableFiles.deleteTree(folder);
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(IndexKeeper.class).warn("Could not delete {}.", folder, e);
        }
        synchronized (this) {
            if (asked != null) {
                answer(asked, closed());
            }
        }
    }

    private void closeFiles() {
        publish(null);
        try (IndexFiles closing = files) {
            files = null;
        } catch (IOException | RuntimeException e) {
            LoggerFactory.getLogger(IndexKeeper.class)
                    .warn("Could not close the search index {}.", log.index().name(), e);
        }
    }

    private static CodedException closed() {
        return new CodedException(ErrorCode.DATABASE_CLOSED, "The graph has been closed, dropped or replaced.");
    }
}
