package dev.pergola.soak.gate;

import static dev.pergola.soak.endurance.Finding.Outcome.FAIL;
import static dev.pergola.soak.endurance.Finding.Outcome.NOT_RUN;
import static dev.pergola.soak.endurance.Finding.Outcome.PASS;
import static dev.pergola.soak.gate.verdict.Check.Gate.CORRECTNESS_RECOVERY;
import static dev.pergola.soak.gate.verdict.Check.Gate.PERFORMANCE_CAPACITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pergola.soak.endurance.Latencies;
import dev.pergola.soak.figure.Percentiles;
import dev.pergola.soak.gate.raw.Checkout;
import dev.pergola.soak.gate.raw.Digests;
import dev.pergola.soak.gate.raw.Evidence;
import dev.pergola.soak.gate.raw.Failure;
import dev.pergola.soak.gate.raw.JourneyEvidence;
import dev.pergola.soak.gate.raw.Machine;
import dev.pergola.soak.gate.raw.Opening;
import dev.pergola.soak.gate.raw.Part;
import dev.pergola.soak.gate.raw.RawFile;
import dev.pergola.soak.gate.raw.RawFiles;
import dev.pergola.soak.gate.raw.Reading;
import dev.pergola.soak.gate.raw.Suite;
import dev.pergola.soak.gate.verdict.Check;
import dev.pergola.soak.gate.verdict.QueryFigures;
import dev.pergola.soak.gate.verdict.Report;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class VerdictsTest {
    private static final String ROUND = "social/SOC-1-round-3.json";
    private static final long MILLI = 1_000_000;

    interface Fault {
        void inflict(InventedRun run) throws IOException;
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                wrong("SOC-1: Pergola agrees", edit("social/oracle.ndjson", judged -> judged.put("mismatches", 1))),
                wrong("SOC-1: Pergola agrees", edit("social/oracle.ndjson", judged -> judged.put("inputs", 3))),
                wrong("SOC-1: Pergola agrees", edit("social/oracle.ndjson", judged -> judged.put("answered", 0))),
                wrong("SOC-1: Neo4j agrees", edit("social/neo4j.ndjson", judged -> judged.put("mismatches", 1))),
                wrong(
                        "SOC-1: every timed call",
                        edit(ROUND, round -> round.withObject("/errors").put("timeout", 1))),
                wrong("SOC-1: every timed call", sample(Reading.RETURNED, 1)),
                wrong("PGQ-3: every timed call", edit("tables/PGQ-3-round-1.json", round -> round.putObject("errors"))),
                wrong("social: a first query", edit("social/openings.ndjson", open -> open.put("error", "io_error"))),
                wrong(
                        "social: soak, no lost commit",
                        edit("social/soak/recoveries.ndjson", found -> found.put("stored", 1))),
                wrong("social: soak", edit("social/soak/plan.json", plan -> plan.put("readers", 1))),
                wrong("social: soak", run -> PathUtils.deleteDirectory(run.raw("social/soak"))),
                wrong("kills: ", run -> InventedRun.replace(run.raw("kills.log"), "0 faults", "1 faults")),
                wrong("kills: ", run -> InventedRun.replace(run.raw("kills.log"), "156 kills", "155 kills")),
                wrong("damage: ", run -> InventedRun.replace(run.raw("damage.log"), "0 wrong", "10 wrong")),
                wrong(
                        "tests: The checker",
                        run -> InventedRun.replace(run.raw("tests.log"), "CheckAndRepair", "Other")),
                wrong("tests: ", edit("drills.ndjson", drill -> drill.put("exit_status", 1))),
                wrong(
                        "social: the part neo4j",
                        run -> RawFiles.under(run.out())
                                .failures()
                                .append(new Failure(Part.NEO4J, "social", "It died."))),
                costly("SOC-1: three whole rounds", edit(ROUND, round -> round.put("warm_ups", 19))),
                costly(
                        "SOC-1: it takes",
                        edit(ROUND, round -> round.withArray("plans").add("native_adjacency native_label_scan"))),
                costly("SOC-1: query memory", sample(Reading.QUERY_MEMORY_BYTES, (32L << 20) + 1)),
                costly(
                        "SOC-1: allocation",
                        edit(ROUND, round -> round.withObject("/usage").put("allocated_bytes", 201L * (32 << 20)))),
                costly(
                        "social: opening rebuilds",
                        run -> InventedRun.replace(
                                run.raw("social/openings.ndjson"), "_read\":300", "_read\":30000000")),
                costly(
                        "social: working set",
                        edit(ROUND, round -> round.put("peak_working_set_bytes", (12L << 30) + 1))),
                costly(
                        "SOC-1: unrelated data",
                        edit(
                                "social/sizes.ndjson",
                                sizes -> sizes.withArray("larger").set(0, 100))),
                costly(
                        "social: opening rebuilds",
                        edit(
                                "social/openings.ndjson",
                                open -> open.withObject("/usage").put("bytes_logged", 1 << 20))),
                costly(
                        "SOC-1: unrelated data",
                        edit(
                                "social/sizes.ndjson",
                                sizes -> sizes.putArray("larger").add(0).add(0))),
                costly("social: cold open", run -> Files.delete(run.raw("social/openings.ndjson"))),
                costly(
                        "social: soak, the cache",
                        edit(
                                "social/soak/samples.ndjson",
                                sample -> sample.withObject("/holdings").put("cacheBytes", 1L << 40))));
    }

    @ParameterizedTest(name = "{index} {1}")
    @MethodSource("faults")
    void aFaultFailsItsGateAtAnySize(Check.Gate gate, String title, Fault fault, @TempDir Path out) throws IOException {
        fault.inflict(InventedRun.quick(out, InventedRun.COMMIT));
        Report report = report(Evidence.read(RawFiles.under(out)));

        assertThat(report.checksWith(FAIL))
                .isNotEmpty()
                .allMatch(check -> check.title().startsWith(title));
        assertThat(report.correctnessRecovery()).isEqualTo(gate == CORRECTNESS_RECOVERY ? FAIL : NOT_RUN);
        assertThat(report.performanceCapacity()).isEqualTo(gate == PERFORMANCE_CAPACITY ? FAIL : NOT_RUN);
        assertThat(report.releaseDecision()).isEqualTo(FAIL);
    }

    @Test
    void aCallThatRanOutOfMemoryFailsTheMemoryCheck(@TempDir Path out) throws IOException {
        InventedRun.quick(out, InventedRun.COMMIT)
                .edit(ROUND, round -> round.withObject("/errors").put("budget_exceeded for another limit", 1));
        assertThat(report(Evidence.read(RawFiles.under(out))).checksWith(FAIL))
                .map(Check::title)
                .contains("SOC-1: query memory");
    }

    @Test
    void aRoundThatMostlyCollectsGarbageIsListed(@TempDir Path out) throws IOException {
        InventedRun.quick(out, InventedRun.COMMIT)
                .edit(ROUND, round -> round.withObject("/usage").put("collection_millis", 900));
        assertThat(report(Evidence.read(RawFiles.under(out))).overLimits())
                .map(Check::title)
                .containsExactly("SOC-1: garbage collection");
    }

    /** Writing half a million samples takes a while, so one run serves all that needs the full size. */
    @Test
    void onlyTheWholeRunOnTheReferenceMachinePassesAndOnlyItCanBeTooSlow(@TempDir Path out) throws IOException {
        InventedRun.release(out);
        Evidence run = Evidence.read(RawFiles.under(out));
        Report whole = report(run);
        assertThat(whole.checks()).allMatch(check -> check.outcome() == PASS);
        assertThat(List.of(whole.correctnessRecovery(), whole.performanceCapacity(), whole.releaseDecision()))
                .containsOnly(PASS);
        assertThat(first(whole).worstNanos()).isEqualTo(new Percentiles(50_000, 95_000, 99_000, 100_000));
        assertThat(first(whole).targets()).isEqualTo(new QueryFigures.Targets(true, true, true, true));

        run.checkouts().set(1, new Checkout(InventedRun.COMMIT, List.of(" M pom.xml")));
        Report dirty = report(run);
        assertThat(List.of(dirty.correctnessRecovery(), dirty.performanceCapacity(), dirty.releaseDecision()))
                .containsExactly(NOT_RUN, NOT_RUN, FAIL);
        run.checkouts().set(1, run.checkouts().get(0));

        // SOC-1 may take 10 and 25 ms, and twice that under the soak.
        JourneyEvidence social = run.journeys().get(0);
        Arrays.fill(social.roundsOf("SOC-1").get(1).of(Reading.NANOS), 0, 500, 25 * MILLI);
        soakTakes(social, 15 * MILLI);
        Report atTheLimits = report(run);
        assertThat(atTheLimits.releaseDecision()).isEqualTo(PASS);
        assertThat(first(atTheLimits).targets()).isEqualTo(new QueryFigures.Targets(false, true, true, false));

        social.roundsOf("SOC-1").get(1).of(Reading.NANOS)[500] = 10 * MILLI + 1;
        soakTakes(social, 21 * MILLI);
        Opening open = social.openings().get(0);
        social.openings().set(0, new Opening(2_001 * MILLI, open.query(), 2_001 * MILLI, null, open.usage()));
        List<String> tooSlow = List.of(
                "SOC-1: latency in the worst round",
                "social: cold open",
                "social: first query",
                "social: soak, SOC-1 is within its limits");
        Report slow = report(run);
        assertThat(slow.checksWith(FAIL)).map(Check::title).isEqualTo(tooSlow);
        assertThat(List.of(slow.correctnessRecovery(), slow.performanceCapacity()))
                .containsExactly(PASS, FAIL);

        Machine twoCores = RawFile.JSON.convertValue(
                RawFile.JSON.<ObjectNode>valueToTree(run.machine()).put("processors", 2), Machine.class);
        Report elsewhere = report(on(run, twoCores));
        assertThat(elsewhere.overLimits()).map(Check::title).isEqualTo(tooSlow);
        assertThat(elsewhere.shortfallsOf(PERFORMANCE_CAPACITY)).containsExactly("other hardware");
        assertThat(List.of(elsewhere.correctnessRecovery(), elsewhere.releaseDecision()))
                .containsExactly(PASS, NOT_RUN);
    }

    @Test
    void eachShortfallIsNamed(@TempDir Path out) throws IOException {
        InventedRun run = InventedRun.quick(out, InventedRun.COMMIT);
        run.edit(
                "plan.json",
                plan -> plan.put("judged", 5)
                        .put("opens", 2)
                        .put("faults", 20)
                        .put("heap", "8g")
                        .withArray("parts")
                        .remove(1));
        Files.delete(run.raw("social/neo4j.ndjson"));
        InventedRun.replace(run.raw("damage.log"), "200 faults", "20 faults");
        InventedRun.replace(run.raw("kills.log"), "39 at the stage", "0 at the stage  NOT_RUN");
        InventedRun.replace(run.raw("tests.log"), "Skipped: 0", "Skipped: 1");
        Report report = report(Evidence.read(RawFiles.under(out)));

        assertThat(report.releaseDecision()).isEqualTo(NOT_RUN);
        assertThat(report.shortfallsOf(CORRECTNESS_RECOVERY))
                .contains(
                        "without topology, evidence, code",
                        "the quick tier",
                        "judged samples: 5, not 1,000",
                        "without the part neo4j",
                        "no kill reached 1 of the stages",
                        "damaged files: 20, not 200",
                        "CheckAndRepairTest skipped 1");
        assertThat(report.shortfallsOf(PERFORMANCE_CAPACITY))
                .contains(
                        "the quick tier",
                        "samples: 200, not 10,000",
                        "opens: 2, not 10",
                        "a soak of 5 s, not 168 h",
                        "other options for the JVM");
    }

    @Test
    void theTestsThatTheGateRunsExist() throws IOException {
        Path root = Path.of(System.getProperty("pergola.root"));
        try (Stream<Path> storage = Files.walk(root.resolve("storage-leveldb/src/test/java"));
                Stream<Path> actors = Files.walk(root.resolve("actors/src/test/java"))) {
            assertThat(Stream.concat(storage, actors).map(PathUtils::getBaseName))
                    .containsAll(Stream.of(Suite.values())
                            .flatMap(suite -> suite.classes().stream())
                            .toList());
        }
    }

    private static void soakTakes(JourneyEvidence journey, long nanos) {
        Histogram times = new Histogram(2);
        times.recordValueWithCount(nanos, 1000);
        ByteBuffer encoded = ByteBuffer.allocate(times.getNeededByteBufferCapacity());
        times.encodeIntoCompressedByteBuffer(encoded);
        Latencies latencies = RawFile.JSON.convertValue(encoded.array(), Latencies.class);
        journey.soak().samples().forEach(sample -> sample.latencies().put("SOC-1", latencies));
    }

    private static QueryFigures first(Report report) {
        return report.journeys().get(0).queries().get(0);
    }

    private static Report report(Evidence run) {
        return Report.of(run, new Digests(Map.of()));
    }

    private static Evidence on(Evidence run, Machine machine) {
        return new Evidence(
                run.plan(), machine, run.checkouts(), run.failures(), run.drills(), run.logs(), run.journeys());
    }

    private static Fault edit(String file, Consumer<ObjectNode> change) {
        return run -> run.edit(file, change);
    }

    private static Fault sample(Reading reading, long value) {
        return edit(ROUND, round -> ((ArrayNode) round.at("/samples/" + reading)).set(7, value));
    }

    private static Arguments wrong(String title, Fault fault) {
        return arguments(CORRECTNESS_RECOVERY, title, fault);
    }

    private static Arguments costly(String title, Fault fault) {
        return arguments(PERFORMANCE_CAPACITY, title, fault);
    }
}
