package dev.pergola.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Result;
import dev.pergola.Row;
import dev.pergola.Rows;
import dev.pergola.Settings;
import dev.pergola.differential.RandomGraph.Write;
import dev.pergola.naive.Evaluator;
import dev.pergola.naive.Graph;
import dev.pergola.query.budget.Limit;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A database and its model, which get the same writes and must give the same answers. */
final class Trial implements AutoCloseable {
    private static final List<String> INDEXES = List.of(
            "CREATE UNIQUE INDEX by_id ON VERTEX A (id)",
            "CREATE UNIQUE INDEX by_code ON VERTEX B (code)",
            "CREATE UNIQUE INDEX by_pair ON VERTEX C (b, id)",
            "CREATE INDEX by_num ON VERTEX A (num)",
            "CREATE INDEX by_big ON VERTEX A (big)",
            "CREATE INDEX by_mix ON VERTEX A (mix)",
            "CREATE INDEX by_time ON VERTEX A (t)",
            "CREATE INDEX by_text ON VERTEX B (s, n)",
            "CREATE INDEX edge_by_n ON EDGE R (n)",
            "CREATE INDEX by_triple ON VERTEX C (num, t, f)",
            "CREATE INDEX edge_by_text ON EDGE R (s)",
            "CREATE INDEX edge_by_pair ON EDGE S (mix, big)");

    private static final Pattern WORD = Pattern.compile("\\$?[a-z]+\\d*(\\.[a-z]+)?|\\d+|MATCH|RETURN");
    private static final Pattern WORD_BOUNDARY = Pattern.compile("(?<![\\w$.])(?=[\\w$])|(?<=\\w)(?![\\w.])");
    private static final List<String> ODD_VALUES =
            List.of("NULL", "'a'", "[]", "{}", "1.5", "true", "count(*)", "9223372036854775807", "unknown", "0");

    private final Path folder;
    private final Settings settings;
    private final Dice dice;
    private final RandomGraph writes;

    /** The model after each commit, by the commit's sequence. */
    private final TreeMap<Long, Graph> history = new TreeMap<>();

    private Pergola db;
    private Graph model = new Graph();
    private int compared;
    private int telling;

    Trial(Path folder, Settings settings, long seed) {
        this.folder = folder;
        this.settings = settings;
        this.dice = new Dice(seed);
        this.writes = new RandomGraph(dice);
        this.db = Pergola.open(folder.resolve("db"), settings);
    }

    void loadByInsert() {
        db.execute("CREATE GRAPH g");
        int indexesFirst = dice.below(INDEXES.size() + 1);
        INDEXES.subList(0, indexesFirst).forEach(db::execute);
        commit(RandomGraph.insertOf(writes.initial()));
        INDEXES.subList(indexesFirst, INDEXES.size()).forEach(db::execute);
        commit(writes.everyNameAndKind());
    }

    /** The import makes its own indexes. */
    void loadByImport() throws IOException {
        model = CsvCopy.importable(writes.initial());
        db.importFiles(CsvCopy.write(model, folder));
        compareWholeGraph();
        commit(writes.everyNameAndKind());
    }

    /** Its paths of two edges are enough for the planner to split a scan, and to overflow a small budget. */
    void loadLargeGraph() {
        commit(RandomGraph.insertOf(writes.even(500, 4)));
        commit(writes.everyNameAndKind());
        db.execute("ANALYZE GRAPH");
    }

    /** Runs a query with ample memory and with little, and says whether it was "parallel" and whether it "spilled". */
    Set<String> sweepingQuery() throws IOException {
        RandomQuery query = new RandomQuery(dice, writes.vertices(), true);
        Path scratch = folder.resolve("db").resolve("scratch");
        Files.deleteIfExists(scratch);
        Set<String> reached = new TreeSet<>();
        ifFeasible(query, agreement -> {
            stream(query, QueryOptions.DEFAULT, agreement);
            String plan = db.execute("EXPLAIN " + query.text(), query.parameters())
                    .rows()
                    .toString();
            reached.addAll(plan.contains("Parallel") ? Set.of("parallel") : Set.of());
            try {
                stream(query, QueryOptions.DEFAULT.withLimit(Limit.MEMORY, 3 << 20), agreement);
                reached.addAll(Files.exists(scratch) ? Set.of("spilled") : Set.of());
            } catch (PergolaException e) {
                // One batch of long texts can be too much.
                assertThat(e).hasMessageContaining("raise maxMemoryBytes");
            }
        });
        return reached;
    }

