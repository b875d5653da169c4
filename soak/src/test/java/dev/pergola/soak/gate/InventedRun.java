package dev.pergola.soak.gate;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pergola.soak.endurance.Endurance;
import dev.pergola.soak.endurance.InventedSoak;
import dev.pergola.soak.gate.raw.Checkout;
import dev.pergola.soak.gate.raw.Dataset;
import dev.pergola.soak.gate.raw.Drill;
import dev.pergola.soak.gate.raw.Growth;
import dev.pergola.soak.gate.raw.Level;
import dev.pergola.soak.gate.raw.Machine;
import dev.pergola.soak.gate.raw.Opening;
import dev.pergola.soak.gate.raw.Part;
import dev.pergola.soak.gate.raw.RawFile;
import dev.pergola.soak.gate.raw.RawFiles;
import dev.pergola.soak.gate.raw.Reading;
import dev.pergola.soak.gate.raw.Round;
import dev.pergola.soak.gate.raw.RunPlan;
import dev.pergola.soak.gate.raw.Suite;
import dev.pergola.soak.gate.raw.Usage;
import dev.pergola.soak.journey.Journey;
import dev.pergola.soak.journey.Judgement;
import dev.pergola.soak.journey.Query;
import dev.pergola.soak.journey.Tier;
import dev.pergola.soak.journey.all.Journeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The raw files of a faultless run on the reference machine, which never took place. Call n of a round takes n × 10 ns. */
record InventedRun(Path out) {
    static final String COMMIT = "0123456789abcdef0123456789abcdef01234567";
    private static final Usage USAGE = new Usage(1_000_000_000, 4_000_000, 1, 2, 300, 400, 0);

    static InventedRun release(Path out) throws IOException {
        List<String> all = Journeys.ALL.stream().map(Journey::name).toList();
        return write(out, Tier.GATE, all, Duration.ofDays(7), COMMIT);
    }

    static InventedRun quick(Path out, String commit) throws IOException {
        return write(out, Tier.QUICK, List.of("social", "tables"), Duration.ofSeconds(5), commit);
    }

    Path raw(String file) {
        return RawFiles.under(out).folder().resolve(file);
    }

    /** Changes the first entry of a raw file. */
    void edit(String file, Consumer<ObjectNode> change) throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(raw(file)));
        ObjectNode entry = (ObjectNode) RawFile.JSON.readTree(lines.get(0));
        change.accept(entry);
        lines.set(0, entry.toString());
        Files.write(raw(file), lines);
    }

    static void replace(Path file, String text, String by) throws IOException {
        String content = Files.readString(file);
        if (!content.contains(text)) {
            throw new AssertionError(file + " lacks " + text);
        }
        Files.writeString(file, content.replace(text, by));
    }

    private static InventedRun write(Path out, Tier tier, List<String> journeys, Duration soak, String commit)
            throws IOException {
        Map<String, Long> soaks = journeys.stream().collect(Collectors.toMap(name -> name, name -> soak.toMillis()));
        RunPlan plan = new RunPlan(
                List.of("gate"),
                tier,
                journeys,
                List.of(Part.values()),
                tier.samples(),
                1_000,
                10,
                soaks,
                156,
                200,
                Endurance.heapFor(tier),
                List.of());
        RawFiles raw = RawFiles.under(out);
        raw.plan().append(plan);
        raw.machine()
                .append(new Machine(
                        "Linux",
                        "Intel(R) Core(TM) Ultra 9 185H",
                        22,
                        63L << 30,
                        List.of("WD PC SN8000S SDEPNRK-2T00"),
                        "25",
                        List.of("G1"),
                        "leveldb"));
        raw.checkouts().append(new Checkout(commit, List.of()));
        raw.checkouts().append(new Checkout(commit, List.of()));
        StringBuilder tests = new StringBuilder();
        for (Suite suite : Suite.values()) {
            suite.classes()
                    .forEach(name -> tests.append(
                            "[INFO] Tests run: 7, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 1 s -- in dev.pergola."
                                    + name + "\n"));
        }
        drill(raw, Part.TESTS, tests.toString());
        drill(
                raw,
                Part.KILLS,
                "random  39 kills,   39 at the stage\n156 kills verified in 9 s: 70 acknowledged commits, 5 more stored whole, 0 faults.\n");
        drill(raw, Part.DAMAGE, "All, in 31 s    200 faults:  160 corrupt_store,   40 right, 0 wrong\n");
        for (String name : journeys) {
            journey(Journeys.named(name), plan, raw.of(name));
            InventedSoak.write(Journeys.named(name), tier, soak, raw.of(name).soak());
        }
        return new InventedRun(out);
    }

    private static void drill(RawFiles raw, Part part, String log) throws IOException {
        raw.drills().append(new Drill(part, List.of("command"), 0, 1));
        Files.writeString(raw.logOf(part), log);
    }

    private static void journey(Journey journey, RunPlan plan, RawFiles.OfJourney files) throws IOException {
        files.dataset().append(new Dataset(1, 1, "ab", 11L * plan.tier().vertices(), 1 << 20));
        for (int open = 0; open < plan.opens(); open++) {
            files.openings()
                    .append(new Opening(300_000_000, journey.queries().get(0).id(), 500_000_000, null, USAGE));
            files.levels().append(new Level(1000L * open, 1L << 28, 1L << 30));
        }
        for (Query query : journey.queries()) {
            Judgement right = new Judgement(query.id(), 1_050, 900, 9_000, 0, List.of(), "cafe");
            files.judgements(Part.ORACLE).append(right);
            files.judgements(Part.NEO4J).append(right);
            files.growth().append(new Growth(query.id(), List.of(10L, 500L), List.of(10L, 500L)));
            Map<Reading, long[]> samples = new EnumMap<>(Reading.class);
            for (Reading reading : Reading.values()) {
                samples.put(reading, new long[plan.samples()]);
            }
            samples.put(
                    Reading.NANOS,
                    LongStream.rangeClosed(1, plan.samples())
                            .map(call -> 10 * call)
                            .toArray());
            Map<String, Long> errors = query.isRefused() ? Map.of("budget_exceeded", (long) plan.samples()) : Map.of();
            List<String> plans = List.of("Step [" + query.accessPath() + "]");
            for (int number = 1; number <= 3; number++) {
                files.round(query.id(), number)
                        .append(new Round(query.id(), number, 1_000, plans, errors, null, USAGE, 1L << 30, samples));
            }
        }
    }
}
