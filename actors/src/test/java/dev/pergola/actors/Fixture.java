package dev.pergola.actors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Result;
import dev.pergola.Settings;
import dev.pergola.storage.check.GraphCheck;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.PageGeometry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.slf4j.LoggerFactory;

/** A database opened through the API, with a second share of it that shows its insides. */
final class Fixture implements AutoCloseable {
    /** Lists 30^13 walks on the graph of {@link #addCompleteGraph}. */
    static final String RUNAWAY = "MATCH p = (a:Corner)-[:TO]->{12}(b) WHERE size(nodes(p)) < a.id RETURN sum(b.id)";

    /** Starting a system for each test would take most of their time. */
    static final ActorSystem<Void> SYSTEM = startSystem();

    static final Settings SETTINGS = Settings.DEFAULT.withActorSystem(SYSTEM);

    /** The tests of the client put their own here, and run the same suites. */
    static BiFunction<Path, Settings, Pergola> opener = Pergola::open;

    final Pergola db;
    private final OpenDatabases.Share share;
    private boolean closed;

    Fixture(Path folder) {
        this(folder, SETTINGS);
    }

    Fixture(Path folder, Settings settings) {
        db = opener.apply(folder, settings);
        share = OpenDatabases.open(
                folder, new DatabaseOptions(false, 0, PageGeometry.DEFAULT, 1, 1, Duration.ofSeconds(1), null));
    }

    Database inside() {
        return share.database();
    }

    /** Keeps every commit to the default graph waiting, until the result is run. */
    Runnable holdTheTurn() {
        OpenGraph graph = inside().graphs().enter(null);
        Ticket turn = graph.writer().takeTurn();
        turn.answer().join();
        return () -> {
            graph.writer().giveBack(turn);
            graph.leave();
        };
    }

    int waitingCommits() {
        OpenGraph graph = inside().graphs().enter(null);
        graph.leave();
        return graph.writer().waitingCount();
    }

    /** Checks every invariant of the default graph's keys and pages. */
    void assertSound() {
        OpenGraph graph = inside().graphs().enter(null);
        try (Snapshot snapshot = graph.store().acquire()) {
            assertThat(GraphCheck.run(snapshot.view(), () -> false).examples()).isEmpty();
        } finally {
            graph.leave();
        }
    }

    void addCompleteGraph() {
        db.execute("FOR i IN $ids INSERT (:Corner {id: i})", Map.of("ids", numbers(30)));
        db.execute("MATCH (a:Corner), (b:Corner) WHERE a <> b INSERT (a)-[:TO]->(b)");
    }

    void addItems(int count) {
        db.execute("FOR i IN $ids INSERT (:Item {id: i})", Map.of("ids", numbers(count)));
    }

    long count(String label) {
        return db.execute("MATCH (n:" + label + ") RETURN count(n)").single().getLong(0);
    }

    CompletableFuture<Result> start(String text, QueryOptions options) {
        return db.executeAsync(text, Map.of(), options).toCompletableFuture();
    }

    void awaitNothingHeld() throws Exception {
        await(() -> inside().runningQueries() == 0 && inside().leasesHeld() == 0);
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            share.release();
            db.close();
        }
    }

    private static ActorSystem<Void> startSystem() {
        // SLF4J prints a warning if Pekko's threads race to initialize it.
        LoggerFactory.getILoggerFactory();
        return ActorSystem.create(Behaviors.empty(), "tests");
    }

    static List<Long> numbers(int count) {
        return LongStream.range(0, count).boxed().toList();
    }

    static QueryOptions within(long millis) {
        return QueryOptions.DEFAULT.withTimeout(Duration.ofMillis(millis));
    }

    static PergolaException assertFails(String code, ThrowingCallable call) {
        Throwable thrown = catchThrowable(call);
        Throwable error = thrown instanceof CompletionException ? thrown.getCause() : thrown;
        assertThat(error).isInstanceOf(PergolaException.class);
        assertThat(((PergolaException) error).code()).as(error.getMessage()).isEqualTo(code);
        return (PergolaException) error;
    }

    static void await(Callable<Boolean> condition) throws Exception {
        long start = System.nanoTime();
        while (!condition.call()) {
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(30));
            Thread.sleep(2);
        }
    }
}
