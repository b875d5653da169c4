package dev.pergola.algorithms;

import static dev.pergola.algorithms.Calls.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.Row;
import dev.pergola.operations.AlgorithmJob;
import dev.pergola.operations.JobStatus;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs whose target is not fresh and small. */
class PublishingTest {
    private Pergola db;

    @BeforeEach
    void open(@TempDir Path folder) {
        db = Pergola.open(folder);
        db.execute("INSERT (:V {id: '7'})-[:ROAD {whole: 2, real: 0.25}]->(:V {id: '07'})");
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void leavesNoRowOfARemovedJobWithItsId() {
        db.execute("FOR i IN $ids INSERT (:Gone)", Map.of("ids", upTo(2500)));
        run(degrees("other", "t"));
        run(degrees("again", "t"));
        db.jobs().remove("again");
        db.execute("MATCH (g:Gone) DELETE g");
        run(degrees("again", "t"));
        assertThat(rows("SELECT operation_id, count(*) FROM t GROUP BY 1 ORDER BY 1"))
                .containsExactly(List.of("again", 2L), List.of("other", 2502L));
    }

    @Test
    void neverRoundsAValueToFitAColumn() {
        run(distances("whole"));
        assertFails("invalid_argument", "column far is BIGINT", () -> run(distances("real")));
        db.execute("ALTER TABLE t RENAME COLUMN far TO old; ALTER TABLE t ADD COLUMN far DOUBLE PRECISION");
        run(distances("real"));
        db.jobs().remove("whole");
        run(distances("whole"));
        assertThat(rows("SELECT operation_id, max(far) FROM t GROUP BY 1 ORDER BY 1"))
                .containsExactly(List.of("real", 0.25), List.of("whole", 2.0));
    }

    @Test
    void neverTakesTwoTextIdsForOneNumber() {
        run(degrees("numbers", "t"));
        assertFails(
                "invalid_argument",
                "column vertex_id is BIGINT",
                () -> run(degrees("texts", "t").withSelection(Map.of("id_property", "id"))));
    }

    @Test
    void refusesATableThatDoesNotFitBeforeAnyWork() {
        String columns = "(operation_id TEXT, vertex_id BIGINT, source_sequence BIGINT, edges BIGINT";
        db.execute("CREATE TABLE keyless " + columns + ")");
        db.execute("CREATE TABLE t " + columns + ", PRIMARY KEY (operation_id, vertex_id))");
        Map.of(
                        "its key", degrees("j", "keyless"),
                        "no column rank", degrees("j", "t").with("rank", "pagerank", Map.of()),
                        "edges is BIGINT", AlgorithmJob.toTable("j", "t").with("edges", "pagerank", Map.of()))
                .forEach((words, job) ->
                        assertFails("invalid_argument", words, () -> db.jobs().start(job)));
        assertThat(db.jobs().list()).isEmpty();
    }

    @Test
    void findsItsTableAndColumnsInAnyLetterCase() {
        run(degrees("first", "ranks"));
        run(AlgorithmJob.toTable("second", "Ranks").with("Edges", "degree", Map.of()));
        assertThat(rows("SELECT count(edges) FROM ranks")).containsExactly(List.of(4L));
    }

    @Test
    void endsABatchEarlyWhenItsVerticesAreLarge() {
        db.execute("FOR i IN $ids INSERT (:Doc {body: $body})", Map.of("ids", upTo(5), "body", "x".repeat(70_000)));
        db.jobs()
                .start(
                        AlgorithmJob.toProperties("j")
                                .with("edges", "degree", Map.of())
                                .withSelection(Map.of("vertex_labels", "Doc"))
                                .withMaxMemoryBytes(256 << 10),
                        5);
        assertThat(db.jobs().await("j").result()).containsEntry("published", 2L).containsEntry("skipped", 0L);
        db.jobs().resume("j");
        assertThat(db.jobs().await("j").result()).containsEntry("published", 5L).containsEntry("skipped", 0L);
        assertThat(rows("MATCH (d:Doc) RETURN count(d.edges), count(d.body)")).containsExactly(List.of(5L, 5L));
    }

    @Test
    void warnsOfAnUnknownLabel() {
        AlgorithmJob job = degrees("j", "t").withSelection(Map.of("vertex_labels", "v", "edge_labels", "RODA"));
        db.jobs().start(job, 1);
        db.jobs().await("j");
        assertThat(run(job).result())
                .containsEntry(
                        "warnings",
                        List.of(
                                "The graph has never had the edge label RODA, so it matches nothing. Did you mean ROAD?"));
    }

    private static AlgorithmJob degrees(String id, String table) {
        return AlgorithmJob.toTable(id, table).with("edges", "degree", Map.of());
    }

    private static AlgorithmJob distances(String weight) {
        return AlgorithmJob.toTable(weight, "t").with("far", "distances", Map.of("source", 1, "weight", weight));
    }

    private static List<Long> upTo(long count) {
        return LongStream.range(0, count).boxed().toList();
    }

    private JobStatus run(AlgorithmJob job) {
        db.jobs().start(job);
        return db.jobs().await(job.operationId());
    }

    private List<List<Object>> rows(String query) {
        return db.execute(query).rows().stream().map(Row::values).toList();
    }
}
