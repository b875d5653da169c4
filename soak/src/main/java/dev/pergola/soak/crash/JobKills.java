package dev.pergola.soak.crash;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.Pergola;
import dev.pergola.Rows;
import dev.pergola.operations.AlgorithmJob;
import dev.pergola.operations.JobStatus;
import dev.pergola.query.format.Json;
import dev.pergola.query.format.JsonValueWriter;
import dev.pergola.soak.bench.PergolaContender;
import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.child.SharedActors;
import dev.pergola.soak.data.SocialGraph;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32C;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs one algorithm job in child processes that are killed, each time on a fresh copy of one graph, and requires what
 * it publishes to be what an unbroken job with ample memory does.
 */
final class JobKills {
    /** Where a child is held before it is killed. */
    enum Boundary {
        /** The step's work is on disk, and its checkpoint is not in the journal. */
        BEFORE_JOURNAL(Breakpoint.at(".JobActor", "reach")),
        /** The checkpoint is in the journal, and the next step has not begun. */
        AFTER_JOURNAL(Breakpoint.at(".JobRun", "step"));

        @SuppressWarnings("ImmutableEnumChecker") // A record of text and numbers.
        private final Breakpoint breakpoint;

        Boundary(Breakpoint breakpoint) {
            this.breakpoint = breakpoint;
        }
    }

    private static final long AMPLE_MEMORY = 1L << 30;

    private final Path original;
    private final Path folder;
    private final Path errors;
    private final AlgorithmJob job;
    private final long vertices;
    private final long expected;
    private @Nullable Process child;

    JobKills(Path work, SocialGraph graph, AlgorithmJob job) throws IOException {
        this.original = work.resolve("original");
        this.folder = work.resolve("db");
        this.errors = work.resolve("errors");
        this.job = job;
        this.vertices = graph.vertices();
        graph.writeOnce(work);
        new PergolaContender().load(graph, work, original);
        copyOriginal();
        this.expected = finishAndRead(job.withMaxMemoryBytes(AMPLE_MEMORY), true);
    }

    /** Kills the job once at each of its checkpoints, and returns the number of kills. */
    long atEvery(Boundary boundary) throws IOException, InterruptedException {
        copyOriginal();
        finishAndRead(job, true);
        long checkpoints;
        try (Pergola db = Pergola.open(folder, SharedActors.SETTINGS)) {
            checkpoints = db.jobs().status(job.operationId()).checkpoints();
        }
        copyOriginal();
        // Deleting the workspace is one more step, which ends in an event too.
        long kills = boundary == Boundary.BEFORE_JOURNAL ? checkpoints + 1 : checkpoints;
        for (long kill = 0; kill < kills; kill++) {
            try {
                // A child first takes the step at which the one before was killed.
                Debugger.attach(option -> start(ChildJvm.likeThisOne().with(option)))
                        .runTo(boundary.breakpoint, kill == 0 && boundary == Boundary.BEFORE_JOURNAL ? 1 : 2);
            } finally {
                kill();
            }
        }
        requireSameResult();
        return kills;
    }

    /** Kills each child within some time of its job's start, until the job is done, and returns the number of kills. */
    long atRandom(Random random, int longestMillis, int mostKills) throws IOException, InterruptedException {
        copyOriginal();
        int kills = 0;
        for (boolean done = false; !done && kills < mostKills; kills += done ? 0 : 1) {
            try {
                Process started = start(ChildJvm.likeThisOne());
                Ledger.require("started".equals(started.inputReader().readLine()), "The child failed. See " + errors);
                // Ever longer, so that the longest step can end on a machine of any speed.
                done = started.waitFor(1 + random.nextInt(longestMillis * (1 + kills)), TimeUnit.MILLISECONDS);
                Ledger.require(!done || started.exitValue() == 0, "The child failed. See " + errors);
            } finally {
                kill();
            }
        }
        requireSameResult();
        return kills;
    }

    /** Runs the job unbroken in a child that measures its heap, and returns what that prints. */
    List<String> measure(String heap) throws IOException, InterruptedException {
        copyOriginal();
        try {
            Process started = start(
                    ChildJvm.likeThisOne()
                            .with("-XX:TieredStopAtLevel=4")
                            .with("-XX:MarkSweepAlwaysCompactCount=1")
                            .with("-Xmx" + heap),
                    "measure");
            List<String> lines = started.inputReader().lines().toList();
            Ledger.require(started.waitFor() == 0, "The child failed. See " + errors);
            requireSameResult();
            return lines;
        } finally {
            kill();
        }
    }

    private Process start(ChildJvm jvm, String... more) throws IOException {
        String request = new String(Json.bytes(json -> JsonValueWriter.PLAIN.write(json, job.toMap())), UTF_8);
        ProcessBuilder command = jvm.command(JobVictim.class, errors, folder.toString(), request);
        command.command().addAll(List.of(more));
        child = command.start();
        return Objects.requireNonNull(child);
    }

    private void kill() {
        if (child != null) {
            child.destroyForcibly().onExit().join();
        }
    }

    private void requireSameResult() throws IOException {
        Ledger.require(
                finishAndRead(job, false) == expected,
                "The result differs from that of an unbroken job. See " + folder);
    }

    /** A checksum of the published rows, or of the vertices with their versions, which count how often each was written. */
    private long finishAndRead(AlgorithmJob request, boolean starts) throws IOException {
        CRC32C checksum = new CRC32C();
        long count = 0;
        try (Pergola db = Pergola.open(folder, SharedActors.SETTINGS)) {
            if (starts) {
                db.jobs().start(request);
            }
            JobStatus status = db.jobs().await(job.operationId());
            Ledger.require(status.isComplete(), "The job did not go on by itself.");
            Ledger.require(
                    Objects.equals(status.result().get("published"), vertices),
                    "The job has miscounted its " + vertices + " vertices: " + status.result());
            String query =
                    job.table() == null ? "MATCH (v) RETURN v" : "SELECT * FROM " + job.table() + " ORDER BY vertex_id";
            try (Rows rows = db.query(query)) {
                for (; rows.next(); count++) {
                    checksum.update(Json.bytes(json -> JsonValueWriter.PLAIN.write(json, rows.values())));
                }
            }
        }
        Ledger.require(count == vertices, "There are " + count + " rows for " + vertices + " vertices.");
        Ledger.require(DurableFiles.names(folder.resolve("jobs")).isEmpty(), "The job has left its workspace behind.");
        return checksum.getValue();
    }

    private void copyOriginal() throws IOException {
        DurableFiles.deleteTree(folder);
        PathUtils.copyDirectory(original, Files.createDirectories(folder));
    }
}
