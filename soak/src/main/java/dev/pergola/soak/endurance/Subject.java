package dev.pergola.soak.endurance;

import com.fasterxml.jackson.databind.SequenceWriter;
import dev.pergola.Pergola;
import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.Fixture;
import dev.pergola.soak.journey.Journey;
import dev.pergola.soak.journey.JsonLines;
import dev.pergola.soak.journey.Tier;
import dev.pergola.soak.journey.Updates;
import dev.pergola.soak.journey.all.Journeys;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * The process that is measured and killed. Its arguments are the folders of the record, the database and the fixtures, and
 * its life's number. It prints the number of each change once that is durable, and {@link #RIPE} when its time is up. It
 * works on until it is killed.
 */
public final class Subject {
    static final String RIPE = "ripe";

    private static final int WRONG_READS_KEPT = 20;
    private static final int TESTIMONIES_OF_A_LIFE = 1000;
    private static final long LEAST_MS_BETWEEN_TESTIMONIES = 50;

    private final Path out;
    private final Path folder;
    private final int life;
    private final Schedule schedule;
    private final long endMs;
    private final Pergola database;
    private final Readers readers;
    private final RunClock clock;
    private final PacedWriter writer;
    private final AtomicInteger wrongReads = new AtomicInteger();
    private double cpuSeconds;

    private Subject(Path out, Path folder, Fixture fixture, Schedule schedule, int life) throws IOException {
        this.out = out;
        this.folder = folder;
        this.life = life;
        this.schedule = schedule;
        this.endMs = schedule.startMs(life) + schedule.lengthMs(life);
        Updates updates = fixture.journey().updates(fixture.tier());
        this.database = Pergola.open(folder);
        this.readers = new Readers(database, fixture, updates, this::noteWrongRead);
        // Opens the graph, which is not the writer's time.
        database.operations().overview();
        this.clock = new RunClock(schedule.startMs(life));
        this.writer = new PacedWriter(database, fixture.journey().progress(), updates, clock);
        this.cpuSeconds = Gauge.cpuSeconds();
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        run(Journeys::named, arguments);
    }

    static void run(Function<String, Journey> journeys, String[] arguments) throws IOException, InterruptedException {
        ChildJvm.endWithParentOrFailure();
        Path out = Path.of(arguments[0]);
        SoakPlan plan = SoakRecord.readPlan(out);
        Fixture fixture = new Fixture(journeys.apply(plan.journey()), Tier.named(plan.tier()), Path.of(arguments[2]));
        new Subject(out, Path.of(arguments[1]), fixture, plan.schedule(), Integer.parseInt(arguments[3]))
                .live(plan.readers());
    }

    private void live(int readerCount) throws InterruptedException {
        start("soak-writer", () -> writer.run(System.out::println));
        for (int reader = 0; reader < readerCount; reader++) {
            RandomGenerator random = Draws.of("reader " + reader, life);
            start("soak-reader-" + reader, () -> readers.run(random, writer::acknowledged));
        }
        Thread witness = start("soak-witness", this::testify);
        Thread checkpoints = start("soak-checkpoints", this::checkpoint);
        readers.awaitFirstRound();
        for (long due = schedule.startMs(life); due < endMs; ) {
            due = Math.min(endMs, next(schedule.sampleMs(), 0));
            clock.awaitMs(due);
            SoakRecord.append(out, writer.betweenChanges(() -> readers.betweenCalls(this::sample)));
        }
        witness.join();
        checkpoints.join();
        System.out.println(RIPE);
        // Every second kill meets a checkpoint, and the others a log to replay.
        if (life % 2 == 1) {
            database.operations().checkpoint();
        }
    }

    private Sample sample() {
        Map<String, Latencies> latencies = readers.takeLatencies();
        latencies.put(Sample.WRITER, writer.takeLatencies());
        double used = Gauge.cpuSeconds() - cpuSeconds;
        Holdings holdings = clock.paused(() -> Gauge.read(database, folder));
        cpuSeconds = Gauge.cpuSeconds();
        return new Sample(
                life, clock.seconds(), latencies, readers.takeSnapshotChecks(), used, writer.behindSeconds(), holdings);
    }

    /** Between two samples, so that each meets running readers and a running writer. */
    private void checkpoint() {
        long phase = schedule.sampleMs() / 2;
        long due = next(schedule.checkpointMs(), phase);
        do {
            clock.awaitMs(Math.min(due, endMs));
            double start = clock.seconds();
            database.operations().checkpoint();
            SoakRecord.append(out, new Event(life, start, Event.Kind.CHECKPOINT, 1000 * (clock.seconds() - start), ""));
            due = next(schedule.checkpointMs(), phase);
        } while (due < endMs);
    }

    private void testify() {
        RandomGenerator random = Draws.of("witness", life);
        long period = Math.max(LEAST_MS_BETWEEN_TESTIMONIES, schedule.lifeMs() / TESTIMONIES_OF_A_LIFE);
        try (SequenceWriter file = JsonLines.writer(Testimony.fileBeside(folder))) {
            while (true) {
                file.write(readers.testify(random));
                long due = next(period, 0);
                if (due >= endMs) {
                    return;
                }
                clock.awaitMs(due);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The first time after now that is a whole number of periods from the phase. */
    private long next(long periodMs, long phaseMs) {
        long now = clock.nanos() / 1_000_000;
        return now + periodMs - Math.floorMod(now - schedule.startMs(life) - phaseMs, periodMs);
    }

    private void noteWrongRead(String detail) {
        if (wrongReads.getAndUpdate(count -> Math.min(count + 1, WRONG_READS_KEPT)) < WRONG_READS_KEPT) {
            SoakRecord.append(out, new Event(life, clock.seconds(), Event.Kind.WRONG_READ, 0, detail));
        }
    }

    private static Thread start(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.start();
        return thread;
    }
}
