package dev.pergola.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Counters;
import dev.pergola.query.budget.MemoryPool;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.graph.CommitOutcome;
import dev.pergola.storage.graph.FoldTask;
import dev.pergola.storage.graph.GraphStore;
import dev.pergola.storage.graph.IndexBuild;
import dev.pergola.storage.graph.IndexRequest;
import dev.pergola.storage.graph.Proposal;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.graph.Transaction;
import dev.pergola.storage.keyspace.leveldb.LevelDbKeyspace;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.page.PageCache;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The engine over a real store. A row is its values as text, with {@code |} between them. */
final class TestGraph implements AutoCloseable {
    private static final long SLICE_NANOS = 2_000_000;

    final MemoryPool pool = new MemoryPool(1L << 28);
    final QueryEngine engine = new QueryEngine(pool);
    final GraphStore store;

    /** Those of the last run that finished. */
    Counters counters = Counters.NONE;

    TestGraph(Path folder) {
        this(GraphStore.open(LevelDbKeyspace.create(folder), new PageCache(1L << 28), PageGeometry.DEFAULT));
    }

    TestGraph(GraphStore store) {
        this.store = store;
    }

    static List<Integer> range(int size) {
        return IntStream.range(0, size).boxed().toList();
    }

    /** Adds {@code (:V {id})} from 0 up with a unique index, and {@code [:E {w}]} for each source, target and weight. */
    TestGraph load(int vertices, List<int[]> edges) {
        rows("FOR i IN $ids INSERT (:V {id: i})", Map.of("ids", range(vertices)));
        index("v_id", "V", true, "id");
        rows(
                "FOR e IN $edges MATCH (a:V {id: e[0]}), (b:V {id: e[1]}) INSERT (a)-[:E {w: e[2]}]->(b)",
                Map.of("edges", edges));
        for (FoldTask fold = store.nextFold(true); fold != null; fold = store.nextFold(true)) {
            fold.run();
            store.install(fold);
        }
        return this;
    }

    void index(String name, String label, boolean unique, String... properties) {
        index(ElementKind.VERTEX, name, label, unique, properties);
    }

    void index(ElementKind kind, String name, String label, boolean unique, String... properties) {
        IndexBuild build = store.createIndex(
                new IndexRequest(
                        name,
                        kind,
                        new IndexRequest.Name(label, false),
                        Arrays.stream(properties)
                                .map(property -> new IndexRequest.Name(property, false))
                                .toList(),
                        unique),
                Path.of(System.getProperty("java.io.tmpdir")));
        while (!build.step()) {
            // Nothing is committed meanwhile.
        }
    }

    List<String> rows(String text) {
        return rows(text, Map.of());
    }

    List<String> rows(String text, Map<String, ?> parameters) {
        return rows(text, parameters, Budget.DEFAULT);
    }

    List<String> rows(String text, Map<String, ?> parameters, Budget budget) {
        CachedStatement statement = engine.parse(text).get(0);
        if (!statement.writes()) {
            try (Snapshot snapshot = store.acquire()) {
                Plan plan = engine.plan(statement, snapshot.reader());
                return drain(plan, engine.start(plan, snapshot.reader(), parameters, budget));
            }
        }
        try (Transaction transaction = store.begin()) {
            Plan plan = engine.plan(statement, transaction.reader());
            List<String> rows = drain(plan, engine.start(plan, transaction, parameters, budget));
            Proposal proposal = transaction.propose();
            if (proposal != null && store.commit(List.of(proposal)).get(0) instanceof CommitOutcome.Rejected rejected) {
                throw rejected.error();
            }
            return rows;
        }
    }

    Plan plan(String text) {
        try (Snapshot snapshot = store.acquire()) {
            return engine.plan(engine.parse(text).get(0), snapshot.reader());
        }
    }

    String explain(String text) {
        return String.join("\n", rows("EXPLAIN " + text));
    }

    /** The error as {@code code: message}. */
    String failure(String text, Map<String, ?> parameters, Budget budget) {
        CodedException error = catchThrowableOfType(CodedException.class, () -> rows(text, parameters, budget));
        assertThat(error).as("the error of %.200s", text).isNotNull();
        return error.code().text() + ": " + error.getMessage();
    }

    String failure(String text) {
        return failure(text, Map.of(), Budget.DEFAULT);
    }

    @Override
    public void close() {
        store.close();
        assertThat(pool.used()).as("memory that runs kept").isZero();
    }

    List<String> drain(Plan plan, QueryRun run) {
        List<String> rows = new ArrayList<>();
        while (!run.done()) {
            RowBatch batch = run.advance(SLICE_NANOS);
            for (int row : range(batch.size())) {
                rows.add(IntStream.range(0, plan.columns().size())
                        .mapToObj(column -> String.valueOf(batch.get(row, column)))
                        .collect(Collectors.joining("|")));
            }
        }
        counters = run.counters();
        return rows;
    }
}
