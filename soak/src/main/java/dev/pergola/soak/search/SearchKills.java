package dev.pergola.soak.search;

import dev.pergola.Pergola;
import dev.pergola.operations.DatabaseCheck;
import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.child.SharedActors;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;

/** Kills a {@link SearchVictim} again and again on one database, and compares its searches with what was acknowledged. */
final class SearchKills {
    private final Path folder;
    private final Path errors;
    private final Random random;
    private final long[] acknowledged = new long[Revisions.DOCUMENTS];
    private long commits;

    SearchKills(Path work, long seed) {
        this.folder = work.resolve("db");
        this.errors = work.resolve("errors");
        this.random = new Random(seed);
        Arrays.fill(acknowledged, -1);
        try (Pergola db = Pergola.open(folder, SharedActors.SETTINGS)) {
            Revisions.declare(db);
        }
    }

    long commits() {
        return commits;
    }

    /** Kills a child with SIGKILL, soon after one of so many acknowledgements. */
    void kill(int mostCommits) throws IOException, InterruptedException {
        Process child = ChildJvm.likeThisOne()
                .command(SearchVictim.class, errors, folder.toString(), String.valueOf(random.nextInt()))
                .start();
        try (BufferedReader lines = child.inputReader()) {
            int left = 1 + random.nextInt(mostCommits);
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String[] words = line.split(" ", -1);
                acknowledged[Integer.parseInt(words[0])] = Long.parseLong(words[1]);
                commits++;
                if (--left == 0) {
                    Thread.sleep(random.nextInt(50));
                    ChildJvm.kill(child);
                }
            }
            if (left > 0 || child.waitFor() == 1) {
                throw new IllegalStateException("The child failed: " + Files.readString(errors));
            }
        } finally {
            child.destroyForcibly().waitFor();
        }
    }

    /** Opens the database, and throws unless every search and the check are right. */
    void verify() {
        try (Pergola db = Pergola.open(folder, SharedActors.SETTINGS)) {
            long[] revisions = Revisions.current(db);
            Revisions.verifyAll(db, revisions);
            for (int id = 0; id < revisions.length; id++) {
                if (revisions[id] < acknowledged[id]) {
                    throw new IllegalStateException(
                            "Revision " + acknowledged[id] + " of document " + id + " is lost.");
                }
                Revisions.verify(db, id, revisions[id]);
            }
            DatabaseCheck check = db.operations().check();
            if (!check.isClean()) {
                throw new IllegalStateException("The check found " + check);
            }
        }
    }
}
