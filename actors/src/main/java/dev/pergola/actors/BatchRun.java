package dev.pergola.actors;

import dev.pergola.query.QueryEngine;
import dev.pergola.query.QueryRun;
import dev.pergola.query.RowBatch;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.MemoryPool;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.procedure.GraphListings;
import dev.pergola.read.Edges;
import dev.pergola.read.Read;
import dev.pergola.read.Where;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.Transaction;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.StorableValues;
import dev.pergola.storage.value.Values;
import dev.pergola.write.Mutation;
import dev.pergola.write.Ref;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Applies a batch's mutations in order. What an upsert or a detach has to find, it finds with a typed read. */
final class BatchRun implements TaskRun {
    /** A batch as a task. */
    record Wanted(List<Mutation> mutations, boolean returnsElements, Budget budget) implements Task {
        @Override
        public boolean writes() {
            return true;
        }

        @Override
        public TaskRun begin(QueryEngine engine, GraphReader graph, @Nullable Transaction transaction) {
            return new BatchRun(this, engine, Objects.requireNonNull(transaction), graph.schema());
        }
    }

    private static final int WORK_PER_MUTATION = 32;

    private final Wanted batch;
    private final QueryEngine engine;
    private final Transaction transaction;
    private final NamedEdits edits;
    private final Meter meter;
    private final LongArrayList written = new LongArrayList();
    private final List<List<?>> elements = new ArrayList<>();
    private int position;

    /** The current mutation's read while it runs, and the element that it has found. */
    private volatile @Nullable QueryRun search;

    private @Nullable ElementRecord found;

    private BatchRun(Wanted batch, QueryEngine engine, Transaction transaction, Schema schema) {
        this.batch = batch;
        this.engine = engine;
        this.transaction = transaction;
        this.edits = new NamedEdits(transaction, schema);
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
        QueryRun running = search;
        if (running != null) {
            running.cancel();
        }
    }

    @Override
    public void close() {
        QueryRun running = search;
        if (running != null) {
            running.close();
        }
        meter.close();
    }

    /** Returns whether the mutation is done. */
    private boolean advance(Mutation mutation, long nanos) {
        try {
            if (!searchFor(mutation, nanos)) {
                return false;
            }
            apply(mutation);
        } catch (CodedException e) {
            // A duplicate key is found by whichever mutation reads next, so its place is not known.
            if (batch.mutations().size() == 1 || e.code() == ErrorCode.UNIQUE_VIOLATION) {
                throw e;
            }
            String place =
                    "Write " + (position + 1) + " of " + batch.mutations().size() + " in the batch failed. ";
            throw new CodedException(e.code(), place + e.getMessage(), e);
        }
        found = null;
        position++;
        return true;
    }

    /** Returns whether the mutation's read, if it has one, is over. */
    private boolean searchFor(Mutation mutation, long nanos) {
        QueryRun running = search;
        if (running == null) {
            Read<?> read = readFor(mutation);
            if (read == null) {
                return true;
            }
            GraphReader graph = transaction.reader();
            running = Request.of(read, engine, batch.budget(), Delivery.STREAM)
                    .begin(engine, graph, transaction)
                    .run();
            search = running;
        }
        RowBatch rows = running.advance(nanos);
        for (int row = 0; row < rows.size(); row++) {
            take(mutation, Objects.requireNonNull(rows.get(row, 0)));
        }
        if (running.done()) {
            search = null;
            // So that slow searches, too, end the slice.
            meter.work(running.counters().elapsedNanos() / 100);
        }
        return running.done();
    }

    private @Nullable Read<?> readFor(Mutation mutation) {
        if (mutation instanceof Mutation.PutVertex put && put.key() != null) {
            if (put.key().isEmpty()) {
                throw invalid("An upsert of a vertex needs a key of one property or more.");
            }
            edits.expectKey(ElementKind.VERTEX, put.key());
            return Read.vertices(put.labels().get(0))
                    .where(keyed(put.key(), put.properties()))
                    .asIds();
        } else if (mutation instanceof Mutation.PutEdge put && put.key() != null) {
            edits.expectKey(ElementKind.EDGE, put.key());
            Edges edges = Edges.out(put.label()).where(keyed(put.key(), put.properties()));
            return Read.edgesBetween(endPoint(put.source()), endPoint(put.target()), edges);
        } else if (mutation instanceof Mutation.Delete delete && delete.detach()) {
            return Read.expand(current(ElementKind.VERTEX, delete.element()).id(), Edges.both())
                    .asEdges();
        }
        return null;
    }

