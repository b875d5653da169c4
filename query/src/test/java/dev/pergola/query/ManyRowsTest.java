package dev.pergola.query;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Limit;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways of sorting and reading that start only past some thousand rows, against plain collections. */
class ManyRowsTest {
    private static final long SEED = 7;

    /** Each is in order, and has equal values in one list. */
    private static final List<List<List<?>>> SCALES = List.of(
            singly(-1L, 0L, 1L, 2L),
            singly(Long.MIN_VALUE, Long.MIN_VALUE + 1, -1L, 0L, 1L, Long.MAX_VALUE - 1, Long.MAX_VALUE),
            singly(5L),
            singly(false, true),
            List.of(
                    List.of(Double.NEGATIVE_INFINITY),
                    List.of(-1.5),
                    List.of(-Double.MIN_VALUE),
                    List.of(-0.0, 0.0),
                    List.of(1.0),
                    List.of(Math.nextUp(1.0)),
                    List.of(Double.POSITIVE_INFINITY),
                    List.of(Double.NaN)),
            singly("", "a", "a\0", "abcdefgh1", "abcdefgh2", "é", "ÿz", "Āa", "Āb", "\uFFFDz", "😀a"),
            singly(Instant.ofEpochSecond(-1, 5), Instant.EPOCH, Instant.ofEpochSecond(0, 1), Instant.ofEpochSecond(9)),
            List.of(List.of(true), List.of(1L, 1.0), List.of(1.5), List.of("a"), List.of(Instant.EPOCH)));

    private final Random random = new Random(SEED);

    @Test
    void sortsStablyByKeysOfEveryKind(@TempDir Path folder) {
        try (TestGraph graph = new TestGraph(folder)) {
            for (int trial = 0; trial < 150; trial++) {
                int size = 1 + random.nextInt(trial % 10 == 0 ? 3000 : 60);
                List<List<Object>> rows = new ArrayList<>();
                TestGraph.range(size).forEach(row -> rows.add(new ArrayList<>(List.of(row))));
                List<String> keys = new ArrayList<>();
                Comparator<Integer> order = addKey(rows, keys);
                for (int left = random.nextInt(4); left > 0; left--) {
                    order = order.thenComparing(addKey(rows, keys));
                }
                int limit = random.nextBoolean() ? size : 1 + random.nextInt(20);
                String query = "FOR r IN $rows RETURN r[0] ORDER BY " + String.join(", ", keys) + " LIMIT " + limit;
                assertThat(graph.rows(query, Map.of("rows", rows)))
                        .as("seed %d, trial %d: %s", SEED, trial, query)
                        .isEqualTo(TestGraph.range(size).stream()
                                .sorted(order)
                                .limit(limit)
                                .map(String::valueOf)
                                .toList());
            }
        }
    }

    @Test
    void readsTheSamePropertiesWhetherOrNotTheyFitACopy(@TempDir Path folder) {
        int size = 2000;
        List<int[]> edges = Stream.generate(() -> new int[] {random.nextInt(size), random.nextInt(size), 0})
                .limit(12_000)
                .toList();
        Function<Integer, String> tag = id -> id % 5 == 0 ? "null" : id % 5 == 1 ? "" + id : "t" + id % 7;
        List<String> expected = edges.stream()
                .filter(edge -> edge[0] % 100 != 3 && edge[1] % 100 != 3)
                .collect(groupingBy(edge -> edge[0] % 2 + "|" + tag.apply(edge[1]), counting()))
                .entrySet()
                .stream()
                .map(group -> group.getKey() + "|" + group.getValue())
                .toList();
        try (TestGraph graph = new TestGraph(folder).load(size, edges)) {
            graph.rows(
                    "MATCH (v) SET v.tag = CASE v.id % 5 WHEN 0 THEN NULL WHEN 1 THEN v.id ELSE 't' || CAST(v.id % 7 AS STRING) END");
            graph.rows("MATCH (v WHERE v.id % 100 = 3) DETACH DELETE v");
            String query = "MATCH (a)-[]->(b) RETURN a.id % 2, b.tag, count(*)";
            List<Long> peaks = new ArrayList<>();
            for (long memory : new long[] {1 << 26, 1 << 18}) {
                assertThat(graph.rows(query, Map.of(), Budget.DEFAULT.with(Limit.MEMORY, memory)))
                        .as("seed %d, memory %d", SEED, memory)
                        .containsExactlyInAnyOrderElementsOf(expected);
                peaks.add(graph.counters.peakMemoryBytes());
            }
            assertThat(peaks.get(0)).as("the memory with a copy").isGreaterThan(peaks.get(1));
        }
    }

    /** Gives each row one more value and the query one more key, and returns that key's order of the rows. */
    private Comparator<Integer> addKey(List<List<Object>> rows, List<String> keys) {
        List<List<?>> scale = SCALES.get(random.nextInt(SCALES.size()));
        boolean descending = random.nextBoolean();
        boolean nullsFirst = random.nextBoolean();
        int[] places = random.ints(rows.size(), random.nextBoolean() ? -1 : 0, scale.size())
                .toArray();
        IntStream.range(0, rows.size()).forEach(row -> {
            List<?> equal = places[row] < 0 ? null : scale.get(places[row]);
            rows.get(row).add(equal == null ? null : equal.get(random.nextInt(equal.size())));
        });
        keys.add("r[" + (keys.size() + 1) + "]" + (descending ? " DESC" : "") + " NULLS "
                + (nullsFirst ? "FIRST" : "LAST"));
        return Comparator.comparingInt(row -> places[row] < 0
                ? (nullsFirst ? Integer.MIN_VALUE : Integer.MAX_VALUE)
                : descending ? -places[row] : places[row]);
    }

    private static List<List<?>> singly(Object... values) {
        return Arrays.stream(values).<List<?>>map(List::of).toList();
    }
}
