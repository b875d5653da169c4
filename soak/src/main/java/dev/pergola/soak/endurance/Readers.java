package dev.pergola.soak.endurance;

import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.Rows;
import dev.pergola.soak.journey.Fixture;
import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.Progress;
import dev.pergola.soak.journey.Query;
import dev.pergola.soak.journey.Reply;
import dev.pergola.soak.journey.Updates;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.HdrHistogram.Recorder;

/** What the reading threads do: the journey's queries in turn with no pause, and its invariants in between. */
final class Readers {
    private static final int ROUNDS_FOR_A_SNAPSHOT_CHECK = 16;
    private static final int ROUNDS_FOR_A_SPECIAL_INPUT = 512;

    private record Timed(Query query, QueryOptions options, List<Input> inputs, Recorder times) {}

    private record Call(Query query, Input input) {}

    private final Pergola database;
    private final Progress progress;
    private final Updates updates;
    private final Consumer<String> onWrongRead;
    private final List<Timed> timed = new ArrayList<>();

    /** Not timed. They are here since a query that is large, or fails, is the likeliest to leak. */
    private final List<Call> special = new ArrayList<>();

    private final LongAdder snapshotChecks = new LongAdder();
    private final CountDownLatch firstRound = new CountDownLatch(1);
    private final ReadWriteLock calls = new ReentrantReadWriteLock();

    Readers(Pergola database, Fixture fixture, Updates updates, Consumer<String> onWrongRead) throws IOException {
        this.database = database;
        this.progress = fixture.journey().progress();
        this.updates = updates;
        this.onWrongRead = onWrongRead;
        for (Query query : fixture.journey().queries()) {
            List<Input> samples = fixture.inputs(query, Input.Kind.SAMPLE);
            if (query.isRefused()) {
                special.add(new Call(query, samples.get(0)));
            } else {
                timed.add(new Timed(query, query.options(), samples, new Recorder(Latencies.DIGITS)));
            }
            for (Input.Kind kind : List.of(Input.Kind.AWKWARD, Input.Kind.OVER_BUDGET)) {
                fixture.inputs(query, kind).forEach(input -> special.add(new Call(query, input)));
            }
        }
    }

    /** One reader. Never returns. */
    void run(RandomGenerator random, LongSupplier acknowledged) {
        long seen = 0;
        for (long round = 0; ; round++) {
            calls.readLock().lock();
            try {
                timed.forEach(each -> time(each, any(each.inputs, random)));
                if (round % ROUNDS_FOR_A_SNAPSHOT_CHECK == 0) {
                    seen = checkSnapshot(Math.max(seen, acknowledged.getAsLong()), random);
                }
                if (!special.isEmpty() && random.nextInt(ROUNDS_FOR_A_SPECIAL_INPUT) == 0) {
                    checkOutcome(any(special, random));
                }
            } finally {
                calls.readLock().unlock();
            }
        }
    }

    /** Runs some query, mostly with an ordinary input, outside any transaction, as the timed calls are. */
    Testimony testify(RandomGenerator random) {
        Timed ordinary = any(timed, random);
        Call call = special.isEmpty() || random.nextInt(8) > 0
                ? new Call(ordinary.query, any(ordinary.inputs, random))
                : any(special, random);
        calls.readLock().lock();
        try {
            long first = progress.last(database);
            Reply reply = call.query.run(database, call.input);
            return new Testimony(first, progress.last(database), call.query.id(), call.input, reply);
        } finally {
            calls.readLock().unlock();
        }
    }

    /** Since the last call, by query. */
    Map<String, Latencies> takeLatencies() {
        Map<String, Latencies> taken = new LinkedHashMap<>();
        timed.forEach(each -> taken.put(each.query.id(), new Latencies(each.times.getIntervalHistogram())));
        return taken;
    }

    void awaitFirstRound() throws InterruptedException {
        firstRound.await();
    }

    long takeSnapshotChecks() {
        return snapshotChecks.sumThenReset();
    }

    <T> T betweenCalls(Supplier<T> work) {
        calls.writeLock().lock();
        try {
            return work.get();
        } finally {
            calls.writeLock().unlock();
        }
    }

    private void time(Timed each, Input input) {
        long start = System.nanoTime();
        try (Rows rows = database.query(each.query.text(), input.parameters(), each.options)) {
            while (rows.next()) {
                Objects.requireNonNull(rows.row().values());
            }
        }
        each.times.recordValue(System.nanoTime() - start);
    }

    /** Returns the snapshot's last change. */
    private long checkSnapshot(long least, RandomGenerator random) {
        Progress.Inspection found = progress.inspect(database, updates, random);
        if (found.change() < least) {
            onWrongRead.accept("a snapshot at change " + found.change() + " began after change " + least + " was seen");
        }
        found.violations().forEach(violation -> onWrongRead.accept("at change " + found.change() + ", " + violation));
        snapshotChecks.increment();
        firstRound.countDown();
        return found.change();
    }

    private void checkOutcome(Call call) {
        Reply reply = call.query.run(database, call.input);
        if (!Objects.equals(reply.error(), call.query.errorFor(call.input.kind()))) {
            onWrongRead.accept(call.query.id() + " " + call.input.parameters() + " gave "
                    + Objects.requireNonNullElse(reply.error(), "rows"));
        }
    }

    private static <T> T any(List<T> choices, RandomGenerator random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
