package dev.pergola.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobsCommandTest {
    @TempDir
    Path db;

    @BeforeEach
    void createDatabase() {
        Outcome.of("query", db, "INSERT (:T {id: 'a'})-[:R]->(:T {id: 'b'})").done();
    }

    @Test
    void steersAJobInAFolder() {
        assertThat(jobs("").err()).contains("no jobs");
        String start = "start j --properties --run hops=bfs --arg hops.source=a --arg id_property=id --memory 256KiB";
        assertThat(jobs(start + " --checkpoints 1").quiet()).startsWith("j: algorithms on main, paused");
        assertThat(jobs("cancel j").quiet()).contains("cancelled");
        assertThat(jobs("resume j").quiet()).contains("done", "published: 2", "maxMemoryBytes: 262144");
        assertThat(jobs(start).quiet()).isEqualTo(jobs("watch j").quiet());
        assertThat(jobs("list --format json").quiet()).startsWith("[{\"id\":\"j\",\"kind\":\"algorithms\"");
        assertThat(Outcome.of("query", db, "--format", "csv", "MATCH (t) RETURN t.hops")
                        .done())
                .isEqualTo("t.hops\n0\n1\n");
        jobs("start j --table t").failed(1, "request_conflict");
        jobs("remove j").done();
        jobs("status j").failed(1, "not_found");
    }

    @Test
    void showsWhyAJobFailed() {
        jobs("start j --table t --run distances --arg distances.source=1").failed(1, "weight_missing");
        assertThat(jobs("list").quiet()).contains("failed (weight_missing: ");
    }

    @Test
    void refusesWrongUsage() {
        Stream.of(
                        "start j",
                        "start j --table t --properties",
                        "pause",
                        "list j",
                        "pause j --table t",
                        "start j --table t --arg x.damping=1")
                .forEach(words -> jobs(words).failed(2, "invalid_argument"));
    }

    private Outcome jobs(String words) {
        return Outcome.of(Stream.concat(
                        Stream.of("jobs", db), Stream.of(words.split(" ", -1)).filter(word -> !word.isEmpty()))
                .toArray());
    }
}
