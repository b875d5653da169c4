package dev.pergola.actors;

import dev.pergola.query.Plan;
import dev.pergola.query.QueryEngine;
import dev.pergola.query.QueryRun;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.ChangeCounts;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A query that changes nothing, on the snapshot that was newest when it began. */
final class Read implements Work {
    private final QueryEngine engine;
    private final OpenGraph graph;
    private final Request request;
    private final Snapshot snapshot;
    private final RowBuffer rows;
    private boolean leased;
    private @Nullable Plan plan;
    private volatile @Nullable QueryRun run;
    private volatile boolean cancelled;

    Read(QueryEngine engine, OpenGraph graph, Request request) {
        this.engine = engine;
        this.graph = graph;
        this.request = request;
        this.rows = new RowBuffer(request.delivery(), request.budget());
        this.snapshot = graph.store().acquire();
    }

    @Override
    public Step advance(long nanos) {
        if (plan == null) {
            plan = engine.plan(request.statement(), snapshot.reader());
            run = engine.start(plan, snapshot.reader(), request.parameters(), request.budget());
        }
        if (cancelled) {
            throw Failures.cancelled();
        }
        QueryRun running = Objects.requireNonNull(run);
        rows.fill(running, nanos);
        if (running.done()) {
            Outcome outcome = new Outcome(ChangeCounts.NONE, plan.warnings(), running.counters(), snapshot.sequence());
            return new Output(plan.columns(), rows.take(), outcome);
        } else if (rows.hasRowsToStream()) {
            running.awaitConsumer();
            return new Output(plan.columns(), rows.take(), null);
        }
        return Step.Unfinished.INSTANCE;
    }

    @Override
    public OpenGraph graph() {
        return graph;
    }

    @Override
    public Snapshot snapshotForLease() {
        leased = true;
        return snapshot;
    }

    @Override
    public void cancel() {
        cancelled = true;
        QueryRun running = run;
        if (running != null) {
            running.cancel();
        }
    }

    @Override
    public void close() {
        QueryRun running = run;
        if (running != null) {
            running.close();
        }
        rows.close();
        if (!leased) {
            snapshot.close();
        }
        graph.leave();
    }
}
