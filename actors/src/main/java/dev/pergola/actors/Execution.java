package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.typed.ActorRef;
import org.jspecify.annotations.Nullable;

/**
 * Where a statement's caller and its traversal meet. A blocking caller runs the first slice itself, with no message,
 * future or lock; what is left moves to a traversal. However the work ends, it is closed once and its caller hears once.
 */
final class Execution implements Outputs {
    private static final long FIRST_SLICE_NANOS = 5_000_000;

    private final Database database;
    private final Work work;
    private volatile @Nullable CodedException cancelReason;
    private boolean moved;
    private boolean closed;

    // Guarded by this, once the work has moved.
    private @Nullable ActorRef<Traversal.Command> traversal;
    private @Nullable CompletableFuture<Output> demand;
    private @Nullable CodedException failure;

    Execution(Database database, Work work) {
        this.database = database;
        this.work = work;
    }

    /** Blocks for the next output. An interrupt cancels the work, and stays set. */
    @Override
    public Output awaitNext() {
        while (!moved) {
            Step step = advance(FIRST_SLICE_NANOS);
            if (step instanceof Output output) {
                if (!output.isLast()) {
                    moveToTraversal();
                }
                return output;
            } else if (step instanceof Step.Waiting waiting) {
                Waits.await(waiting.until(), waiting.nanos(), this::interrupted);
            } else if (Thread.currentThread().isInterrupted()) {
                interrupted();
            } else if (!database.isStartingActors()) {
                break;
            }
        }
        CompletableFuture<Output> reply = next();
        Waits.await(reply, Step.Waiting.FOREVER, this::interrupted);
        return reply.join();
    }

    /** Asks the traversal for the next output. */
    @Override
    public CompletableFuture<Output> next() {
        CompletableFuture<Output> reply = new CompletableFuture<>();
        synchronized (this) {
            if (failure != null) {
                return CompletableFuture.failedFuture(failure);
            }
            demand = reply;
            if (traversal != null) {
                traversal.tell(Traversal.Command.PULL);
            }
        }
        if (!moved) {
            moveToTraversal();
        }
        return reply;
    }

    /** Safe on any thread. The first reason is the error that the caller gets. */
    @Override
    public synchronized void cancel(CodedException reason) {
        if (cancelReason == null) {
            cancelReason = reason;
            work.cancel();
            if (traversal != null) {
                traversal.tell(Traversal.Command.CANCELLED);
            }
        }
    }

    /** Tells a new traversal whether it was already asked for something. */
    synchronized boolean attach(ActorRef<Traversal.Command> actor) {
        traversal = actor;
        return demand != null || cancelReason != null;
    }

    /** Runs a slice for the traversal, and passes on any output or failure. Returns null if the work has ended. */
    @Nullable
    Step runSlice(long nanos) {
        try {
            Step step = advance(nanos);
            if (step instanceof Output output) {
                deliver(output, null);
                return output.isLast() ? null : output;
            }
            return step;
        } catch (CodedException e) {
            deliver(null, e);
            return null;
        }
    }

    synchronized boolean isClosed() {
        return closed;
    }

    /** Ends work that has lost its traversal, if it has not ended. A commit that has begun still reports its outcome. */
    synchronized void abandon(CodedException reason) {
        if (!closed) {
            traversal = null;
            cancel(reason);
            if (runSlice(0) instanceof Step.Waiting waiting) {
                Waits.then(waiting.until(), () -> abandon(reason));
            }
        }
    }

    private Step advance(long nanos) {
        Step step;
        try {
            step = work.advance(nanos);
        } catch (RuntimeException | Error thrown) {
            close();
            CodedException error = Failures.coded(thrown);
            CodedException reason = cancelReason;
            throw reason != null && error.code() == ErrorCode.CANCELLED ? reason : error;
        }
        if (step instanceof Output output && output.isLast()) {
            close();
        }
        return step;
    }

    private void deliver(@Nullable Output output, @Nullable CodedException error) {
        CompletableFuture<Output> reply;
        synchronized (this) {
            reply = demand;
            demand = null;
            failure = error;
            if (closed) {
                traversal = null;
            }
        }
        if (reply != null && error != null) {
            reply.completeExceptionally(error);
        } else if (reply != null) {
            reply.complete(output);
        }
    }

    private synchronized void moveToTraversal() {
        try {
            database.running().add(this);
        } catch (CodedException e) {
            close();
            throw e;
        }
        moved = true;
        work.graph().lease(new Leases.Run(work.snapshotForLease(), this));
    }

    private void interrupted() {
        cancel(Failures.interrupted());
    }

    private void close() {
        closed = true;
        if (moved) {
            database.running().remove(this);
        }
        work.close();
    }
}
