package dev.pergola.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.query.aggregate.AggregateFunction;
import dev.pergola.query.function.ManualEntry;
import dev.pergola.query.function.ScalarFunction;
import dev.pergola.query.function.Signature;
import dev.pergola.query.function.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual lists what the table of functions declares. {@code -Dpergola.writeDocs} writes the tables anew. */
final class FunctionManualTest {
    private static final Path PAGE = Path.of(System.getProperty("pergola.root"), "docs", "functions.md");
    private static final String HEADER = "| Function | Gives | Example | Result |\n|---|---|---|---|\n";

    @Test
    void eachExampleGivesItsAnswer(@TempDir Path folder) {
        try (TestGraph graph = new TestGraph(folder)) {
            graph.rows("INSERT (:Person {name: 'Ann'})-[:KNOWS {since: 2015}]->(:Person {name: 'Bo'})");
            for (Topic topic : Topic.values()) {
                for (ScalarFunction function : topic.functions()) {
                    check(
                            graph,
                            "MATCH p = ANY CHEAPEST (a)-[e COST e.since]->(b)",
                            function.signature(),
                            function.manual());
                }
            }
            for (AggregateFunction function : AggregateFunction.values()) {
                check(graph, "FOR x IN [4, 1, 4, 7, NULL]", function.signature(), function.manual());
            }
        }
    }

    @Test
    void noNameIsTakenTwice() {
        assertThat(Topic.functionNames())
                .doesNotHaveDuplicates()
                .doesNotContainAnyElementsOf(AggregateFunction.names());
    }

    @Test
    void thePageListsEveryFunction() throws IOException {
        String page = Files.readString(PAGE);
        String expected = page;
        for (Topic topic : Topic.values()) {
            expected = withTable(
                    expected, topic.title(), topic.functions().stream().map(f -> row(f.signature(), f.manual())));
        }
        expected = withTable(
                expected, "Aggregates", Stream.of(AggregateFunction.values()).map(f -> row(f.signature(), f.manual())));
        if (Boolean.getBoolean("pergola.writeDocs")) {
            Files.writeString(PAGE, expected);
        } else {
            assertThat(page).isEqualTo(expected);
        }
    }

    /** The kinds must agree too, which {@code =} alone would not show for 1 and 1.0. */
    private static void check(TestGraph graph, String rows, Signature signature, ManualEntry entry) {
        String query = rows + " RETURN " + entry.example() + " AS v NEXT RETURN v, typeof(v)";
        assertThat(graph.rows(query))
                .as(query)
                .isEqualTo(graph.rows("LET v = " + entry.answer() + " RETURN v, typeof(v)"));
        if (signature.result() != null) {
            String call = entry.example().replaceFirst(" [=<>] \\w+(\\(\\w*\\))?$", "");
            if (call.startsWith(signature.name() + "(")) {
                assertThat(graph.rows(rows + " RETURN typeof(" + call + ")"))
                        .as(call)
                        .containsExactly(signature.result().text());
            }
        }
    }

    private static String withTable(String page, String title, Stream<String> rows) {
        int section = page.indexOf("\n## " + title + "\n");
        assertThat(section).as("the section %s", title).isPositive();
        int start = page.indexOf(HEADER, section) + HEADER.length();
        int end = start;
        while (page.startsWith("|", end)) {
            end = page.indexOf('\n', end) + 1;
        }
        return page.substring(0, start) + rows.collect(Collectors.joining()) + page.substring(end);
    }

    private static String row(Signature signature, ManualEntry entry) {
        String aliases = signature.names().stream()
                .skip(1)
                .map(name -> ", `" + name + "`")
                .collect(Collectors.joining());
        return Stream.of(
                        "`" + signature.usage() + "`" + aliases,
                        entry.meaning(),
                        "`" + entry.example() + "`",
                        "`" + entry.answer() + "`")
                .map(cell -> cell.replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