    private void stream(RandomQuery query, QueryOptions options, Agreement agreement) {
        try (Rows cursor = db.query(query.text(), query.parameters(), options)) {
            List<Row> rows = new ArrayList<>();
            while (cursor.next()) {
                rows.add(cursor.row());
            }
            agreement.check(cursor.columns(), rows);
        }
    }

    void reopen() {
        db.close();
        db = Pergola.open(folder.resolve("db"), settings);
        db.execute("ANALYZE GRAPH");
    }

    void queriesBetweenCommits(int count) {
        for (int i = 0; i < count; i++) {
            if (dice.percent(10)) {
                commit(writes.nextWrite());
            }
            RandomQuery query = nextQuery();
            ifFeasible(query, agreement -> {
                Result result = db.execute(query.text(), query.parameters());
                agreement.check(result.columns(), result.rows());
            });
        }
    }

    /** Returns how many of the queries matched something. */
    int clausesBetweenChanges(int count) {
        int matched = 0;
        for (int i = 0; i < count; i++) {
            RandomClauses statement = new RandomClauses(dice, writes.vertices());
            boolean changes = dice.percent(25);
            String text = changes ? statement.write() : statement.query();
            try {
                Graph next = model.copy();
                Agreement agreement = new Agreement(Evaluator.run(next, text, statement.parameters()));
                Result result = db.execute(text, statement.parameters());
                agreement.check(result.columns(), result.rows());
                matched += agreement.telling() ? 1 : 0;
                model = next;
                if (changes) {
                    compareWholeGraph();
                }
            } catch (Evaluator.TooMuchWork tooMuch) {
                // Such a statement is left out.
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError(text + "\n" + statement.parameters() + "\n" + e, e);
            }
        }
        return matched;
    }

    /** Each cursor gives its first row, and the rest only after a commit. */
    void cursorsAcrossCommits(int count) {
        for (int i = 0; i < count; i++) {
            RandomQuery query = nextQuery();
            ifFeasible(query, agreement -> readAcrossCommit(query.text(), query.parameters(), agreement));
        }
        String manyBatches = "MATCH (a WHERE a.id < 12), (b)-[e]-(c) FOR i IN [1, 2, 3] RETURN a.id, b.id, e.id, c.n";
        readAcrossCommit(manyBatches, Map.of(), new Agreement(Evaluator.run(model, manyBatches, Map.of())));
    }

    private void readAcrossCommit(String text, Map<String, Object> parameters, Agreement agreement) {
        try (Rows cursor = db.query(text, parameters)) {
            List<Row> rows = new ArrayList<>(cursor.next() ? List.of(cursor.row()) : List.of());
            commit(writes.nextWrite());
            rows.addAll(cursor.toList());
            agreement.check(cursor.columns(), rows);
        }
    }

    /** Another thread commits meanwhile. Each result must be that of the model at the sequence that it reports. */
    void queriesDuringCommits(int count) {
        List<RandomQuery> queries =
                Stream.generate(this::nextQuery).limit(count).toList();
        List<Write> commits =
                Stream.generate(writes::nextWrite).limit(count / 2).toList();
        CompletableFuture<Void> writer =
                CompletableFuture.runAsync(() -> commits.forEach(this::commit), task -> new Thread(task).start());
        List<Result> results = queries.stream()
                .map(query -> db.execute(query.text(), query.parameters()))
                .toList();
        writer.join();
        for (int i = 0; i < queries.size(); i++) {
            Result result = results.get(i);
            model = history.floorEntry(result.summary().sequence()).getValue();
            ifFeasible(queries.get(i), agreement -> agreement.check(result.columns(), result.rows()));
        }
        model = history.lastEntry().getValue();
    }

