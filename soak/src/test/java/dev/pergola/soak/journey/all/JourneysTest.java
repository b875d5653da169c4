package dev.pergola.soak.journey.all;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.soak.journey.Change;
import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.Fixture;
import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.Journey;
import dev.pergola.soak.journey.Judgement;
import dev.pergola.soak.journey.Oracle;
import dev.pergola.soak.journey.Progress;
import dev.pergola.soak.journey.Query;
import dev.pergola.soak.journey.Reply;
import dev.pergola.soak.journey.Tier;
import dev.pergola.soak.journey.Updates;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every journey at the quick tier. Loading takes most of the time, so one test asks all that there is to ask of each. */
class JourneysTest {
    private static final int SAMPLES = 40;
    private static final int MUTATIONS = 1_000;

    /** Ways to misread a query: a part of its text, and what replaces it. The oracle must tell each from the real one. */
    private static final Map<String, List<String>> MISREADINGS = Map.ofEntries(
            misread("SOC-1", "]->(", "]-(", ":KNOWS", ":KNOWS|FOLLOWS", "AND", "OR"),
            misread("SOC-2", "TRAIL", "WALK", "TRAIL", "SIMPLE", "TRAIL", "ACYCLIC", "]->", "]-", "{1,", "{0,"),
            misread("SOC-3", "]->", "]-", "6}", "7}", "6}", "5}", ":KNOWS|FOLLOWS", "", "ANY", "ALL"),
            misread("TOP-1", "|CONNECTS", "", "6}", "5}", "6}", "7}", "{1,", "{0,"),
            misread("TOP-2", "|CONNECTS", "", "6}", "5}", "6}", "7}", "DISTINCT", ""),
            misread("TOP-3", " WHERE link.up", "", "]-{", "]->{", "|DEPENDS_ON", "", "8}", "7}", "8}", "9}"),
            misread("EVD-1", ">= $c", "> $c", "4}", "3}", "4}", "5}"),
            misread("EVD-2", "|CONTRADICTS", "", "|Chunk", "", "validTo >", "validTo >="),
            misread("EVD-3", " DESC", "", "collect_list(e.id)", "collect_list(e.id) DESC", "6}", "5}"),
            misread("CPL-1", ":REFERENCES", ":REFERENCES|CALLS"),
            misread("CPL-2", "3}", "2}", "3}", "4}", "DISTINCT", ""),
            misread("CPL-3", "6}", "5}", "6}", "7}", "|INHERITS", "", "|TESTS", ""),
            misread("CPL-4", "'all'", "'any'", "{1,", "{2,", "DISTINCT", ""),
            misread("PGQ-1", "]->(", "]-(", " OR country IS NULL", ""),
            misread("PGQ-2", "count(g.country)", "count(*)", "]->(c)", "]-(c)"));

    private static Map.Entry<String, List<String>> misread(String query, String... pairs) {
        return Map.entry(query, List.of(pairs));
    }

    static Stream<String> names() {
        return Journeys.ALL.stream().map(Journey::name);
    }

    @ParameterizedTest
    @MethodSource("names")
    void agreesWithAnOracleThatRejectsWrongRows(String name, @TempDir Path directory) throws IOException {
        Journey journey = Journeys.named(name);
        Fixture fixture = new Fixture(journey, Tier.QUICK, directory);
        Oracle oracle = journey.oracle(Tier.QUICK);
        Updates updates = journey.updates(Tier.QUICK);
        try (Pergola database = Pergola.open(fixture.database())) {
            for (Query query : journey.queries()) {
                List<Input> inputs = fixture.inputsToJudge(query, SAMPLES);
                String plan = query.plan(database, inputs.get(0));
                assertThat(query.takesAccessPath(plan)).as(plan).isTrue();
                assertRight(database, oracle, query, inputs);
                assertRejectsMisreadings(database, oracle, query, inputs);
                if (!query.isRefused()) {
                    assertRejectsWrongRows(database, oracle, query, inputs.subList(0, SAMPLES));
                }
            }
            long last = 0;
            for (int mutations = 0; mutations < MUTATIONS; ) {
                Change change = updates.change(++last);
                journey.progress().commit(database, change);
                mutations += change.mutations();
            }
            assertThat(journey.progress().inspect(database, updates, Draws.of("reader", 0)))
                    .isEqualTo(new Progress.Inspection(last, List.of()));
            oracle.advanceTo(last);
            for (Query query : journey.queries()) {
                assertRight(database, oracle, query, fixture.inputsToJudge(query, SAMPLES));
            }
            assertThat(updates.violations(database, last + 1, Draws.of("reader", 0)))
                    .as("a snapshot that lacks its last change")
                    .isNotEmpty();
        }
    }

