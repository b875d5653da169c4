package dev.pergola.actors;

import static dev.pergola.actors.Fixture.RUNAWAY;
import static dev.pergola.actors.Fixture.assertFails;
import static dev.pergola.actors.Fixture.await;
import static dev.pergola.actors.Fixture.within;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.AsyncRows;
import dev.pergola.QueryOptions;
import dev.pergola.Result;
import dev.pergola.query.budget.Limit;
import dev.pergola.query.budget.MemoryPool;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class RunawayTest {
    private Fixture fixture;

    @BeforeEach
    void open(@TempDir Path folder) {
        fixture = new Fixture(folder);
        fixture.addCompleteGraph();
    }

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void endsWithTimeoutOrBudgetExceededAndFreesEverything() throws Exception {
        QueryOptions fewEdges = QueryOptions.DEFAULT.withLimit(Limit.EXPANDED_EDGES, 100_000);

        assertFails("timeout", () -> fixture.db.execute(RUNAWAY, Map.of(), within(50)));
        assertFails("timeout", fixture.start(RUNAWAY, within(50))::join);
        assertFails("budget_exceeded", () -> fixture.db.query(RUNAWAY, Map.of(), fewEdges));
        assertFails("budget_exceeded", fixture.start(RUNAWAY, fewEdges)::join);

        fixture.awaitNothingHeld();
    }

    @Test
    void shortQueriesAndCommitsGoOnBesideMoreRunawaysThanCores() throws Exception {
        List<CompletableFuture<Result>> runaways = Stream.generate(
                        () -> fixture.start(RUNAWAY, QueryOptions.DEFAULT.withoutTimeout()))
                .limit(4L * Runtime.getRuntime().availableProcessors())
                .toList();

        for (int i = 1; i <= 10; i++) {
            fixture.db.execute("INSERT (:Item)");
            fixture.start("INSERT (:Item)", QueryOptions.DEFAULT).join();
            Result count = fixture.start("MATCH (n:Item) RETURN count(n)", QueryOptions.DEFAULT)
                    .join();
            assertThat(count.single().getLong(0)).isEqualTo(2L * i).isEqualTo(fixture.count("Item"));
        }
        assertFails("timeout", fixture.start(RUNAWAY, within(20))::join);

        assertThat(runaways).noneMatch(CompletableFuture::isDone);
        runaways.forEach(runaway -> runaway.cancel(false));
        fixture.awaitNothingHeld();
    }

    @Test
    void rowsHeldForExecuteCountAgainstTheMemoryBudget() {
        long before = MemoryPool.PROCESS.used();
        QueryOptions small = QueryOptions.DEFAULT.withLimit(Limit.MEMORY, 4 << 20);

        assertFails(
                "budget_exceeded", () -> fixture.db.execute("MATCH (a)-[]->{8}(b) RETURN a.id, b.id", Map.of(), small));

        assertThat(MemoryPool.PROCESS.used()).isEqualTo(before);
    }

    @Test
    void closingAnAsyncCursorCancelsTheBatchThatIsAwaited() {
        AsyncRows rows = fixture.db.queryAsync(RUNAWAY, Map.of(), QueryOptions.DEFAULT);
        CompletableFuture<?> batch = rows.next().toCompletableFuture();

        rows.close();

        assertFails("cancelled", batch::join);
    }

    @Test
    void anInterruptCancelsTheCallAndStaysSet() throws Exception {
        CompletableFuture<Boolean> stillInterrupted = new CompletableFuture<>();
        Thread caller = new Thread(() -> stillInterrupted.completeAsync(
                () -> {
                    assertFails("cancelled", () -> fixture.db.execute(RUNAWAY));
                    assertFails("cancelled", () -> fixture.db.execute("INSERT (:Item)"));
                    return Thread.currentThread().isInterrupted();
                },
                Runnable::run));
        caller.start();
        await(() -> fixture.inside().runningQueries() == 1);

        caller.interrupt();

        assertThat(stillInterrupted.join()).isTrue();
        assertThat(fixture.count("Item")).isZero();
    }

    @Test
    void closingTheDatabaseEndsARunaway() {
        CompletableFuture<Result> runaway = fixture.start(RUNAWAY, QueryOptions.DEFAULT);

        fixture.close();

        assertFails("database_closed", runaway::join);
    }

    /** The tests' system has Pekko's default, which is to exit the JVM if such an error leaves an actor. */
    @Test
    void aFatalErrorEndsOnlyItsOwnQuery() {
        Map.of("limit_exceeded", new StackOverflowError(), "budget_exceeded", new OutOfMemoryError())
                .forEach((code, error) -> {
                    Map<String, Object> parameters = Map.of("list", listThatThrows(error));
                    String text = "FOR x IN $list RETURN x";
                    assertFails(code, () -> fixture.db.execute(text, parameters));
                    assertFails(code, fixture.db.executeAsync(text, parameters).toCompletableFuture()::join);
                });

        assertThat(fixture.start("RETURN 1", QueryOptions.DEFAULT).join().rows())
                .hasSize(1);
    }

    private static List<Object> listThatThrows(Error error) {
        return new AbstractList<>() {
            @Override
            public Object get(int index) {
                throw error;
            }

            @Override
            public int size() {
                return 1;
            }
        };
    }
}
