package dev.pergola.actors;

import dev.pergola.query.Plan;
import dev.pergola.query.QueryEngine;
import dev.pergola.query.QueryRun;
import dev.pergola.query.RowBatch;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.MemoryPool;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.procedure.GraphListings;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.Transaction;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.value.Values;
import dev.pergola.write.Mutation;
import dev.pergola.write.Ref;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Applies a batch's mutations in order, each as the statement that it stands for. */
final class BatchRun implements TaskRun, TypedWrite.References {
    /** A batch as a task. */
    record Wanted(List<Mutation> mutations, boolean returnsElements, Budget budget) implements Task {
        @Override
        public boolean writes() {
            return true;
        }

        @Override
        public TaskRun begin(QueryEngine engine, GraphReader graph, @Nullable Transaction transaction) {
            return new BatchRun(this, engine, Objects.requireNonNull(transaction), graph);
        }
    }

    private static final int WORK_PER_MUTATION = 32;

    private final Wanted batch;
    private final QueryEngine engine;
    private final Transaction transaction;
    private final Meter meter;
    private final LongArrayList written = new LongArrayList();
    private final List<List<?>> elements = new ArrayList<>();
    private int position;

    /** A reader costs the indexing of the changes so far, so it is renewed only for a search or after new names. */
    private GraphReader graph;

    private boolean namesAdded;

    /** The current mutation's statement while it runs. */
    private volatile @Nullable QueryRun statement;

    /** The current mutation's element, or 0 until that is known. */
    private long element;

    private BatchRun(Wanted batch, QueryEngine engine, Transaction transaction, GraphReader graph) {
        this.batch = batch;
        this.engine = engine;
        this.transaction = transaction;
        this.graph = graph;
        this.meter = new Meter(batch.budget(), MemoryPool.PROCESS);
    }

    @Override
    public Step advance(long nanos) {
        meter.beginSlice(nanos);
        List<Mutation> mutations = batch.mutations();
        while (position < mutations.size()) {
            if (!advance(mutations.get(position), nanos) || meter.sliceOver()) {
                return Step.Unfinished.INSTANCE;
            }
        }
        Outcome outcome = new Outcome(ChangeCounts.NONE, List.of(), meter.counters(), 0, false, written);
        return batch.returnsElements() ? Output.of(List.of("element"), elements, outcome) : Output.of(outcome);
    }

    @Override
    public void cancel() {
        meter.cancel();
        QueryRun running = statement;
        if (running != null) {
            running.cancel();
        }
    }

    @Override
    public void close() {
        QueryRun running = statement;
        if (running != null) {
            running.close();
        }
        meter.close();
    }

    /** Returns whether the mutation is done. */
    private boolean advance(Mutation mutation, long nanos) {
        try {
            if (!run(mutation, nanos)) {
                return false;
            }
            note(transaction.current(mutation.kind(), element));
        } catch (CodedException e) {
            // A duplicate key is found by whichever mutation reads next, so its place is not known.
            if (batch.mutations().size() == 1 || e.code() == ErrorCode.UNIQUE_VIOLATION) {
                throw e;
            }
            String place =
                    "Write " + (position + 1) + " of " + batch.mutations().size() + " in the batch failed. ";
            throw new CodedException(e.code(), place + e.getMessage(), e);
        }
        position++;
        return true;
    }

    /** Returns whether the mutation's statement is over. */
    private boolean run(Mutation mutation, long nanos) {
        QueryRun running = statement;
        if (running == null) {
            running = start(new TypedWrite(mutation, this));
            statement = running;
        }
        RowBatch rows = running.advance(nanos);
        for (int row = 0; row < rows.size(); row++) {
            if (element != 0) {
                throw TypedWrite.invalid(
                        "The key of an upsert fits more than one element. Use a key that tells them apart.");
            }
            element = (Long) Objects.requireNonNull(rows.get(row, 0));
        }
        if (running.done()) {
            statement = null;
            // So that slow statements, too, end the slice.
            meter.work(running.counters().elapsedNanos() / 100);
        }
        return running.done();
    }

    private QueryRun start(TypedWrite write) {
        if (namesAdded || write.shape.searches()) {
            graph = transaction.reader();
        }
        Plan plan = engine.plan(engine.compile(write.shape, WriteShape::statement), graph);
        namesAdded = plan.addsNames();
        element = write.element;
        return engine.start(plan, graph, transaction, write.parameters, batch.budget());
    }

    /** Takes null for an element that has been deleted. */
    private void note(@Nullable ElementRecord record) {
        written.add(element);
        written.add(record == null ? 0 : record.version());
        meter.work(WORK_PER_MUTATION);
        if (batch.returnsElements()) {
            Schema schema = (namesAdded ? transaction.reader() : graph).schema();
            Object named = record instanceof EdgeRecord edge
                    ? schema.named(edge)
                    : record instanceof VertexRecord vertex ? schema.named(vertex) : null;
            meter.reserve(Values.weigh(named));
            elements.add(Collections.singletonList(named));
        }
    }

    /** Without an expected version the vertex is not read, so that a change to its properties is no conflict. */
    @Override
    public long endPoint(Ref ref) {
        return expectedVersion(ref) != null ? element(ElementKind.VERTEX, ref).id() : idOf(ElementKind.VERTEX, ref);
    }

    /** Of two updates that expect one version only one may commit, even if it leaves the values as they are. */
    @Override
    public ElementRecord toUpdate(ElementKind kind, Ref ref) {
        ElementRecord record = element(kind, ref);
        if (expectedVersion(ref) != null && record instanceof EdgeRecord edge) {
            transaction.updateEdge(edge.ref(), edge.properties());
        } else if (expectedVersion(ref) != null) {
            transaction.updateVertex(record.id(), record.labels(), record.properties());
        }
        return record;
    }

    @Override
    public ElementRecord element(ElementKind kind, Ref ref) {
        long id = idOf(kind, ref);
        ElementRecord record = transaction.current(kind, id);
        if (record == null) {
            throw new CodedException(
                    kind == ElementKind.VERTEX ? ErrorCode.VERTEX_NOT_FOUND : ErrorCode.EDGE_NOT_FOUND,
                    "There is no " + GraphListings.wordFor(kind) + " with the ID " + id
                            + "; it may have been deleted.");
        }
        Long expected = expectedVersion(ref);
        if (expected != null && expected != record.version()) {
            throw new CodedException(
                    ErrorCode.VERSION_CONFLICT,
                    "The " + GraphListings.wordFor(kind) + " " + id + " is at version " + record.version() + ", not "
                            + expected + ", so nothing was written. Read it again.");
        }
        return record;
    }

    private static @Nullable Long expectedVersion(Ref ref) {
        return ref instanceof Ref.Stored stored ? stored.expectedVersion() : null;
    }

    private long idOf(ElementKind kind, Ref ref) {
        if (ref instanceof Ref.Stored stored) {
            return stored.id();
        }
        int earlier = ((Ref.Earlier) ref).position();
        if (batch.mutations().get(earlier).kind() != kind) {
            throw TypedWrite.invalid("It refers to write " + (earlier + 1) + ", whose element is no "
                    + GraphListings.wordFor(kind) + ".");
        }
        return written.getLong(2 * earlier);
    }
}
