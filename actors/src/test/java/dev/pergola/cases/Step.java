package dev.pergola.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.naive.Evaluator;
import java.util.List;
import java.util.Map;

/** One query of a case, and what its keywords say about it. */
record Step(String place, String query, Map<String, List<String>> keywords) {
    void check(Endpoint endpoint, String graph) {
        Map<String, Object> parameters =
                keywords.containsKey("params") ? Evaluator.constantMap(text("params")) : Map.of();
        Endpoint.Answer answer = endpoint.run(graph, query, parameters);
        if (keywords.containsKey("error")) {
            List<String> expected = keywords.get("error");
            assertThat(answer).as("%s", this).isInstanceOf(Endpoint.Failure.class);
            Endpoint.Failure failure = (Endpoint.Failure) answer;
            assertThat(failure.code()).as("%s%n%s", this, failure).isEqualTo(expected.get(0));
            for (String part : expected.subList(1, expected.size())) {
                assertThat(failure.message()).as("%s", this).contains(part);
            }
        } else {
            assertThat(answer).as("%s", this).isInstanceOf(Endpoint.Table.class);
            check((Endpoint.Table) answer);
        }
    }

    private void check(Endpoint.Table table) {
        List<String> rows = table.rows().stream().map(Cells::row).toList();
        if (keywords.containsKey("ordered")) {
            assertThat(rows).as("%s", this).isEqualTo(keywords.get("ordered"));
        } else if (keywords.containsKey("shows")) {
            assertThat(String.join("\n", rows)).as("%s", this).contains(keywords.get("shows"));
        } else {
            assertThat(rows).as("%s", this).containsExactlyInAnyOrderElementsOf(lines("rows"));
        }
        if (keywords.containsKey("columns")) {
            assertThat(Cells.row(table.columns())).as("%s", this).isEqualTo(text("columns"));
        }
        if (keywords.containsKey("warning")) {
            assertThat(String.join("\n", table.warnings())).as("%s", this).contains(lines("warning"));
        } else {
            assertThat(table.warnings()).as("%s", this).isEmpty();
        }
    }

    private List<String> lines(String keyword) {
        return keywords.getOrDefault(keyword, List.of());
    }

    private String text(String keyword) {
        return String.join("\n", lines(keyword));
    }

    @Override
    public String toString() {
        return place + ": " + query;
    }
}
