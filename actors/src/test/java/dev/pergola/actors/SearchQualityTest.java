package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pergola.Graph;
import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.Result;
import dev.pergola.query.budget.Limit;
import dev.pergola.query.format.JsonValueReader;
import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What searches find, against answers that are worked out here, and what they may spend on it. */
class SearchQualityTest {
    private static final int VECTORS = 5000;
    private static final int DIMENSIONS = 8;

    @TempDir
    Path folder;

    private static List<Object> column(Result result) {
        return result.rows().stream().map(row -> row.get(0)).toList();
    }

    private static double distance(double[] left, double[] right) {
        return IntStream.range(0, DIMENSIONS)
                .mapToDouble(i -> Math.pow(left[i] - right[i], 2))
                .sum();
    }

    @Test
    void findsTheNearestUnderEverySortOfFilterAndWithinItsBudget() {
        long seed = System.nanoTime();
        System.out.println("Seed " + seed);
        Random random = new Random(seed);
        double[][] vectors = Stream.generate(() -> random.doubles(DIMENSIONS).toArray())
                .limit(VECTORS)
                .toArray(double[][]::new);
        try (Fixture fixture = new Fixture(folder)) {
            Pergola db = fixture.db;
            db.execute(
                    "FOR v IN $all WITH OFFSET i INSERT (:P {id: i, v: v, x: v[0], tenant: i % 100, sought: i % 100, text: 'word'})",
                    Map.of("all", vectors));
            db.execute("CREATE INDEX by_sought ON VERTEX P (sought); CREATE FULLTEXT INDEX words ON VERTEX P (text);"
                    + " CREATE VECTOR INDEX near ON VERTEX P (v) OPTIONS (dimensions => 8, similarity => 'euclidean', build_candidates => 40);"
                    + " MATCH (p:P WHERE p.id < 150) DELETE p");
            Map<String, IntPredicate> filters = Map.of(
                    "{}", id -> true,
                    "{tenant: {lt: 60}}", id -> id % 100 < 60,
                    "{tenant: 7}", id -> id % 100 == 7,
                    "{sought: [7, 8], id: {gte: 1000}}", id -> (id % 100 == 7 || id % 100 == 8) && id >= 1000,
                    "{x: {gt: 0.5}}", id -> vectors[id][0] > 0.5,
                    "{id: [3, 300, 4000]}", id -> id == 300 || id == 4000);
            filters.forEach((filter, accepts) -> {
                long shared = 0;
                long expected = 0;
                for (int question = 0; question < 20; question++) {
                    double[] vector = random.doubles(DIMENSIONS).toArray();
                    List<Long> nearest = IntStream.range(150, VECTORS)
                            .filter(accepts)
                            .mapToObj(id -> Map.entry((long) id, distance(vectors[id], vector)))
                            .sorted(Map.Entry.comparingByValue())
                            .limit(10)
                            .map(Map.Entry::getKey)
                            .toList();
                    List<Object> found = column(db.execute(
                            "CALL vector_search('near', $v, filter => " + filter + ") YIELD vertex RETURN vertex.id",
                            Map.of("v", vector)));
                    assertThat(found)
                            .as(filter)
                            .hasSameSizeAs(nearest)
                            .allMatch(id -> accepts.test(((Long) id).intValue()));
                    shared += found.stream().filter(nearest::contains).count();
                    expected += nearest.size();
                }
                assertThat((double) shared / expected).as(filter).isGreaterThanOrEqualTo(0.95);
            });

            String walk = "CALL vector_search('near', $v";
            Map<String, ?> given = Map.of("v", vectors[0]);
            assertThat(column(db.execute("EXPLAIN ANALYZE " + walk + ")", given))
                            .toString())
                    .contains("hnsw_candidates=")
                    .doesNotContainPattern("exact_candidates=[1-9]");
            assertThat(column(db.execute("EXPLAIN ANALYZE " + walk + ", filter => {tenant: 7})", given))
                            .toString())
                    .contains("exact_candidates=48");
            QueryOptions few = QueryOptions.DEFAULT.withLimit(Limit.VISITED_VERTICES, 3000);
            assertThat(db.execute(walk + ")", given, few).rows()).hasSize(10);
            assertFails("budget_exceeded", () -> db.execute(walk + ", exact => true)", given, few));
            assertFails(
                    "budget_exceeded",
                    () -> db.execute(
                            "CALL text_search('words', 'word', k => 5000)",
                            Map.of(),
                            QueryOptions.DEFAULT.withLimit(Limit.MEMORY, 100_000)));
            // Searches that are cut short give back no more memory than they took.
            QueryOptions small = QueryOptions.DEFAULT.withLimit(Limit.MEMORY, 300_000);
            String cutShort = "FOR i IN range(1, 20) FILTER COUNT { CALL text_search('words', 'word', k => 1100 + i)"
                    + " YIELD vertex RETURN vertex LIMIT 1 } = 1 RETURN count(*) AS n";
            assertThat(column(db.execute(cutShort, Map.of(), small))).containsExactly(20L);
            assertFails(
                    "budget_exceeded",
                    () -> db.execute(
                            cutShort + " NEXT CALL text_search('words', 'word', k => 5000) YIELD vertex RETURN vertex",
                            Map.of(),
                            small));
            assertFails(
                    "timeout",
                    () -> db.execute(
                            "FOR a IN $v FOR i IN $many " + walk + ", exact => true) RETURN count(*)",
                            Map.of("v", vectors[0], "many", new long[10_000]),
                            Fixture.within(50)));
        }
    }

