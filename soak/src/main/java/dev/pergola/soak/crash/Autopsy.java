package dev.pergola.soak.crash;

import static dev.pergola.soak.crash.Ledger.require;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.Result;
import dev.pergola.Row;
import dev.pergola.operations.DatabaseCheck;
import dev.pergola.soak.child.SharedActors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/**
 * Compares what a killed child left with its ledger, and throws at the first difference. It opens a copy of the
 * database, so that the next child has the same crash to recover from.
 */
final class Autopsy {
    private static final Duration TIME_FOR_JOBS = Duration.ofMinutes(2);

    private final Path database;
    private final Ledger ledger;

    Autopsy(Path database, Ledger ledger) {
        this.database = database;
        this.ledger = ledger;
    }

    /** Returns how many commits were stored without having been acknowledged. */
    long perform() throws IOException, InterruptedException {
        long[] acknowledged = ledger.steps();
        examineBackups();
        Path copy = database.resolveSibling("copy");
        PathUtils.copyDirectory(database, copy);
        try (Pergola db = open(copy)) {
            long[] found = examine(db, acknowledged);
            requireNewNumbers(db);
            ledger.settle(found, hasIndex(db));
            for (int worker = 0; worker < found.length; worker++) {
                requireReplays(db, worker, found[worker]);
            }
        }
        DurableFiles.deleteTree(copy);
        return Arrays.stream(ledger.steps()).sum() - Arrays.stream(acknowledged).sum();
    }

    /** A backup and a restored database are whole, or not there at all. */
    private void examineBackups() throws IOException, InterruptedException {
        Path backup = Chore.backupOf(database);
        Path restored = Chore.restoredFrom(database);
        require(Files.exists(backup) || !ledger.hasEnded(Chore.BACKUP), "An acknowledged backup is missing.");
        require(Files.exists(restored) || !ledger.hasEnded(Chore.RESTORE), "An acknowledged restore is missing.");
        if (!Files.exists(backup)) {
            return;
        }
        if (!Files.exists(restored)) {
            Chore.restore(backup, restored);
        }
        try (Pergola db = open(restored)) {
            examine(db, ledger.stepsAtBackup());
        }
        DurableFiles.deleteTree(backup);
        DurableFiles.deleteTree(restored);
    }

    /** Each worker may have taken one step that it did not live to acknowledge. */
    private long[] examine(Pergola db, long[] least) throws InterruptedException {
        long[] found =
                db.execute("MATCH (w:Worker) RETURN w.steps ORDER BY w.key", Map.of(), Workload.MAIN).rows().stream()
                        .mapToLong(row -> row.getLong(0))
                        .toArray();
        long[] acknowledged = ledger.steps();
        for (int worker = 0; worker < least.length; worker++) {
            require(
                    found.length == least.length
                            && found[worker] >= least[worker]
                            && found[worker] <= acknowledged[worker] + 1,
                    "Steps " + Arrays.toString(least) + " were acknowledged, and " + Arrays.toString(found)
                            + " are stored.");
        }
        List<String> stored = Contents.stored(db);
        List<String> expected = Contents.after(found);
        if (!stored.equals(expected)) {
            throw new IllegalStateException("After steps " + Arrays.toString(found) + ", these are missing: "
                    + without(expected, stored) + ", and these should not be there: " + without(stored, expected));
        }
        awaitJobs(db);
        DatabaseCheck check = db.operations().check();
        require(check.isClean() && check.graphs().size() == 2, "The check found " + check);
        return found;
    }

    private static void awaitJobs(Pergola db) throws InterruptedException {
        long deadline = System.nanoTime() + TIME_FOR_JOBS.toNanos();
        while (!db.operations().unfinishedJobs().isEmpty()) {
            require(System.nanoTime() - deadline < 0, "An unfinished job did not resume by itself.");
            Thread.sleep(5);
        }
    }

    private void requireNewNumbers(Pergola db) {
        Result made = db.execute(
                "INSERT (v:Probe)-[e:PROBES]->(v) RETURN element_id(v), element_id(e)", Map.of(), Workload.MAIN);
        Row ids = made.single();
        require(ids.getLong(0) > ledger.greatest(Ledger.Mark.VERTEX), "A vertex ID was given out again.");
        require(ids.getLong(1) > ledger.greatest(Ledger.Mark.EDGE), "An edge ID was given out again.");
        require(made.summary().sequence() > ledger.greatest(Ledger.Mark.SEQUENCE), "The commit numbers went back.");
    }

    /** The last stored step with a request ID is known again, and the first that is not stored is new. */
    private static void requireReplays(Pergola db, int worker, long steps) {
        for (long step = Math.max(0, steps - 2); step <= steps; step++) {
            if (Workload.hasRequestId(step)) {
                boolean replayed = Workload.take(db, worker, step).summary().replayed();
                require(
                        replayed == step < steps,
                        "Step " + step + " of " + steps + " gave replayed = " + replayed + ".");
            }
        }
    }

    private static boolean hasIndex(Pergola db) {
        try {
            db.execute("DROP INDEX " + Chore.INDEX, Map.of(), Workload.MAIN);
            return true;
        } catch (PergolaException e) {
            if (e.errorCode() != ErrorCode.INDEX_NOT_FOUND) {
                throw e;
            }
            return false;
        }
    }

    private static Pergola open(Path folder) {
        return Pergola.open(folder, SharedActors.SETTINGS.withCreateIfMissing(false));
    }

    private static List<String> without(List<String> lines, List<String> others) {
        return lines.stream().filter(line -> !others.contains(line)).limit(10).toList();
    }
}
