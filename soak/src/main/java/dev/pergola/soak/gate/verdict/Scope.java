package dev.pergola.soak.gate.verdict;

import dev.pergola.soak.endurance.Endurance;
import dev.pergola.soak.figure.Amounts;
import dev.pergola.soak.gate.raw.Dataset;
import dev.pergola.soak.gate.raw.Evidence;
import dev.pergola.soak.gate.raw.JourneyEvidence;
import dev.pergola.soak.gate.raw.Machine;
import dev.pergola.soak.gate.raw.RunPlan;
import dev.pergola.soak.journey.Journey;
import dev.pergola.soak.journey.Tier;
import dev.pergola.soak.journey.all.Journeys;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The ways in which a run falls short of the release run. Each list is empty if it does not. */
public record Scope(Evidence run) {
    public static final int JUDGED = 1_000;
    public static final int OPENS = 10;
    public static final int FAULTS = 200;

    private static final Duration SOAK = Duration.ofDays(7);
    private static final String PROCESSOR = "Ultra 9 185H";
    private static final String DISK = "SN8000S";
    private static final String ENGINE = "leveldb";
    private static final int PROCESSORS = 22;

    /** Of 64, the firmware and the graphics keep some. */
    private static final long LEAST_GIBIBYTES = 60;

    private static final long MOST_GIBIBYTES = 64;

    RunPlan plan() {
        return run.plan();
    }

    /** What both gates need. */
    List<Check> checksOf(Check.Gate gate) {
        List<String> absent = Journeys.ALL.stream()
                .map(Journey::name)
                .filter(name -> !plan().journeys().contains(name))
                .toList();
        return List.of(
                new Check.Claim(gate, "", "every journey ran")
                        .needs(
                                unless(absent.isEmpty(), "without " + String.join(", ", absent)),
                                String.join(", ", plan().journeys())),
                new Check.Claim(gate, "", "the data has its full size")
                        .needs(size(), "the " + plan().tier() + " tier"));
    }

    Check hardwareCheck() {
        Machine machine = run.machine();
        return Check.capacity("", "it ran on the reference machine")
                .needs(
                        hardware(),
                        machine.processor() + ", " + machine.processors() + " processors, "
                                + Amounts.bytes(machine.memoryBytes()));
    }

    List<String> ofRounds() {
        return ofSpeed(fewer(plan().samples(), Tier.GATE.samples(), "samples"));
    }

    List<String> ofOpens() {
        return ofSpeed(fewer(plan().opens(), OPENS, "opens"));
    }

    List<String> ofSoak(long millis) {
        return ofSpeed(ofDuration(millis));
    }

    static List<String> ofDuration(long millis) {
        return unless(
                millis >= SOAK.toMillis(),
                "a soak of " + Amounts.time(millis * Amounts.NANOS_PER_MILLI) + ", not " + SOAK.toHours() + " h");
    }

    static List<String> fewer(long count, long needed, String what) {
        return unless(count >= needed, what + ": " + Amounts.count(count) + ", not " + Amounts.count(needed));
    }

    static List<String> unless(boolean holds, String shortfall) {
        return holds ? List.of() : List.of(shortfall);
    }

    private List<String> ofSpeed(List<String> more) {
        return Stream.of(size(), hardware(), settings(), more)
                .flatMap(List::stream)
                .toList();
    }

    private List<String> settings() {
        boolean usual = plan().heap().equals(Endurance.heapFor(plan().tier()))
                && plan().jvmOptions().isEmpty();
        return run.machine().engine().equals(ENGINE)
                ? unless(usual, "other options for the JVM")
                : List.of("another storage engine");
    }

    private List<String> size() {
        if (plan().tier() != Tier.GATE) {
            return List.of("the " + plan().tier() + " tier");
        }
        List<String> shortfalls = new ArrayList<>();
        for (JourneyEvidence journey : run.journeys()) {
            Dataset data = journey.dataset();
            shortfalls.addAll(fewer(
                    data == null ? 0 : data.elements(),
                    (long) Tier.GATE.vertices() + Tier.GATE.edges(),
                    "elements of " + journey.journey().name()));
        }
        return shortfalls;
    }

    private List<String> hardware() {
        Machine machine = run.machine();
        long gibibytes = machine.memoryBytes() >> 30;
        return unless(
                machine.processor().contains(PROCESSOR)
                        && machine.processors() == PROCESSORS
                        && gibibytes >= LEAST_GIBIBYTES
                        && gibibytes <= MOST_GIBIBYTES
                        && machine.disks().stream().anyMatch(disk -> disk.contains(DISK)),
                "other hardware");
    }
}
