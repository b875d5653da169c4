package dev.pergola.actors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Row;
import dev.pergola.Session;
import dev.pergola.Settings;
import dev.pergola.Statements;
import dev.pergola.actors.Ledger.Kind;
import dev.pergola.actors.Ledger.Operation;
import dev.pergola.read.Read;
import dev.pergola.storage.model.PageGeometry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random concurrent transactions in every form, beside indexes that come and go, must read and leave what they do one by
 * one in commit order on a model. {@code -Dpergola.seeds=N} runs more seeds.
 */
@Timeout(120)
class SerialReplayTest {
    private static final int KEYS = 8;
    private static final int THREADS = 4;
    private static final int OPENINGS = 3;
    private static final int TRANSACTIONS = 30;

    /** Gives every writing transaction a commit, and so a place in the order, of its own. */
    private static final String TICK = "INSERT (:Tick)";

    private record Done(long sequence, boolean writes, List<Operation> operations, List<List<Long>> answers) {}

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("pergola.seeds", 2));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesWithTheTransactionsRunOneByOne(long seed, @TempDir Path folder) {
        Settings settings = seed % 2 == 0
                ? Fixture.SETTINGS
                : Fixture.SETTINGS.withPageGeometry(PageGeometry.TINY).withCacheBytes(4096);
        Random random = new Random(seed);
        Ledger model = new Ledger();
        long ticks = 0;
        for (int opening = 0; opening <= OPENINGS; opening++) {
            try (Fixture fixture = new Fixture(folder, settings)) {
                assertSameState(fixture.db, model, ticks);
                if (opening < OPENINGS) {
                    for (Done done :
                            runConcurrently(fixture.db, random.longs(THREADS).toArray())) {
                        assertThat(done.answers())
                                .as("seed %d: %s", seed, done)
                                .isEqualTo(done.operations().stream()
                                        .map(model::apply)
                                        .toList());
                        ticks += done.writes() ? 1 : 0;
                    }
                    assertSameState(fixture.db, model, ticks);
                }
                fixture.assertSound();
            }
        }
        assertThat(ticks).isGreaterThan(TRANSACTIONS);
    }

    /** In commit order. One that only read comes after the commit that it saw. */
    private static List<Done> runConcurrently(Pergola db, long[] seeds) {
        Collection<Done> done = new ConcurrentLinkedQueue<>();
        Race.onThreads(THREADS, thread -> {
            Random random = new Random(seeds[thread]);
            for (int i = 0; i < TRANSACTIONS; i++) {
                if (thread == 0 && i % 6 == 0) {
                    changeAnIndex(db, random);
                }
                runOne(db, random, done);
            }
        });
        return done.stream()
                .sorted(Comparator.comparing(Done::sequence).thenComparing(one -> !one.writes()))
                .toList();
    }

    private static void changeAnIndex(Pergola db, Random random) {
        db.execute(List.of(
                        "CREATE UNIQUE INDEX IF NOT EXISTS k ON VERTEX Account (k)",
                        "CREATE INDEX IF NOT EXISTS v ON VERTEX Account (v)",
                        "DROP INDEX IF EXISTS k",
                        "DROP INDEX IF EXISTS v")
                .get(random.nextInt(random.nextBoolean() ? 2 : 4)));
    }

    private static void runOne(Pergola db, Random random, Collection<Done> done) {
        boolean writes = random.nextInt(5) > 0;
        List<Kind> kinds = writes ? List.of(Kind.values()) : Kind.READING;
        List<Operation> operations = Stream.generate(() -> new Operation(
                        kinds.get(random.nextInt(kinds.size())), random.nextInt(KEYS), random.nextInt(KEYS)))
                .limit(1L + random.nextInt(4))
                .toList();
        List<List<Long>> answers = new ArrayList<>();
        Consumer<Long> committed = sequence -> done.add(new Done(sequence, writes, operations, answers));
        switch (random.nextInt(3)) {
            case 0 -> committed.accept(asOneText(db, operations, writes, answers));
            case 1 ->
                db.graph().transaction(tx -> {
                    answers.clear();
                    operations.forEach(operation ->
                            answers.add(operation.kind().hasTypedForm ? operation.typed(tx) : ask(tx, operation)));
                    if (writes) {
                        tx.execute(TICK);
                    }
                    tx.afterCommit(committed::accept);
                });
            default -> {
                try (Session session = db.session()) {
                    session.execute("START TRANSACTION");
                    operations.forEach(operation -> answers.add(ask(session, operation)));
                    if (writes) {
                        session.execute(TICK);
                    }
                    if (random.nextInt(4) > 0) {
                        committed.accept(session.execute("COMMIT").summary().sequence());
                    }
                } catch (PergolaException lost) {
                    assertThat(lost.code()).as(lost.getMessage()).isEqualTo("version_conflict");
                }
            }
        }
    }

    private static long asOneText(Pergola db, List<Operation> operations, boolean writes, List<List<Long>> answers) {
        StringBuilder text = new StringBuilder("START TRANSACTION;");
        Map<String, Long> parameters = new HashMap<>();
        for (int i = 0; i < operations.size(); i++) {
            Operation operation = operations.get(i);
            text.append(operation.text("a" + i, "b" + i)).append(';');
            parameters.putAll(Map.of("a" + i, operation.a(), "b" + i, operation.b()));
        }
        List<List<Long>> all = new ArrayList<>();
        AtomicLong sequence = new AtomicLong();
        db.queryEach(text + (writes ? TICK + ";" : "") + "COMMIT", parameters, QueryOptions.DEFAULT, rows -> {
            all.add(numbersOf(rows.toList()));
            sequence.set(rows.summary().sequence());
        });
        answers.addAll(all.subList(1, 1 + operations.size()));
        return sequence.get();
    }

    private static List<Long> ask(Statements statements, Operation operation) {
        return numbersOf(statements
                .execute(operation.text("a", "b"), Map.of("a", operation.a(), "b", operation.b()))
                .rows());
    }

    private static List<Long> numbersOf(List<Row> rows) {
        return rows.stream().map(row -> row.getLong(0)).toList();
    }

    private static void assertSameState(Pergola db, Ledger model, long ticks) {
        assertThat(db.execute("MATCH (n:Account) RETURN n.k, n.v ORDER BY n.k").rows())
                .map(row -> Map.entry(row.getLong(0), row.getLong(1)))
                .containsExactlyElementsOf(model.values.entrySet());
        assertThat(db.execute("MATCH (n)-[]->(m) RETURN n.k, m.k").rows())
                .map(row -> List.of(row.getLong(0), row.getLong(1)))
                .containsExactlyInAnyOrderElementsOf(model.links);
        assertThat(db.graph().count(Read.vertices("Tick"))).isEqualTo(ticks);
    }
}