    /** Valid queries with a few words swapped for others. Each must give a result or an error that blames the query. */
    void damagedQueries(int count) {
        QueryOptions brief = QueryOptions.DEFAULT.withLimit(Limit.TIMEOUT, 50);
        for (int i = 0; i < count; i++) {
            RandomQuery query = new RandomQuery(dice, writes.vertices());
            List<String> words = Arrays.asList(WORD_BOUNDARY.split(query.text()));
            List<String> spares = words.stream().filter(WORD.asMatchPredicate()).toList();
            for (int changes = 1 + dice.below(2); changes > 0; changes--) {
                int place = dice.below(words.size());
                while (!WORD.matcher(words.get(place)).matches()) {
                    place = dice.below(words.size());
                }
                words.set(place, dice.percent(70) ? dice.pick(spares) : dice.pick(ODD_VALUES));
            }
            String text = String.join("", words);
            try {
                db.execute(text, query.parameters(), brief);
            } catch (PergolaException e) {
                if (e.errorCode() == ErrorCode.INTERNAL_ERROR) {
                    throw new AssertionError(text + "\n" + query.parameters() + "\n" + e, e);
                }
            }
        }
    }

    /** The first word of each step in the plans of some random queries. */
    Set<String> plannedSteps(int count) {
        Set<String> steps = new TreeSet<>();
        for (int i = 0; i < count; i++) {
            RandomQuery query = new RandomQuery(dice, writes.vertices());
            for (Row step : db.execute("EXPLAIN " + query.text(), query.parameters())) {
                steps.add(step.getString(0).replaceFirst("^\\W+", "").split(" ", 2)[0]);
            }
        }
        return steps;
    }

    void compareWholeGraph() {
        for (String text :
                List.of("MATCH (a) RETURN a", "MATCH p = ()-[]->() RETURN p", "MATCH p = ()<-[]-() RETURN p")) {
            Result result = db.execute(text);
            new Agreement(Evaluator.run(model, text, Map.of())).check(result.columns(), result.rows());
        }
    }

    /** The share of the queries so far that matched something. */
    double tellingShare() {
        return (double) telling / compared;
    }

    /** A query that matches nothing shows little, so most of those are thrown away. */
    private RandomQuery nextQuery() {
        while (true) {
            RandomQuery query = new RandomQuery(dice, writes.vertices());
            Agreement agreement = agreementOn(query);
            if (agreement != null && (agreement.telling() || dice.percent(20))) {
                return query;
            }
        }
    }

    /** Null if the query is too much work for the evaluator. */
    private Agreement agreementOn(RandomQuery query) {
        try {
            return new Agreement(model, query);
        } catch (Evaluator.TooMuchWork tooMuch) {
            return null;
        }
    }

    private void commit(Write write) {
        Graph next = model.copy();
        Evaluator.run(next, write.text(), write.parameters());
        Result result = db.execute(write.text(), write.parameters());
        assertThat(result.changes().verticesCreated())
                .as(write.text())
                .isEqualTo(next.nodes().size() - model.nodes().size());
        assertThat(result.changes().edgesCreated())
                .as(write.text())
                .isEqualTo(next.arcs().size() - model.arcs().size());
        history.put(result.summary().sequence(), next);
        model = next;
    }

    private void ifFeasible(RandomQuery query, Consumer<Agreement> check) {
        compared++;
        Agreement agreement = agreementOn(query);
        if (agreement == null) {
            return;
        }
        telling += agreement.telling() ? 1 : 0;
        try {
            check.accept(agreement);
        } catch (RuntimeException | AssertionError e) {
            String report = query.text() + "\n" + query.parameters() + "\n" + e;
            throw new AssertionError(report.replace("long ".repeat(300), "long..."), e);
        }
    }

    @Override
    public void close() {
        db.close();
    }
}
