package dev.pergola.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.Result;
import dev.pergola.cases.StorageSetup;
import dev.pergola.differential.RandomGraph.Write;
import dev.pergola.naive.Evaluator;
import dev.pergola.naive.Graph;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A mapped graph, and a native graph with the same data, must both give an answer that the naive evaluator allows. */
class MappingDifferentialTest {
    private static final QueryOptions MAPPED = QueryOptions.DEFAULT.withGraph("mapped");

    /** The graph after each commit to the tables, by its sequence. */
    private final TreeMap<Long, Graph> history = new TreeMap<>();

    private final Map<Long, QueryOptions> nativeCopies = new TreeMap<>();
    private Pergola db;
    private RandomTables tables;
    private int telling;

    static LongStream seeds() {
        long first = Long.getLong("pergola.seed", 0);
        return LongStream.range(first, first + Long.getLong("pergola.seeds", StorageSetup.values().length));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesWithTheSameDataAsANativeGraph(long seed, @TempDir Path folder) {
        Dice dice = new Dice(seed);
        StorageSetup setup = List.of(StorageSetup.values()).get((int) (seed % StorageSetup.values().length));
        try (Pergola opened = Pergola.open(folder, setup.settings())) {
            db = opened;
            tables = new RandomTables(dice);
            tables.definitions().forEach(db::execute);
            commit(tables.fill());
            for (int i = 0; i < 100; i++) {
                if (i % 25 == 24) {
                    commit(tables.nextWrite());
                    db.execute("ANALYZE");
                }
                RandomQuery query = feasibleQuery(dice);
                check(query, db.execute(query.text(), query.parameters(), MAPPED));
                checkAccessPaths(query);
            }
            queriesDuringCommits(dice, 40);
            assertThat(telling).as("queries that match something").isGreaterThan(50);
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("-Dpergola.seed=" + seed + " (" + setup + "): " + e.getMessage(), e);
        }
    }

    /** Each result must be that of the rows at the sequence that it reports. The writer goes on until all are in. */
    private void queriesDuringCommits(Dice dice, int count) {
        List<RandomQuery> queries = new ArrayList<>();
        while (queries.size() < count) {
            queries.add(feasibleQuery(dice));
        }
        CompletableFuture<List<Result>> results = CompletableFuture.supplyAsync(
                () -> queries.stream()
                        .map(query -> db.execute(query.text(), query.parameters(), MAPPED))
                        .toList(),
                task -> new Thread(task).start());
        for (int commits = 0; commits < 25 && !results.isDone(); commits++) {
            commit(tables.nextWrite());
        }
        for (int i = 0; i < count; i++) {
            check(queries.get(i), results.join().get(i));
        }
    }

    private void commit(Write write) {
        history.put(db.execute(write.text(), write.parameters()).summary().sequence(), tables.graph());
    }

    /** Most of those that match nothing are thrown away. */
    private RandomQuery feasibleQuery(Dice dice) {
        while (true) {
            RandomQuery query = new RandomQuery(dice, tables.vertices());
            Agreement agreement = agreement(history.lastEntry().getValue(), query);
            if (agreement != null && (agreement.telling() || dice.percent(20))) {
                return query;
            }
        }
    }

    private static Agreement agreement(Graph graph, RandomQuery query) {
        try {
            return new Agreement(graph, query);
        } catch (Evaluator.TooMuchWork tooMuch) {
            return null;
        }
    }

    private void check(RandomQuery query, Result mapped) {
        long sequence = history.floorKey(mapped.summary().sequence());
        Agreement agreement = agreement(history.get(sequence), query);
        if (agreement == null) {
            return;
        }
        telling += agreement.telling() ? 1 : 0;
        Result copied =
                db.execute(query.text(), query.parameters(), nativeCopies.computeIfAbsent(sequence, this::copy));
        try {
            agreement.check(copied.columns(), copied.rows());
            agreement.check(mapped.columns(), mapped.rows());
        } catch (AssertionError e) {
            throw new AssertionError(query.text() + "\n" + query.parameters() + "\n" + e, e);
        }
    }

    /** The copy has once held every kind of value, so that it raises no type error where the tables do not. */
    private QueryOptions copy(long sequence) {
        QueryOptions copy = QueryOptions.DEFAULT.withGraph("copy" + sequence);
        db.execute("CREATE GRAPH " + copy.graph());
        Write kinds = new RandomGraph(new Dice(0)).everyNameAndKind();
        db.execute(kinds.text() + "; MATCH (v) DETACH DELETE v", kinds.parameters(), copy);
        Write insert = RandomGraph.insertOf(history.get(sequence));
        db.execute(insert.text(), insert.parameters(), copy);
        return copy;
    }

    private void checkAccessPaths(RandomQuery query) {
        String plan = db.execute("EXPLAIN ANALYZE " + query.text(), query.parameters(), MAPPED)
                .rows()
                .toString();
        assertThat(plan).as(query.text()).doesNotContain("native_");
        if (!plan.contains("relation_scan_fallback")) {
            assertThat(plan).as(query.text()).contains("fallback_rows=0 ");
        }
    }
}
