package dev.pergola.soak.gate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pergola.soak.gate.raw.RawFile;
import dev.pergola.soak.journey.all.Journeys;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The gate itself, on every journey. Kills at each stage and damaged files have tests of their own. */
class QuickTierTest {
    /** Most of the time goes to starting JVMs, so the journeys run side by side: no time is judged at this tier. */
    @Test
    void everyJourneyIsJudgedTimedAndSoaked(@TempDir Path work) throws Exception {
        Terminal terminal = Terminal.inNewRepository(work);
        RunFolder.createIgnored(work.resolve("runs"));
        List<Callable<JsonNode>> gates = Journeys.ALL.stream()
                .<Callable<JsonNode>>map(journey -> () ->
                        runGate(terminal, journey.name(), work.resolve("runs").resolve(journey.name())))
                .toList();
        ExecutorService lanes = Executors.newFixedThreadPool(3);
        List<JsonNode> queries = new ArrayList<>();
        try {
            for (Future<JsonNode> report : lanes.invokeAll(gates)) {
                queries.addAll(report.get().findParents("rounds"));
            }
        } finally {
            lanes.shutdown();
        }
        assertThat(queries).hasSize(16).allSatisfy(QuickTierTest::assertMeasured);
    }

    private static JsonNode runGate(Terminal terminal, String journey, Path folder) throws IOException {
        Path out = folder.resolve("out");
        Terminal.Ending gate = terminal.run(
                new GateCommand(),
                "--tier=quick",
                "--journeys=" + journey,
                "--parts=oracle,timing,soak" + (journey.equals("social") ? ",sizes" : ""),
                "--samples=20",
                "--judged=20",
                "--soak=2s",
                "--heap=256m",
                "--jvm-option=-XX:TieredStopAtLevel=1",
                "--jvm-option=-XX:-AlwaysPreTouch",
                "--jvm-option=-XX:+UseSerialGC",
                "--dir=" + folder.resolve("data"),
                "--out=" + out);
        assertThat(gate.status()).as(gate.output()).isZero();

        JsonNode report = RawFile.JSON.readTree(out.resolve("report.json").toFile());
        assertThat(report.get("commit").asText()).isEqualTo(terminal.head());
        assertThat(report.get("correctness_recovery").asText()).isEqualTo("NOT_RUN");
        assertThat(report.get("performance_capacity").asText()).isEqualTo("NOT_RUN");
        assertThat(report.get("release_decision").asText()).isEqualTo("NOT_RUN");
        assertThat(report.get("checks"))
                .filteredOn(check -> check.get("name").asText().equals("soak, no lost commit"))
                .map(check -> check.get("outcome").asText())
                .containsExactly("PASS");

        Terminal.Ending evaluation = terminal.run(new EvaluateCommand(), out.toString());
        assertThat(evaluation.status()).as(evaluation.output()).isZero();
        return report;
    }

    private static void assertMeasured(JsonNode query) {
        assertThat(query.at("/oracle/inputs").asInt()).isGreaterThan(20);
        assertThat(query.get("access_paths")).isNotEmpty();
        assertThat(query.get("rounds")).hasSize(3);
        JsonNode round = query.at("/rounds/2");
        assertThat(round.at("/first_row_nanos/p50").asLong())
                .isBetween(1L, round.at("/latency_nanos/p50").asLong());
        assertThat(round.get("allocated_bytes_per_call").asLong()).isPositive();
        assertThat(round.at("/usage/bytes_logged").asLong()).isZero();
        if (query.get("id").asText().equals("PGQ-3")) {
            assertThat(query.get("fallback_reason").asText()).contains("has no index");
        } else {
            assertThat(query.get("fallback_reason").isNull()).isTrue();
            assertThat(round.at("/total/returned").asLong()).isPositive();
            assertThat(round.at("/total/candidates").asLong())
                    .isBetween(20L, round.at("/total/examined").asLong() - 1);
        }
    }
}
