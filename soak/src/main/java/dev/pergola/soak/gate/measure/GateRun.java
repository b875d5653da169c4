package dev.pergola.soak.gate.measure;

import dev.pergola.soak.gate.raw.Checkout;
import dev.pergola.soak.gate.raw.Failure;
import dev.pergola.soak.gate.raw.Machine;
import dev.pergola.soak.gate.raw.Part;
import dev.pergola.soak.gate.raw.RawFiles;
import dev.pergola.soak.gate.raw.RunPlan;
import dev.pergola.soak.journey.Fixture;
import dev.pergola.soak.journey.NativeJourney;
import dev.pergola.soak.journey.all.Journeys;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;

/** Runs the parts of a plan one after the other. One that fails is written down, and the rest go on. */
public final class GateRun {
    private interface Step {
        void run() throws IOException, InterruptedException;
    }

    private final RunPlan plan;
    private final Drills drills;
    private final Path data;
    private final RawFiles raw;
    private final PrintWriter progress;
    private final long startNanos = System.nanoTime();

    public GateRun(RunPlan plan, Drills drills, PrintWriter progress) {
        this.plan = plan;
        this.drills = drills;
        this.data = drills.work();
        this.raw = drills.raw();
        this.progress = progress;
    }

    public void run() throws IOException, InterruptedException {
        raw.plan().append(plan);
        raw.machine().append(Machine.thisOne());
        raw.checkouts().append(Checkout.of(drills.root()));
        for (String journey : plan.journeys()) {
            Fixture fixture = new Fixture(Journeys.named(journey), plan.tier(), data);
            // No part can do without the data, so a failure to load it is that of the first.
            attempt(
                    plan.parts().get(0),
                    journey,
                    "generating and loading, unless it is cached",
                    () -> runJourney(fixture));
        }
        attempt(Part.KILLS, "", plan.kills() + " kills", () -> drills.kills(plan.kills()));
        attempt(Part.DAMAGE, "", plan.faults() + " damaged files", () -> drills.damage(plan.faults()));
        attempt(Part.TESTS, "", "tests, through Maven", drills::tests);
        raw.checkouts().append(Checkout.of(drills.root()));
        say("done");
    }

    private void runJourney(Fixture fixture) throws IOException, InterruptedException {
        String name = fixture.journey().name();
        try (JourneyRun run = new JourneyRun(plan, fixture, raw, line -> say("  " + line))) {
            run.load();
            attempt(Part.ORACLE, name, "judging Pergola's answers", run::judge);
            if (fixture.journey() instanceof NativeJourney) {
                attempt(Part.NEO4J, name, "judging Neo4j's answers", run::judgeNeo4j);
            }
            attempt(Part.TIMING, name, "cold opens and rounds", run::time);
            attempt(Part.SIZES, name, "examined at " + plan.smaller() + " and " + plan.larger(), run::compareSizes);
            if (plan.soaks(name)) {
                attempt(Part.SOAK, name, "soak", run::soak);
            }
        }
    }

    private void attempt(Part part, String subject, String what, Step step) throws IOException, InterruptedException {
        if (plan.has(part)) {
            say(subject.isEmpty() ? what : subject + ": " + what);
            try {
                step.run();
            } catch (IOException | RuntimeException e) {
                e.printStackTrace(progress);
                raw.failures().append(new Failure(part, subject, e.toString()));
            }
        }
    }

    private void say(String line) {
        Duration since = Duration.ofNanos(System.nanoTime() - startNanos);
        progress.printf("%3d:%02d %s%n", since.toMinutes(), since.toSecondsPart(), line)
                .flush();
    }
}
