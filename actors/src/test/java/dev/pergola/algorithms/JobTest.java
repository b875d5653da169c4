package dev.pergola.algorithms;

import static dev.pergola.algorithms.Calls.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.Result;
import dev.pergola.Row;
import dev.pergola.operations.AlgorithmJob;
import dev.pergola.operations.JobState;
import dev.pergola.operations.JobStatus;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobTest {
    private static final int VERTICES = 200;
    private static final long LEAST = 256 << 10;

    /** Each output, and the call that must give the same bits. */
    private static final Map<String, String> CALLS = Map.of(
            "rank", "pagerank(4, weight => 'fraction', sources => [1, 2], ",
            "weak", "weak_components(",
            "strong", "strong_components(",
            "community", "label_propagation(3, ",
            "edges_in", "degree('in', ",
            "clustering", "local_clustering(",
            "triangles", "triangle_count(",
            "level", "bfs(1, ",
            "distance", "distances(1, 'mixed', ");

    @TempDir
    Path folder;

    private Pergola db;

    @BeforeEach
    void open() {
        db = Pergola.open(folder);
        RandomGraph.of(3, VERTICES, 500).insertInto(db);
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void publishesToPropertiesWhatCallGivesThoughPausedAtEveryCheckpoint() {
        long sequence = db.execute("MATCH (v) RETURN count(*)").summary().sequence();
        AlgorithmJob job = allNine(AlgorithmJob.toProperties("nine"));
        JobStatus status = runUntil(job, JobStatus::isComplete);
        assertThat(status.checkpoints()).isGreaterThan(18);
        assertThat(status.result())
                .containsEntry("version", "nine@" + sequence)
                .containsEntry("edges", 500L)
                .containsEntry("published", (long) VERTICES)
                .extractingByKey("outputs")
                .asString()
                .contains("rank={iterations=4, converged=false}", "weak={iterations=1, converged=true}");
        CALLS.forEach((name, call) -> assertSameAsCall("MATCH (v:V) RETURN v.id, v.`" + name + "`", call));
        assertThat(count("MATCH (v:V) WHERE v.name IS NOT NULL AND v.result_version = 'nine@" + sequence + "'"))
                .isEqualTo(VERTICES);
        assertThat(folder.resolve("jobs")).isEmptyDirectory();

        long after = db.execute("RETURN 1").summary().sequence();
        reopen();
        assertThat(db.jobs().start(job)).isEqualTo(status);
        assertThat(db.jobs().await("nine")).isEqualTo(status);
        assertThat(db.jobs().cancel("nine")).isEqualTo(status);
        assertThat(db.jobs().list()).containsExactly(status);
        assertThat(db.execute("RETURN 1").summary().sequence()).isEqualTo(after);
        assertFails("request_conflict", "another request", () -> db.jobs().start(job.withMaxMemoryBytes(2 * LEAST)));
    }

    @Test
    void keepsSeveralVersionsInOneTable() {
        JobStatus first = runUntil(allNine(AlgorithmJob.toTable("first", "the `results`")), JobStatus::isComplete);
        String table = " FROM \"the `results`\" ";
        CALLS.forEach((name, call) -> assertSameAsCall("SELECT vertex_id, \"" + name + "\"" + table, call));
        db.execute("INSERT (:V {id: -1})");
        db.jobs().start(allNine(AlgorithmJob.toTable("second", "the `results`")));
        db.jobs().await("second");
        long sequence = (Long) first.result().get("sourceSequence");
        assertThat(db.execute("SELECT operation_id, source_sequence, count(*)" + table + "GROUP BY 1, 2 ORDER BY 1")
                        .rows())
                .extracting(Row::values)
                .containsExactly(
                        List.of("first", sequence, (long) VERTICES), List.of("second", sequence + 1, VERTICES + 1L));
    }

    @Test
    void runsOnAMappedGraphAndInFrom() {
        db.execute("""
                CREATE TABLE town (name TEXT PRIMARY KEY);
                CREATE TABLE road (id BIGINT PRIMARY KEY, a TEXT REFERENCES town (name), b TEXT REFERENCES town (name), km BIGINT);
                INSERT INTO town VALUES ('Ulm'), ('Bonn'), ('Köln'), ('Sylt');
                INSERT INTO road VALUES (1, 'Ulm', 'Köln', 430), (2, 'Ulm', 'Bonn', 390), (3, 'Bonn', 'Köln', 30);
                CREATE PROPERTY GRAPH roads VERTEX TABLES (town)
                  EDGE TABLES (road SOURCE KEY (a) REFERENCES town (name) DESTINATION KEY (b) REFERENCES town (name))
                """);
        assertThat(db.execute(
                                "SELECT vertex.name, value FROM roads.distances('Ulm', 'km', id_property => 'name') ORDER BY 2")
                        .rows())
                .extracting(Row::values)
                .containsExactly(List.of("Ulm", 0L), List.of("Bonn", 390L), List.of("Köln", 420L));
        db.jobs()
                .start(AlgorithmJob.toTable("map", "towns")
                        .withGraph("roads")
                        .withSelection(Map.of("id_property", "name")));
        db.jobs().await("map");
        Result towns = db.execute("SELECT * FROM towns ORDER BY vertex_id");
        assertThat(String.join(" ", towns.columns()))
                .isEqualTo(
                        "operation_id vertex_id source_sequence component_id page_rank in_degree out_degree total_degree community_id");
        assertThat(towns.rows())
                .extracting(row -> row.get(1) + " " + row.get(3) + " " + row.get(5) + row.get(6) + row.get(7))
                .containsExactly("Bonn Bonn 112", "Köln Bonn 202", "Sylt Sylt 000", "Ulm Bonn 022");
        assertFails(
                "invalid_argument",
                "Publish to a table",
                () -> db.jobs().start(AlgorithmJob.toProperties("no").withGraph("roads")));
    }

    @Test
    void finishesWithNoVertices() {
        for (AlgorithmJob job : List.of(AlgorithmJob.toTable("t", "none"), AlgorithmJob.toProperties("p"))) {
            db.jobs().start(job.withSelection(Map.of("vertex_labels", "Nobody", "id_property", "id")));
            assertThat(db.jobs().await(job.operationId()).result()).containsEntry("published", 0L);
        }
        assertThat(db.execute("SELECT * FROM none").rows()).isEmpty();
    }

    @Test
    void leavesOtherWritersChangesAsTheyAre() {
        AlgorithmJob job = AlgorithmJob.toProperties("live").with("edges_in", "degree", Map.of("direction", "in"));
        Map<Integer, Number> collected = Calls.values(db, "degree('in')", QueryOptions.DEFAULT);
        runUntil(job, status -> status.stage().equals("publishing"));
        db.execute("MATCH (v:V {id: 1}) SET v.note = 'mine', v:Marked REMOVE v.name INSERT (v)-[:R]->(v)");
        db.execute("MATCH (v:V {id: 2}) SET v.edges_in = -1");
        db.execute("MATCH (v:V {id: 3}) DETACH DELETE v");
        db.jobs().resume("live");
        assertThat(db.jobs().await("live").result())
                .containsEntry("skipped", 2L)
                .containsEntry("published", VERTICES - 2L);
        assertThat(db.execute("MATCH (v:Marked) RETURN v.note, v.name, v.edges_in")
                        .single()
                        .values())
                .containsExactly("mine", null, collected.get(1));
        assertThat(count("MATCH (v:V) WHERE v.edges_in = -1 AND v.result_version IS NULL"))
                .isOne();
        assertThat(count("MATCH (v:V)")).isEqualTo(VERTICES - 1);
    }

    @Test
    void saysThatTheGraphChangedWhileItWasPartlyCollected() {
        AlgorithmJob job = AlgorithmJob.toProperties("drift");
        runUntil(job, status -> status.stage().equals("collecting edges"));
        db.execute("INSERT (:V {id: -1})");
        db.jobs().resume("drift");
        assertFails("source_changed", "never mixes", () -> db.jobs().await("drift"));
        reopen();
        assertThat(db.jobs().status("drift").errorCode()).isEqualTo("source_changed");
        db.jobs().remove("drift");
        assertThat(db.jobs().list()).isEmpty();
        assertThat(folder.resolve("jobs")).isEmptyDirectory();
        db.jobs().start(job);
        assertThat(db.jobs().await("drift").result()).containsEntry("published", VERTICES + 1L);
    }

    @Test
    void doesNotPublishToAnotherGraphOfTheSameName() {
        runUntil(
                AlgorithmJob.toProperties("late").with("d", "degree", Map.of()),
                status -> status.stage().equals("publishing"));
        db.execute("DROP GRAPH main");
        reopen();
        db.execute("CREATE GRAPH main");
        LongStream.range(0, 10).forEach(commit -> db.execute("INSERT (:V)"));
        db.jobs().resume("late");
        assertFails("source_changed", "replaced", () -> db.jobs().await("late"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"flip", "cut", "delete"})
    void refusesADamagedWorkspace(String damage) throws IOException {
        AlgorithmJob job = AlgorithmJob.toProperties("harmed").with("rank", "pagerank", Map.of("iterations", 3));
        runUntil(job, status -> status.fraction() > 0.5);
        File[] files = folder.resolve("jobs")
                .toFile()
                .listFiles()[0]
                .listFiles(file -> !file.getName().endsWith("-1"));
        assertThat(files).hasSize(6);
        for (File file : files) {
            byte[] sound = Files.readAllBytes(file.toPath());
            try (RandomAccessFile open = new RandomAccessFile(file, "rw")) {
                open.seek(100);
                open.write(sound[100] ^ (damage.equals("flip") ? 1 : 0));
                open.setLength(damage.equals("cut") ? 200 : sound.length);
            }
            if (damage.equals("delete")) {
                Files.delete(file.toPath());
            }
            db.jobs().resume("harmed");
            assertFails("corrupt_store", file.getName(), () -> db.jobs().await("harmed"));
            Files.write(file.toPath(), sound);
        }
        assertThat(count("MATCH (v:V) WHERE v.rank IS NOT NULL")).isZero();
    }

    @Test
    void goesOnAtTheNextOpenUnlessItWasPausedOrCancelled() {
        db.execute("INSERT (a:P)-[:TO]->(:P)");
        db.jobs()
                .start(AlgorithmJob.toProperties("endless")
                        .withSelection(Map.of("vertex_labels", "P"))
                        .with("label", "label_propagation", Map.of("iterations", Integer.MAX_VALUE)));
        assertFails("invalid_argument", "is running", () -> db.jobs().remove("endless"));
        awaitCheckpoints(40);
        for (long commit = 1; commit <= 20; commit++) {
            db.execute("INSERT (:Beside)");
            assertThat(count("MATCH (b:Beside)")).isEqualTo(commit);
        }
        reopen();
        awaitCheckpoints(db.jobs().status("endless").checkpoints() + 3);
        for (JobState state : List.of(JobState.PAUSED, JobState.CANCELLED)) {
            assertThat((state == JobState.PAUSED
                                    ? db.jobs().pause("endless")
                                    : db.jobs().cancel("endless"))
                            .state())
                    .isEqualTo(state);
            JobStatus stopped = db.jobs().await("endless");
            reopen();
            assertThat(db.operations().unfinishedJobs()).isEmpty();
            assertThat(db.jobs().await("endless")).isEqualTo(stopped);
            db.jobs().resume("endless");
            awaitCheckpoints(stopped.checkpoints() + 3);
        }
    }

    @Test
    void refusesARequestThatCannotWorkAndKeepsNoRecordOfIt() {
        AlgorithmJob job = AlgorithmJob.toProperties("bad");
        Map<String, AlgorithmJob> requests = Map.of(
                "letters, digits", AlgorithmJob.toProperties("../up"),
                "256 KiB", job.withMaxMemoryBytes(LEAST - 1),
                "no algorithm", job.with("x", "pagernak", Map.of()),
                "no argument", job.with("x", "degree", Map.of("damping", 1)),
                "as source", job.with("x", "bfs", Map.of()),
                "twice", job.with("Result_Version", "degree", Map.of()),
                "unique index", job.with("id", "degree", Map.of()),
                "in its selection", job.with("x", "degree", Map.of("edge_labels", "R")));
        requests.forEach((words, request) ->
                assertFails("invalid_argument", words, () -> db.jobs().start(request)));
        assertFails("graph_not_found", "other", () -> db.jobs().start(job.withGraph("other")));
        assertFails("not_found", "bad", () -> db.jobs().pause("bad"));
        assertThat(db.jobs().list()).isEmpty();
    }

    private static AlgorithmJob allNine(AlgorithmJob job) {
        return job.withMaxMemoryBytes(LEAST)
                .withSelection(Map.of("id_property", "id"))
                .with("rank", "pagerank", Map.of("iterations", 4, "weight", "fraction", "sources", List.of(1, 2)))
                .with("weak", "weak_components", Map.of())
                .with("strong", "strong_components", Map.of())
                .with("community", "label_propagation", Map.of("iterations", 3))
                .with("edges_in", "degree", Map.of("direction", "in"))
                .with("clustering", "local_clustering", Map.of())
                .with("triangles", "triangle_count", Map.of())
                .with("level", "bfs", Map.of("source", 1))
                .with("distance", "distances", Map.of("source", 1, "weight", "mixed"));
    }

    private void assertSameAsCall(String query, String call) {
        Map<Integer, Number> published = new HashMap<>();
        for (Row row : db.execute(query)) {
            if (!row.isNull(1)) {
                published.put((int) row.getLong(0), (Number) row.get(1));
            }
        }
        assertThat(published).as(call).isEqualTo(Calls.values(db, call + "id_property => 'id')", QueryOptions.DEFAULT));
    }

    /** One checkpoint at a time. */
    private JobStatus runUntil(AlgorithmJob job, Predicate<JobStatus> reached) {
        for (long checkpoints = 1; ; checkpoints++) {
            db.jobs().start(job, 1);
            JobStatus status = db.jobs().await(job.operationId());
            assertThat(status.checkpoints()).isEqualTo(checkpoints);
            if (reached.test(status)) {
                return status;
            }
            assertThat(status.state()).isEqualTo(JobState.PAUSED);
        }
    }

    private void awaitCheckpoints(long checkpoints) {
        JobStatus status;
        do {
            status = db.jobs().status("endless");
            assertThat(status.state()).isEqualTo(JobState.RUNNING);
        } while (status.checkpoints() < checkpoints);
    }

    private long count(String match) {
        return db.execute(match + " RETURN count(*)").single().getLong(0);
    }

    private void reopen() {
        db.close();
        db = Pergola.open(folder);
    }
}
