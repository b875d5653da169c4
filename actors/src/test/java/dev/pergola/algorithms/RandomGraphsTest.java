package dev.pergola.algorithms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.algorithms.RandomGraph.Link;
import dev.pergola.cases.StorageSetup;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RandomGraphsTest {
    private static final long SEED = Long.getLong("seed", 7);
    private static final List<String> DIRECTIONS = List.of("out", "in", "both");

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void agreeWithTheOracleFromDeltasAndFromPages(StorageSetup setup) {
        RandomGraph graph =
                RandomGraph.of(SEED + setup.name().length(), 30, setup.name().startsWith("TINY") ? 60 : 200);
        try (Pergola db = Pergola.open(folder, setup.settings())) {
            graph.insertInto(db);
            check(db, graph, "out", "");
        }
        try (Pergola db = Pergola.open(folder, setup.settings())) {
            for (String direction : DIRECTIONS) {
                check(db, graph, direction, "");
                check(db, graph.narrowed(id -> id % 2 == 1, link -> true), direction, ", vertex_labels => 'Odd'");
                check(
                        db,
                        graph.narrowed(id -> true, link -> link.label().equals("R")),
                        direction,
                        ", edge_labels => ['R']");
            }
            db.execute("MATCH (v:V) WHERE v.id % 7 = 0 DETACH DELETE v");
            RandomGraph left = graph.narrowed(id -> id % 7 != 0, link -> true);
            check(db, left, "both", ", vertex_labels => ['Odd', 'V', 'Other'], edge_labels => ['S', 'R', 'S']");
        }
    }

    /** The least budget has one lane and keeps these vectors in files; the default has every core, and arrays. */
    @Test
    void giveTheSameBitsForAnyBudgetAndNumberOfThreads() {
        RandomGraph graph = RandomGraph.of(SEED, 9_000, 18_000);
        try (Pergola db = Pergola.open(folder)) {
            graph.insertInto(db);
        }
        try (Pergola db = Pergola.open(folder)) {
            for (String rest : List.of("", ", vertex_labels => 'Odd'")) {
                RandomGraph chosen = graph.narrowed(id -> rest.isEmpty() || id % 2 == 1, link -> true);
                check(db, chosen, rest.isEmpty() ? "out" : "both", rest)
                        .forEach((call, ample) -> assertThat(Calls.values(db, call, Calls.LEAST_BUDGET)
                                        .equals(ample))
                                .as(call)
                                .isTrue());
            }
        }
    }

    /** Returns each call with its values. */
    private static Map<String, Map<Integer, Number>> check(
            Pergola db, RandomGraph graph, String direction, String rest) {
        Map<String, Map<Integer, Number>> found = new LinkedHashMap<>();
        expectations(new Oracle(graph.facing(direction)), direction).forEach((start, expected) -> {
            String call = start + "direction => '" + direction + "', id_property => 'id'" + rest + ")";
            found.put(call, Calls.values(db, call, QueryOptions.DEFAULT));
            Calls.assertClose(found.get(call), expected, 1e-9, call);
        });
        return found;
    }

    private static Map<String, Map<Integer, Number>> expectations(Oracle oracle, String direction) {
        Map<String, Map<Integer, Number>> calls = new LinkedHashMap<>();
        calls.put("degree(", oracle.degrees());
        calls.put("weak_components(", oracle.weakComponents());
        calls.put("strong_components(", oracle.strongComponents());
        calls.put("pagerank(3, tolerance => 0, ", oracle.pageRank(link -> 1, 3));
        calls.put("pagerank(3, tolerance => 0, weight => 'fraction', ", oracle.pageRank(Link::real, 3));
        calls.put("pagerank(3, tolerance => 0, sources => [1, 3, 3], ", oracle.personalPageRank(List.of(1, 3, 3), 3));
        calls.put("label_propagation(3, ", oracle.communities(3, true));
        calls.put("label_propagation(3, 'smallest', ", oracle.communities(3, false));
        calls.put("local_clustering(", oracle.clustering(!direction.equals("both")));
        calls.put("triangle_count(", oracle.triangles());
        calls.put("bfs(1, ", oracle.levels(1));
        calls.put("distances(1, ", oracle.distances(1, Link::whole));
        calls.put("distances(1, 'mixed', ", oracle.distances(1, link -> link.whole() < 9 ? link.whole() : link.real()));
        return calls;
    }
}