    private void take(Mutation mutation, Object result) {
        if (mutation instanceof Mutation.Delete) {
            transaction.deleteEdge(edits.refOf((Edge) result));
        } else if (found != null) {
            throw invalid("The key of an upsert fits more than one element. Use a key that tells them apart.");
        } else {
            found = result instanceof Edge edge
                    ? transaction.currentEdge(edits.refOf(edge))
                    : transaction.currentVertex((Long) result);
        }
    }

    private void apply(Mutation mutation) {
        ElementRecord element;
        if (mutation instanceof Mutation.Delete delete) {
            ElementRecord gone = current(delete.kind(), delete.element());
            edits.delete(gone);
            note(gone.id(), null);
            return;
        } else if (mutation instanceof Mutation.Update update) {
            element = edits.update(current(update.kind(), update.element()), update.patch());
        } else if (mutation instanceof Mutation.PutVertex put) {
            element = found != null
                    ? edits.updateIfDifferent(found, put.properties())
                    : edits.createVertex(put.labels(), withKey(put.properties(), put.key()));
        } else {
            Mutation.PutEdge put = (Mutation.PutEdge) mutation;
            element = found != null
                    ? edits.updateIfDifferent(found, put.properties())
                    : edits.createEdge(
                            endPoint(put.source()),
                            put.label(),
                            endPoint(put.target()),
                            withKey(put.properties(), put.key()));
        }
        note(element.id(), element);
    }

    private void note(long id, @Nullable ElementRecord element) {
        written.add(id);
        written.add(element == null ? 0 : element.version());
        meter.work(
                WORK_PER_MUTATION + (element == null ? 0 : element.properties().weight() / 64));
        if (batch.returnsElements()) {
            Object named = element == null ? null : edits.named(element);
            meter.reserve(Values.weigh(named));
            elements.add(Collections.singletonList(named));
        }
    }

    /** Without an expected version the vertex is not read, so that a change to its properties is no conflict. */
    private long endPoint(Ref ref) {
        boolean versioned = ref instanceof Ref.Stored stored && stored.expectedVersion() != null;
        return versioned ? current(ElementKind.VERTEX, ref).id() : idOf(ElementKind.VERTEX, ref);
    }

    private ElementRecord current(ElementKind kind, Ref ref) {
        ElementRecord element = edits.current(kind, idOf(kind, ref));
        Long expected = ref instanceof Ref.Stored stored ? stored.expectedVersion() : null;
        if (expected != null && expected != element.version()) {
            throw new CodedException(
                    ErrorCode.VERSION_CONFLICT,
                    "The " + GraphListings.wordFor(kind) + " " + element.id() + " is at version " + element.version()
                            + ", not " + expected + ", so nothing was written. Read it again.");
        }
        return element;
    }

    private long idOf(ElementKind kind, Ref ref) {
        if (ref instanceof Ref.Stored stored) {
            return stored.id();
        }
        int earlier = ((Ref.Earlier) ref).position();
        if (batch.mutations().get(earlier).kind() != kind) {
            throw invalid("It refers to write " + (earlier + 1) + ", whose element is no " + GraphListings.wordFor(kind)
                    + ".");
        }
        return written.getLong(2 * earlier);
    }

    private static Where keyed(Map<String, @Nullable Object> key, Map<String, @Nullable Object> properties) {
        key.forEach((name, value) -> {
            if (value == null) {
                throw invalid("The key " + name + " of an upsert is null, which equals nothing. Give it a value.");
            } else if (properties.containsKey(name)
                    && !Values.same(StorableValues.normalize(value), StorableValues.normalize(properties.get(name)))) {
                throw invalid("An upsert gives " + name + " one value in its key and another in its properties.");
            }
        });
        return Where.matching(key);
    }

    private static Map<String, @Nullable Object> withKey(
            Map<String, @Nullable Object> properties, @Nullable Map<String, @Nullable Object> key) {
        if (key == null) {
            return properties;
        }
        Map<String, @Nullable Object> all = new LinkedHashMap<>(key);
        all.putAll(properties);
        return all;
    }

    private static CodedException invalid(String problem) {
        return new CodedException(ErrorCode.INVALID_ARGUMENT, problem);
    }
}
