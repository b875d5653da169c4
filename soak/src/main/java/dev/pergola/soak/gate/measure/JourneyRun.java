package dev.pergola.soak.gate.measure;

import dev.pergola.Pergola;
import dev.pergola.Settings;
import dev.pergola.operations.Overview;
import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.endurance.Endurance;
import dev.pergola.soak.gate.raw.Dataset;
import dev.pergola.soak.gate.raw.Growth;
import dev.pergola.soak.gate.raw.Part;
import dev.pergola.soak.gate.raw.RawFiles;
import dev.pergola.soak.gate.raw.RunPlan;
import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.Fixture;
import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.Journey;
import dev.pergola.soak.journey.Judgement;
import dev.pergola.soak.journey.Oracle;
import dev.pergola.soak.journey.Query;
import dev.pergola.soak.journey.Tier;
import dev.pergola.soak.journey.peer.Neo4jComparison;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;

/** The parts of a run that belong to one journey. */
final class JourneyRun implements Closeable {
    private static final Settings READING = Settings.DEFAULT.withReadOnly(true).withCreateIfMissing(false);

    /** Neo4j is a second opinion on the oracle, and takes far longer for an input than Pergola does. */
    private static final int MOST_SAMPLES_FOR_NEO4J = 100;

    private final RunPlan plan;
    private final Journey journey;
    private final Fixture fixture;
    private final RawFiles raw;
    private final RawFiles.OfJourney files;
    private final Consumer<String> progress;
    private final Path work;

    JourneyRun(RunPlan plan, Fixture fixture, RawFiles raw, Consumer<String> progress) throws IOException {
        this.plan = plan;
        this.journey = fixture.journey();
        this.fixture = fixture;
        this.raw = raw;
        this.files = raw.of(journey.name());
        this.progress = progress;
        this.work = Files.createTempDirectory(fixture.directory().toAbsolutePath(), "gate-");
    }

    /** Generates and loads what is not cached yet. */
    void load() throws IOException {
        fixture.inputs(journey.queries().get(0));
        try (Pergola database = Pergola.open(copyOf(fixture), READING)) {
            Overview held = database.operations().overview();
            files.dataset()
                    .append(new Dataset(
                            journey.version(),
                            Draws.SEED,
                            fixture.digest(),
                            Fixture.elementsIn(held),
                            held.diskBytes()));
        }
    }

    void judge() throws IOException {
        Oracle oracle = journey.oracle(plan.tier());
        try (Pergola database = Pergola.open(copyOf(fixture), READING)) {
            for (Query query : journey.queries()) {
                List<Input> inputs = fixture.inputsToJudge(query, plan.judged());
                note(Part.ORACLE, Judgement.of(oracle, query, inputs, input -> query.runTwice(database, input)));
            }
        }
    }

    void judgeNeo4j() throws IOException, InterruptedException {
        int samples = Math.min(plan.judged(), MOST_SAMPLES_FOR_NEO4J);
        for (Judgement judgement : Neo4jComparison.run(fixture, journey.oracle(plan.tier()), samples)
                .orElse(List.of())) {
            note(Part.NEO4J, judgement);
        }
    }

    void time() throws IOException, InterruptedException {
        // The collector must not work on this process's oracle while the child is timed.
        System.gc();
        for (int open = 0; open < plan.opens(); open++) {
            runChild(copyOf(fixture), open, work.resolve("errors.txt"));
        }
    }

    void compareSizes() throws IOException {
        List<List<Long>> smaller = examinedAt(plan.smaller());
        List<List<Long>> larger = examinedAt(plan.larger());
        for (int i = 0; i < smaller.size(); i++) {
            files.growth().append(new Growth(journey.queries().get(i).id(), smaller.get(i), larger.get(i)));
        }
    }

    void soak() throws IOException, InterruptedException {
        Duration duration =
                Duration.ofMillis(Objects.requireNonNull(plan.soakMillis().get(journey.name())));
        Endurance.run(fixture, duration, measuredJvm(true), files.soak());
    }

    @Override
    public void close() throws IOException {
        PathUtils.deleteDirectory(work);
    }

    /** This run's own checkpointed copy, since only one process may open the cached database. */
    private Path copyOf(Fixture sized) throws IOException {
        Path folder = work.resolve(sized.tier().toString());
        if (!Files.exists(folder)) {
            try (Pergola database = Pergola.open(sized.copyDatabase(folder))) {
                database.operations().checkpoint();
            }
        }
        return folder;
    }

    private void note(Part part, Judgement judgement) throws IOException {
        files.judgements(part).append(judgement);
        progress.accept(
                judgement.query() + ": " + judgement.inputs() + " inputs, " + judgement.mismatches() + " mismatches");
    }

    /** The first touch of a page of heap can take longer than a query, so all are touched before a long measurement. */
    private ChildJvm measuredJvm(boolean lasts) {
        ChildJvm jvm = ChildJvm.forTiming(plan.heap());
        if (lasts) {
            jvm = jvm.with("-XX:+AlwaysPreTouch");
        }
        for (String option : plan.jvmOptions()) {
            jvm = jvm.with(option);
        }
        return jvm;
    }

    private void runChild(Path database, int open, Path errors) throws IOException, InterruptedException {
        Process child = measuredJvm(open == plan.opens() - 1)
                .command(
                        TimedProcess.class,
                        errors,
                        raw.folder().toString(),
                        journey.name(),
                        fixture.directory().toAbsolutePath().toString(),
                        database.toString(),
                        Integer.toString(open))
                .start();
        Thread relay = new Thread(() -> child.inputReader().lines().forEach(progress));
        relay.start();
        int status = ChildJvm.await(child);
        relay.join();
        if (status != 0) {
            throw new IOException("The timed process ended with status " + status + ". " + Files.readString(errors));
        }
    }

    /** For each query, the count of each input. A query that is always refused has none. */
    private List<List<Long>> examinedAt(Tier tier) throws IOException {
        Fixture sized = new Fixture(journey, tier, fixture.directory());
        List<List<Long>> examined = new ArrayList<>();
        try (Pergola database = Pergola.open(copyOf(sized), READING)) {
            for (Query query : journey.queries()) {
                List<Input> inputs = query.isRefused() ? List.of() : sized.inputs(query, Input.Kind.SAME_AT_EVERY_TIER);
                examined.add(inputs.stream()
                        .map(input -> database.execute(query.text(), input.parameters(), query.options())
                                .summary()
                                .counters()
                                .examined())
                        .toList());
            }
        }
        return examined;
    }
}
