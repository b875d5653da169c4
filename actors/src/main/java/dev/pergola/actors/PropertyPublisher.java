package dev.pergola.actors;

import dev.pergola.actors.job.JobSteps;
import dev.pergola.query.QueryEngine;
import dev.pergola.query.algorithm.staged.Findings;
import dev.pergola.query.algorithm.staged.Fingerprints;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Counters;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.Transaction;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.VertexRecord;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sets properties on the vertices as they are now, so their other properties and labels stay as others have left them.
 * It passes over a vertex that is gone, or on which someone has changed one of these properties since it was collected.
 */
final class PropertyPublisher extends Publisher {
    private static final int VERTICES_PER_SLICE = 256;

    private final Database database;
    private final OpenGraph graph;
    private final Findings findings;
    private final List<String> names;
    private final String version;
    private final long batchBytes;

    /**
     * @param names a property for each of the findings' values, and then one for the version
     * @param batchBytes a batch ends early once its vertices, which are rewritten whole, weigh so much
     */
    PropertyPublisher(
            Database database,
            OpenGraph graph,
            Findings findings,
            List<String> names,
            String version,
            long batchBytes) {
        this.batchBytes = batchBytes;
        this.database = database;
        this.graph = graph;
        this.findings = findings;
        this.names = names;
        this.version = version;
    }

    static void refuseUnique(Schema schema, List<String> names) {
        for (IndexDefinition index : schema.indexes()) {
            for (String name : names) {
                if (index.unique()
                        && index.kind() == ElementKind.VERTEX
                        && index.properties().contains(schema.properties().find(name, false))) {
                    throw new CodedException(
                            ErrorCode.INVALID_ARGUMENT,
                            "The property " + name + " is in the unique index " + index.name()
                                    + ", so a job cannot publish to it. Choose another name, or publish to a table.");
                }
            }
        }
    }

    @Override
    Handled publish(int from, int until, JobSteps.Control control) {
        RequestId request = RequestId.of(version + "#" + from, List.of(names, (long) from, (long) until));
        Unit unit = Unit.of(new Batch(from, until), request, Budget.DEFAULT.withoutTimeout());
        Output done = complete(
                () -> {
                    // The job has entered the graph, so this cannot fail.
                    graph.enter();
                    Outputs write = new Execution(database, new Write(database, graph, unit));
                    return new Started(write.next(), () -> write.cancel(Failures.cancelled()));
                },
                control);
        long end = Objects.requireNonNull(done.outcome()).written().get(0);
        return new Handled((int) end, done.changes().verticesChanged());
    }

    private final class Batch implements Task {
        private final int from;
        private final int until;

        Batch(int from, int until) {
            this.from = from;
            this.until = until;
        }

        @Override
        public boolean writes() {
            return true;
        }

        @Override
        public TaskRun begin(QueryEngine engine, GraphReader reader, @Nullable Transaction transaction) {
            return new Updates(Objects.requireNonNull(transaction), reader.schema(), from, until);
        }
    }

    private final class Updates implements TaskRun {
        private final Transaction transaction;
        private final Fingerprints fingerprints;
        private final int[] properties;
        private final int until;
        private int next;
        private long bytes;

        Updates(Transaction transaction, Schema before, int from, int until) {
            this.transaction = transaction;
            this.fingerprints = new Fingerprints(before, names);
            this.next = from;
            this.until = until;
            Schema after = before.withProperties(names.stream()
                    .filter(name -> before.properties().find(name, false) == NameTable.UNKNOWN)
                    .toList());
            transaction.declareNames(after);
            this.properties = names.stream()
                    .mapToInt(name -> after.properties().find(name, false))
                    .toArray();
        }

        @Override
        public Step advance(long nanos) {
            for (int end = Math.min(until, next + VERTICES_PER_SLICE); next < end && bytes < batchBytes; next++) {
                VertexRecord current =
                        transaction.currentVertex(findings.graph().vertices().id(next));
                if (current != null
                        && fingerprints.of(current.properties()::get)
                                == findings.fingerprints().get(next)) {
                    bytes += current.properties().weight();
                    transaction.updateVertex(current.id(), current.labels(), withValues(current.properties()));
                }
            }
            if (next < until && bytes < batchBytes) {
                return Step.Unfinished.INSTANCE;
            }
            // The request's marker keeps where the batch ended, for a job that is killed before it has heard.
            return Output.of(new Outcome(ChangeCounts.NONE, List.of(), Counters.NONE, 0, false, List.of((long) next)));
        }

        private PropertyMap withValues(PropertyMap current) {
            PropertyMap changed = current.with(properties[properties.length - 1], version);
            for (int i = 0; i < properties.length - 1; i++) {
                changed = changed.with(properties[i], findings.values().get(i).get(next));
            }
            return changed;
        }
    }
}
