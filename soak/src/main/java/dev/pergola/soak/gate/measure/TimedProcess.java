package dev.pergola.soak.gate.measure;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.Settings;
import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.gate.raw.Level;
import dev.pergola.soak.gate.raw.Opening;
import dev.pergola.soak.gate.raw.RawFiles;
import dev.pergola.soak.gate.raw.Round;
import dev.pergola.soak.gate.raw.RunPlan;
import dev.pergola.soak.gate.raw.Usage;
import dev.pergola.soak.journey.Fixture;
import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.Query;
import dev.pergola.soak.journey.all.Journeys;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The child that is measured. It holds no oracle. It opens a database and asks a first query; the last of a journey's
 * children then goes on to the rounds.
 */
public final class TimedProcess {
    private final RunPlan plan;
    private final Fixture fixture;
    private final RawFiles.OfJourney files;
    private final ProcessUsage process = new ProcessUsage();

    private TimedProcess(RunPlan plan, Fixture fixture, RawFiles.OfJourney files) {
        this.plan = plan;
        this.fixture = fixture;
        this.files = files;
    }

    /** The arguments: the raw files' folder, the journey, its data's directory, the database, and which open this is, from 0. */
    public static void main(String[] arguments) throws IOException {
        ChildJvm.endWithParentOrFailure();
        RawFiles raw = new RawFiles(Path.of(arguments[0]));
        RunPlan plan = raw.plan().readOnlyEntry();
        Fixture fixture = new Fixture(Journeys.named(arguments[1]), plan.tier(), Path.of(arguments[2]));
        new TimedProcess(plan, fixture, raw.of(arguments[1]))
                .run(Path.of(arguments[3]), Integer.parseInt(arguments[4]));
    }

    private void run(Path folder, int open) throws IOException {
        List<Query> queries = fixture.journey().queries();
        Query first = queries.get(open % queries.size());
        List<Input> inputs = fixture.inputs(first, Input.Kind.WARM_UP);
        Input input = inputs.get(open % inputs.size());
        Usage start = process.soFar();
        long startNanos = System.nanoTime();
        try (Pergola database = Pergola.open(folder, Settings.DEFAULT.withCreateIfMissing(false))) {
            // A graph is opened at its first use, which belongs to the open and not to the query.
            database.operations().overview();
            long openNanos = System.nanoTime() - startNanos;
            TimedCall call = TimedCall.make(database, first.text(), input, first.options());
            PergolaException failure = call.failure();
            files.openings()
                    .append(new Opening(
                            openNanos,
                            first.id(),
                            call.nanos(),
                            failure == null ? null : first.errorOf(input, failure),
                            process.soFar().since(start)));
            if (open == plan.opens() - 1) {
                timeRounds(database, queries);
            }
        }
    }

    /** The queries take turns, so that the rounds of each lie apart. */
    private void timeRounds(Pergola database, List<Query> queries) throws IOException {
        List<QueryTimer> timers = new ArrayList<>();
        for (Query query : queries) {
            List<Input> samples = fixture.inputs(query, Input.Kind.SAMPLE).subList(0, plan.samples());
            QueryTimer timer = new QueryTimer(database, query, samples, process);
            timer.warmUp(fixture.inputs(query, Input.Kind.WARM_UP));
            timers.add(timer);
        }
        for (int number = 1; number <= RunPlan.ROUNDS; number++) {
            for (QueryTimer timer : timers) {
                Round round = timer.round(number);
                files.round(round.query(), number).append(round);
                System.out.printf(
                        "%s round %d: %,d calls in %,d ms%n",
                        round.query(), number, round.size(), round.usage().nanos() / 1_000_000);
            }
        }
        for (Level level : process.levels()) {
            files.levels().append(level);
        }
    }
}
