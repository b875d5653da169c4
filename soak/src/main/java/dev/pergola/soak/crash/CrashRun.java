package dev.pergola.soak.crash;

import dev.pergola.Pergola;
import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.child.SharedActors;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** A series of kills of one database, each child recovering from the last one's. */
final class CrashRun {
    /**
     * @param acknowledged the commits that the child acknowledged
     * @param unacknowledged those that it stored, but did not live to acknowledge
     */
    record Verified(Stage stage, Kill.Outcome outcome, long acknowledged, long unacknowledged) {}

    private CrashRun() {}

    /** Throws at the first fault, and then leaves the folder as it is. */
    static void run(ChildJvm jvm, Path folder, List<Stage> stages, long seed, Consumer<Verified> each)
            throws IOException, InterruptedException {
        Path database = createDatabase(folder);
        Ledger ledger = new Ledger();
        Random random = new Random(seed);
        for (Stage stage : stages) {
            try (Kill kill = new Kill(jvm, database, ledger.steps(), random)) {
                long before = ledger.commits();
                Kill.Outcome outcome = kill.at(stage);
                ledger.record(kill.lines());
                long unacknowledged = new Autopsy(database, ledger).perform();
                each.accept(new Verified(stage, outcome, ledger.commits() - before, unacknowledged));
            } catch (RuntimeException e) {
                throw new IllegalStateException("At " + stage.name() + ", in " + folder + ": " + e.getMessage(), e);
            }
        }
        DurableFiles.deleteTree(folder);
    }

    /** Has one child do every chore and record the classes that it loads, which halves the start of the others. */
    static ChildJvm withClassArchive(Path folder) throws IOException, InterruptedException {
        Path database = createDatabase(folder);
        ChildJvm jvm = ChildJvm.likeThisOne().withJarsIn(folder);
        Path archive = folder.resolve("classes.jsa");
        ChildJvm recording = jvm.with("-XX:ArchiveClassesAtExit=" + archive);
        List<Chore> chores = List.of(Chore.values());
        Process child = Kill.victim(recording, database, new long[Workload.WORKERS], chores)
                .start();
        try {
            boolean ended = child.inputReader().lines().anyMatch(("end " + Chore.CLOSE)::equals);
            Ledger.require(ended, "A child failed before any kill. Its errors are in " + folder + ".");
            child.getOutputStream().close();
            child.waitFor();
        } finally {
            child.destroyForcibly();
        }
        return jvm.with("-XX:SharedArchiveFile=" + archive);
    }

    private static Path createDatabase(Path folder) throws IOException {
        Path database = Files.createDirectories(folder).resolve("database");
        try (Pergola db = Pergola.open(database, SharedActors.SETTINGS)) {
            Workload.create(db);
        }
        return database;
    }
}
