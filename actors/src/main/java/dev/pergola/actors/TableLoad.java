package dev.pergola.actors;

import dev.pergola.query.bulk.HeldTables;
import dev.pergola.query.bulk.RowImport;
import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.folder.Generation;
import dev.pergola.storage.graph.Proposal;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.graph.Transaction;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Holds the turn to write the tables while an import or a rewrite runs on its caller's thread. Other writes wait. */
public final class TableLoad implements HeldTables {
    private final Database database;
    private final OpenGraph keyspace;
    private final @Nullable Ticket turn;
    private final Snapshot snapshot;
    private final Transaction transaction;
    private final Path scratch;
    private final BooleanSupplier cancelled;

    private TableLoad(
            Database database,
            OpenGraph keyspace,
            @Nullable Ticket turn,
            Snapshot snapshot,
            Transaction transaction,
            BooleanSupplier cancelled) {
        this.database = database;
        this.keyspace = keyspace;
        this.turn = turn;
        this.snapshot = snapshot;
        this.transaction = transaction;
        this.scratch = database.folder().newScratchFolder();
        this.cancelled = cancelled;
    }

    /** An interrupt cancels the import, as does closing the database. */
    public static ImportSummary importFile(Database database, ImportRequest request, ImportProgress progress) {
        return hold(
                database,
                !request.dryRun(),
                Thread.currentThread()::isInterrupted,
                tables -> new RowImport(request, tables, progress).run());
    }

    /** Work that does not write takes no turn, and creates no keyspace. */
    static <T> T hold(Database database, boolean writes, BooleanSupplier cancelled, Function<HeldTables, T> work) {
        Graphs graphs = database.graphs();
        graphs.beginTableLoad(writes);
        OpenGraph keyspace = null;
        Ticket turn = null;
        try {
            keyspace = graphs.enter(GraphName.TABLES);
            if (writes) {
                turn = keyspace.writer().takeTurn();
                turn.awaitOrThrow();
            }
            try (Snapshot snapshot = keyspace.store().acquire();
                    Transaction transaction = keyspace.store().begin()) {
                return new TableLoad(database, keyspace, turn, snapshot, transaction, cancelled).run(work);
            }
        } finally {
            if (keyspace != null) {
                if (turn != null) {
                    keyspace.writer().giveBack(turn);
                }
                keyspace.leave();
            }
            graphs.endImport(DatabaseFolder.TABLES);
        }
    }

    @Override
    public Snapshot snapshot() {
        return snapshot;
    }

    @Override
    public Transaction transaction() {
        return transaction;
    }

    @Override
    public Path scratch() {
        return scratch;
    }

    @Override
    public boolean isCancelled() {
        return database.isClosed() || cancelled.getAsBoolean();
    }

    @Override
    public void commit() {
        Proposal proposal = transaction.propose();
        if (proposal != null) {
            keyspace.writer().commit(proposal, turn).awaitOrThrow();
        }
    }

    @Override
    public void replace(Consumer<Generation> filler) {
        try {
            GraphLoad.publish(database, DatabaseFolder.TABLES, draft -> {
                filler.accept(draft);
                return draft;
            });
        } catch (CodedException e) {
            if (e.code() == ErrorCode.COMMIT_OUTCOME_UNKNOWN) {
                // The next open may find the new generation, which would lose whatever the old one still took.
                keyspace.writer().close(Failures.closed());
            }
            throw e;
        }
    }

    private <T> T run(Function<HeldTables, T> work) {
        try (Closeable cleanUp = () -> DurableFiles.deleteTree(scratch)) {
            return work.apply(this);
        } catch (IOException e) {
            throw DiskErrors.failed("delete", scratch, e);
        } catch (CodedException e) {
            throw e.code() == ErrorCode.CANCELLED && database.isClosed() ? Failures.closed() : e;
        }
    }
}
