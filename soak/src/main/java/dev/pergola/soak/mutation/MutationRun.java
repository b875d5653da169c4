package dev.pergola.soak.mutation;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.query.budget.Limit;
import dev.pergola.storage.error.ErrorCode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs texts on a small graph, which it makes anew now and then, and counts how they end. */
final class MutationRun {
    static final String RESULT = "result";
    static final String FAULT = "FAULT";

    private static final int TEXTS_PER_GRAPH = 500;
    private static final Duration TIMEOUT = Duration.ofMillis(200);

    /** Far past the timeout, so that a busy machine is not taken for a query that ignores it. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private static final QueryOptions OPTIONS =
            QueryOptions.DEFAULT.withLimit(Limit.TIMEOUT, TIMEOUT.toMillis()).withLimit(Limit.MEMORY, 32 << 20);

    private static final Map<String, Object> PARAMETERS = Map.of(
            "id",
            1L,
            "1",
            2L,
            "name",
            "Ann",
            "ids",
            List.of(1L, 2L, 3L, 5L, 8L),
            "fields",
            Map.of("age", 50L, "tags", List.of("x")));

    private static final String GRAPH = """
            CREATE GRAPH main;
            CREATE UNIQUE INDEX person_id ON VERTEX Person (id);
            CREATE INDEX person_name ON VERTEX Person (name, age);
            CREATE INDEX knows_since ON EDGE KNOWS (since);
            INSERT (a:Person {id: 1, name: 'Ann', age: 34, born: DATE '1990-05-17', doc: {tags: ['x', 'y']}, mix: 1}),
                   (b:Person:Admin {id: 2, name: 'Bo', age: 41, mix: 'one', photo: X'00ff'}),
                   (c:Person {id: 3, name: 'Cy😀', score: 2.5, active: true}), (d:City {id: 4, name: 'Graz'}), (),
                   (a)-[:KNOWS {since: 2015, cost: 1}]->(b)-[:KNOWS {since: 2021, cost: 2.5}]->(c)-[:KNOWS {since: 2022, cost: 1}]->(a),
                   (a)-[:KNOWS {since: 2023, cost: 4}]->(c), (b)-[:LIKES]->(b), (a)-[:LIVES_IN]->(d)<-[:LIVES_IN]-(c)
            """;

    private static final String TABLES = """
            CREATE TABLE people (id INT PRIMARY KEY, name TEXT, age INT, born DATE, doc JSON);
            CREATE TABLE links (id INT PRIMARY KEY, src INT REFERENCES people, dst INT, cost DECIMAL(4,1));
            INSERT INTO people VALUES (1, 'Ann', 34, '1990-05-17', {tags: ['x']}), (2, 'Bo', 41, NULL, NULL), (3, NULL, 9, NULL, 1);
            INSERT INTO links VALUES (1, 1, 2, 1), (2, 2, 3, 2.5), (3, 3, 1, NULL), (4, 1, 7, 4);
            CREATE VIEW named AS SELECT id, coalesce(name, '?') AS name FROM people;
            CREATE PROPERTY GRAPH mapped VERTEX TABLES (people)
              EDGE TABLES (links SOURCE KEY (src) REFERENCES people (id) DESTINATION KEY (dst) REFERENCES people (id))
            """;

    private final Pergola database;
    private final Consumer<String> faults;
    private final Map<String, Integer> outcomes = new TreeMap<>();

    MutationRun(Pergola database, Consumer<String> faults) {
        this.database = database;
        this.faults = faults;
        database.execute(TABLES);
    }

    /** The number of texts for each error code, {@link #RESULT} and {@link #FAULT}. */
    Map<String, Integer> outcomes() {
        return outcomes;
    }

    void runMutated(long seed, int texts) {
        Mutator mutator = new Mutator(seed);
        for (int number = 0; number < texts; number++) {
            if (number % TEXTS_PER_GRAPH == 0) {
                resetGraph();
            }
            outcomes.merge(outcomeOf(mutator.next()), 1, Integer::sum);
        }
    }

    void resetGraph() {
        for (String graph : List.copyOf(database.graphs())) {
            database.execute("DROP GRAPH `" + graph.replace("`", "``") + "`");
        }
        database.execute(GRAPH);
    }

    private String outcomeOf(String text) {
        long start = System.nanoTime();
        String outcome = RESULT;
        try {
            database.execute(text, PARAMETERS, OPTIONS);
        } catch (PergolaException e) {
            outcome = e.errorCode() == ErrorCode.INTERNAL_ERROR
                    ? fault(text, e)
                    : e.errorCode().text();
        } catch (RuntimeException | StackOverflowError | AssertionError e) {
            outcome = fault(text, e);
        }
        if (System.nanoTime() - start > PATIENCE.toNanos()) {
            faults.accept(text + "\n    ran far past its timeout");
            return FAULT;
        } else if (outcome.equals(ErrorCode.GRAPH_NOT_FOUND.text())
                && !database.graphs().contains("main")) {
            resetGraph();
        }
        return outcome;
    }

    private String fault(String text, Throwable error) {
        Throwable cause = error;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        List<String> places = Stream.of(cause.getStackTrace())
                .map(String::valueOf)
                .filter(place -> place.contains("pergola"))
                .limit(3)
                .toList();
        faults.accept(text + "\n    " + cause + " at " + places);
        return FAULT;
    }

    /** Runs a text that must succeed. */
    void runUnchanged(String text) {
        database.execute(text, PARAMETERS, QueryOptions.DEFAULT);
    }
}
