package dev.pergola.soak.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.soak.endurance.Finding.Outcome;
import dev.pergola.soak.endurance.InventedSoak.Reading;
import dev.pergola.soak.journey.Tier;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SoakVerdictTest {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final Duration WEEK = Duration.ofDays(7);

    @Test
    void scheduleIsTheSpecificationsAtAWeekAndKeepsOneLongLifeBelowIt() {
        assertThat(Schedule.of(WEEK)).isEqualTo(new Schedule(604_800_000, 86_400_000, 1_800_000, 900_000));
        assertThat(Schedule.of(WEEK).lives()).isEqualTo(7);
        assertThat(Schedule.of(HOUR)).isEqualTo(new Schedule(3_600_000, 2_880_000, 60_000, 30_000));
        assertThat(Schedule.of(HOUR).lives()).isEqualTo(2);
        assertThat(Schedule.of(HOUR).lengthMs(1)).isEqualTo(720_000);
    }

    @Test
    void healthyWeekPassesFromSmallFiles(@TempDir Path folder) throws IOException {
        InventedSoak.write(new Counting(), Tier.GATE, WEEK, folder);
        assertThat(SoakVerdict.of(SoakRecord.read(folder), 1)).allMatch(finding -> finding.outcome() == Outcome.PASS);
        assertThat(DurableFiles.treeBytes(folder)).isLessThan(1 << 20);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HEAP_MIB        | 16    | no drift in heap outside the cache
            CACHE_MIB       | 50    | no drift in cached pages
            CHANGES_MIB     | 60    | no drift in unfolded changes
            NATIVE_MIB      | 100   | no drift in native memory
            OPEN_FILES      | 12    | no drift in open files
            LEASES          | 4     | no drift in leases
            DISK_FILES      | 500   | no drift in files on disk
            DISK_MIB        | 1000  | no drift in bytes on disk
            CPU_SECONDS     | 0.5   | no drift in CPU time of a read
            READ_MS         | 0.9   | no drift in COUNT-1 p50
            WRITER_MS       | 20    | no drift in writer p50
            BEHIND_SECONDS  | 5     | the writer keeps its rate
            WORKING_SET_MIB | 9000  | the working set is under 12 GiB
            CACHE_LIMIT_MIB | -800  | the cache is within its limit
            """)
    void eachSteadyChangeFailsItsOwnFinding(Reading reading, double overALife, String finding) {
        assertThat(named(Outcome.FAIL, invent(HOUR, reading, (life, run) -> overALife * life)))
                .containsExactly(finding);
    }

    @Test
    void slowdownThatOutlivesRestartsIsFoundThoughNoDayShowsIt() {
        assertThat(named(Outcome.FAIL, invent(WEEK, Reading.READ_MS, (life, run) -> 0.7 * run)))
                .containsExactly("no drift in COUNT-1 p50");
    }

    @Test
    void leakThatFillsTheCacheDuringTheWarmUpDoesNotPass() {
        SoakRecord soak = invent(HOUR, Reading.CACHE_MIB, (life, run) -> Math.min(650, 4000 * life));
        assertThat(named(Outcome.NOT_RUN, soak)).containsExactly("no drift in cached pages");
    }

    @Test
    void whatOnlyAKillShowsDoesNotPassWithoutOne() {
        SoakRecord soak = invent(HOUR, Reading.LEASES, (life, run) -> 0.0);
        soak.recoveries().clear();
        assertThat(named(Outcome.NOT_RUN, soak))
                .containsExactly("no wrong read", "no lost commit", "the checker is clean", "the oracle agrees");
    }

    @Test
    void weekWithAFewCheckpointsLessIsNotWhole() {
        SoakRecord soak = invent(WEEK, Reading.LEASES, (life, run) -> 0.0);
        soak.events().subList(0, 2).clear();
        assertThat(named(Outcome.FAIL, soak)).containsExactly("the run is whole");
    }

    @Test
    void steadyLatencyAboveTheLimitFails() {
        assertThat(named(Outcome.FAIL, invent(HOUR, Reading.READ_MS, (life, run) -> 10.0)))
                .containsExactly("COUNT-1 is within its limits");
    }

    @Test
    void runTooShortForDriftDoesNotPassIt() {
        SoakRecord soak = invent(Duration.ofMinutes(2), Reading.HEAP_MIB, (life, run) -> 0.0);
        assertThat(named(Outcome.NOT_RUN, soak)).contains("no drift in heap outside the cache");
        assertThat(named(Outcome.PASS, soak)).noneMatch(name -> name.contains("drift"));
    }

    @Test
    void missingPartsFail() {
        List<Consumer<SoakRecord>> cuts = List.of(
                soak -> soak.samples().remove(soak.samples().size() - 1),
                soak -> soak.samples().subList(10, 80).clear(),
                soak -> soak.events().removeIf(event -> event.kind() == Event.Kind.CHECKPOINT),
                soak -> soak.events().removeIf(event -> event.kind() == Event.Kind.KILL),
                soak -> soak.recoveries().set(1, new Recovery(1, 0, List.of(), 8, 8, 5, 5, List.of(), 9, List.of())),
                soak -> soak.recoveries().remove(1));
        for (Consumer<SoakRecord> cut : cuts) {
            SoakRecord soak = invent(HOUR, Reading.LEASES, (life, run) -> 0.0);
            cut.accept(soak);
            assertThat(named(Outcome.FAIL, soak)).contains("the run is whole");
        }
    }

    @Test
    void aFailureThatWasOnlyLoggedFails() {
        SoakRecord soak = invent(HOUR, Reading.LEASES, (life, run) -> 0.0);
        String said = "2027-01-01T00:00:00.000Z WARN dev.pergola.actors.Writer - A fold failed";
        soak.events()
                .replaceAll(event -> event.kind() == Event.Kind.KILL
                        ? new Event(event.life(), event.second(), event.kind(), 0, said)
                        : event);
        assertThat(named(Outcome.FAIL, soak)).containsExactly("no call failed");
    }

    @Test
    void eachFaultAfterAKillFails() {
        SoakRecord soak = invent(HOUR, Reading.LEASES, (life, run) -> 0.0);
        List<String> fault = List.of("a fault");
        soak.recoveries().set(1, new Recovery(1, 9, fault, 8, 7, 5, 5, fault, 9, fault));
        assertThat(named(Outcome.FAIL, soak))
                .containsExactly("no wrong read", "no lost commit", "the checker is clean", "the oracle agrees");
    }

    static List<String> named(Outcome outcome, SoakRecord soak) {
        return SoakVerdict.of(soak, 1).stream()
                .filter(finding -> finding.outcome() == outcome)
                .map(Finding::name)
                .toList();
    }

    private static SoakRecord invent(Duration duration, Reading reading, BiFunction<Double, Double, Double> addition) {
        SoakPlan plan = SoakPlan.of(new Counting(), Tier.GATE, Schedule.of(duration));
        return new InventedSoak(plan, reading, addition).make();
    }
}
