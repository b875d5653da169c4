package dev.pergola.actors;

import dev.pergola.operations.DatabaseCheck;
import dev.pergola.operations.Progress;
import dev.pergola.query.define.TableCheck;
import dev.pergola.query.search.SearchCheck;
import dev.pergola.query.search.SearchIndexes;
import dev.pergola.storage.check.CheckReport;
import dev.pergola.storage.check.Damage;
import dev.pergola.storage.check.DamageLog;
import dev.pergola.storage.check.GraphCheck;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.IndexDefinition;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A check of a database's files and invariants, on its caller's thread. */
public final class Inspection {
    private static final int KEYS_BETWEEN_REPORTS = 1 << 14;

    private final Database database;
    private final Progress progress;

    public Inspection(Database database, Progress progress) {
        this.database = database;
        this.progress = progress;
    }

    public DatabaseCheck check(@Nullable String graph) {
        Map<String, CheckReport> reports = new LinkedHashMap<>();
        database.folder().system().verifyFiles();
        ChosenGraphs.forEach(database, graph, name -> reports.put(name, report(name)));
        return new DatabaseCheck(Collections.unmodifiableMap(reports));
    }

    private CheckReport report(String name) {
        try {
            progress.advanced("reading the files of " + name, Progress.UNKNOWN);
            return ChosenGraphs.use(database, name, graph -> {
                graph.store().keyspace().verifyFiles();
                try (Snapshot snapshot = graph.store().acquire()) {
                    CheckReport keys = GraphCheck.run(snapshot.view(), pace(name, KeyEstimate.of(snapshot.header())));
                    return keys.isClean() ? checkContent(keys, snapshot, graph.holdsTables()) : keys;
                }
            });
        } catch (CodedException e) {
            if (e.code() != ErrorCode.CORRUPT_STORE) {
                throw e;
            }
            CheckReport.Finding finding = new CheckReport.Finding(Damage.UNREADABLE, String.valueOf(e.getMessage()));
            return new CheckReport(0, 0, Map.of(Damage.UNREADABLE, 1L), List.of(finding));
        }
    }

    private CheckReport checkContent(CheckReport keys, Snapshot snapshot, boolean ofTables) {
        DamageLog log = new DamageLog();
        if (ofTables) {
            TableCheck.run(snapshot.reader(), log::add, Thread.currentThread()::isInterrupted);
        }
        for (IndexDefinition index : SearchIndexes.ready(snapshot.reader())) {
            progress.advanced("checking the index " + index.name(), Progress.UNKNOWN);
            String fault = new SearchCheck(index, snapshot.reader(), Inspection::stopIfInterrupted).fault();
            if (fault != null) {
                log.add(Damage.WRONG_SEARCH_INDEX, fault);
            }
        }
        GraphHeader header = snapshot.header();
        // Rows that a dropped table has left do not count.
        long rows = header.schema().catalog().tables().stream()
                .mapToLong(table -> header.vertices().withLabel(table.label()))
                .sum();
        return log.report(ofTables ? rows : keys.vertices(), keys.edges());
    }

    private static void stopIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CodedException(ErrorCode.CANCELLED, "The check was cancelled.");
        }
    }

    /** The check asks once for each key whether it is cancelled. */
    private BooleanSupplier pace(String name, long expectedKeys) {
        Thread caller = Thread.currentThread();
        long[] keys = {0};
        return () -> {
            if (keys[0]++ % KEYS_BETWEEN_REPORTS == 0) {
                progress.advanced("checking " + name, KeyEstimate.fraction(keys[0], expectedKeys));
            }
            return caller.isInterrupted();
        };
    }
}