    /** The vectors are so short that their scores would not change a 1 that they were added to. */
    @ParameterizedTest
    @ValueSource(strings = {"cosine", "dot_product", "euclidean"})
    void aWalkFindsWhatAnExactSearchDoesAtAnyScale(String similarity) {
        Random random = new Random(1);
        Supplier<double[]> vector = () -> random.doubles(7, -1e-5, 1e-5).toArray();
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.execute(
                    "FOR v IN $all WITH OFFSET i INSERT (:P {id: i, v: v}); CREATE VECTOR INDEX near ON VERTEX P (v)"
                            + " OPTIONS (dimensions => 7, similarity => '" + similarity + "', build_candidates => 30)",
                    Map.of("all", Stream.generate(vector).limit(2000).toList()));
            String search = "CALL vector_search('near', $v, exact => $exact) YIELD vertex RETURN vertex.id";
            long shared = 0;
            for (int question = 0; question < 20; question++) {
                double[] asked = vector.get();
                List<Object> nearest = column(fixture.db.execute(search, Map.of("v", asked, "exact", true)));
                shared += column(fixture.db.execute(search, Map.of("v", asked, "exact", false))).stream()
                        .filter(nearest::contains)
                        .count();
            }
            assertThat(shared).isGreaterThanOrEqualTo(190);
        }
    }

    @Test
    void aWideVectorComesBackAsItWasWritten() {
        List<Double> written = new Random(1).doubles(3072).boxed().toList();
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.execute(
                    "INSERT (:P {v: $v}); CREATE VECTOR INDEX wide ON VERTEX P (v) OPTIONS (dimensions => 3072)",
                    Map.of("v", written));
        }
        try (Fixture fixture = new Fixture(folder)) {
            assertThat(column(fixture.db.execute(
                            "CALL vector_search('wide', $v) YIELD vertex RETURN vertex.v", Map.of("v", written))))
                    .containsExactly(written);
            assertThat(fixture.db.operations().check().isClean()).isTrue();
        }
    }

    @Test
    void oneStatementFindsGraphifysSymbolsByWordsAndListsTheirNeighbours() throws IOException {
        Path data = Path.of(System.getProperty("pergola.root"), "..", "shared", "data", "graphify");
        assumeTrue(Files.isDirectory(data), "the Graphify data is absent");
        Map<String, String> labelsByWords = Map.of("httpx", "DigestAuth", "rsl-siege-manager", "AuthContextValue");
        try (Fixture fixture = new Fixture(folder)) {
            for (Map.Entry<String, String> sought : labelsByWords.entrySet()) {
                Path file = data.resolve(sought.getKey() + ".json");
                fixture.db.importFiles(
                        sought.getKey(), ImportRequest.builder().graph(file).build(), ImportProgress.NONE);
                Graph graph = fixture.db.graph(sought.getKey());
                graph.execute("CREATE FULLTEXT INDEX symbols ON VERTEX Node (label)");
                String words =
                        sought.getValue().replaceAll("(?<=.)(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
                Result found = graph.execute(
                        "CALL text_search('symbols', $words, k => 1) YIELD vertex MATCH (vertex)-[]-(other) RETURN other.id, vertex.label",
                        Map.of("words", words));
                assertThat(found.rows())
                        .isNotEmpty()
                        .allMatch(row -> sought.getValue().equals(row.get(1)));
                assertThat(column(found)).containsExactlyInAnyOrderElementsOf(neighboursIn(file, sought.getValue()));
            }
        }
    }

    /** Straight from the file. */
    private static List<Object> neighboursIn(Path file, String label) throws IOException {
        Map<?, ?> graph = (Map<?, ?>) JsonValueReader.PLAIN.read(Files.readAllBytes(file), "the graph");
        Object id = objectsOf(graph, "nodes")
                .filter(node -> label.equals(node.get("label")))
                .findAny()
                .orElseThrow()
                .get("id");
        return objectsOf(graph, "links")
                .filter(link -> id.equals(link.get("source")) || id.equals(link.get("target")))
                .<Object>map(link -> link.get(id.equals(link.get("source")) ? "target" : "source"))
                .toList();
    }

    private static Stream<Map<?, ?>> objectsOf(Map<?, ?> graph, String key) {
        return ((List<?>) graph.get(key)).stream().map(item -> (Map<?, ?>) item);
    }
}