    private static void assertRight(Pergola database, Oracle oracle, Query query, List<Input> inputs) {
        assertThat(Judgement.of(oracle, query, inputs, input -> query.run(database, input))
                        .examples())
                .isEmpty();
    }

    private static void assertRejectsMisreadings(Pergola database, Oracle oracle, Query query, List<Input> inputs) {
        List<String> pairs = MISREADINGS.getOrDefault(query.id(), List.of());
        for (int i = 0; i < pairs.size(); i += 2) {
            String text = query.text().replace(pairs.get(i), pairs.get(i + 1));
            Query misread = new Query(query.id(), text, null, query.budget(), query.limits(), query.accessPath());
            assertThat(inputs.stream().anyMatch(input -> {
                        Reply reply = misread.run(database, input);
                        return input.kind() != Input.Kind.OVER_BUDGET
                                && reply.error() == null
                                && !oracle.judge(query, input, reply).isEmpty();
                    }))
                    .as(text)
                    .isTrue();
        }
    }

    private static void assertRejectsWrongRows(Pergola database, Oracle oracle, Query query, List<Input> inputs) {
        int answered = 0;
        for (Input input : inputs) {
            List<List<Object>> rows = query.run(database, input).rows();
            if (!rows.isEmpty() && answered++ < 3) {
                assertThat(query.run(database, input).rows())
                        .as("ties break the same way")
                        .isEqualTo(rows);
                for (Reply wrong : spoiled(rows)) {
                    assertThat(oracle.judge(query, input, wrong))
                            .as("%s %s", query.id(), wrong)
                            .isNotEmpty();
                }
            }
        }
        assertThat(answered).as("inputs of %s with rows", query.id()).isGreaterThan(inputs.size() / 2);
    }

    /** An error, a row less, a row more, and each value of the first row changed in turn, however deep it lies. */
    private static List<Reply> spoiled(List<List<Object>> rows) {
        List<List<Object>> rest = rows.subList(1, rows.size());
        List<Reply> replies =
                new ArrayList<>(List.of(Reply.failed("timeout"), Reply.of(rest), with(rows.get(0), rows)));
        spoiledLists(rows.get(0)).forEach(row -> replies.add(with(row, rest)));
        return replies;
    }

    private static Reply with(List<Object> first, List<List<Object>> rest) {
        return Reply.of(Stream.concat(Stream.of(first), rest.stream()).toList());
    }

    private static List<List<Object>> spoiledLists(List<?> list) {
        List<List<Object>> lists = new ArrayList<>();
        for (int i = 0; i < list.size(); i++) {
            for (Object value : spoiledValues(list.get(i))) {
                List<Object> copy = new ArrayList<>(list);
                copy.set(i, value);
                lists.add(copy);
            }
        }
        return lists;
    }

    private static List<?> spoiledValues(Object value) {
        if (value instanceof List<?> list) {
            return spoiledLists(list);
        }
        if (value instanceof Map<?, ?> map) {
            List<Object> maps = new ArrayList<>();
            map.forEach((key, old) -> spoiledValues(old).forEach(changed -> {
                Map<Object, Object> copy = new TreeMap<>(map);
                copy.put(key, changed);
                maps.add(copy);
            }));
            return maps;
        }
        if (value instanceof Long number) {
            return List.of(number + 1_000_000_007L);
        }
        if (value instanceof Double number) {
            return List.of(number + 0.5);
        }
        return List.of(value instanceof Boolean truth ? (Object) !truth : value + "x");
    }
}
