package dev.pergola.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * The cases of one file. A line starts with a keyword, or with spaces to continue the one above, or with {@code #}.
 *
 * <pre>
 * given    statements that fill a new, empty graph, on which the queries below it run in order
 * query    a text to run; unless more is said, it must succeed with no rows and no warnings
 * params   its parameters, as a map literal
 * columns  a | b
 * rows     one row a line, in any order: NULL, 1, 1.0, text, '', [1, 2], {a: 1}, (:Label {a: 1}), [:LABEL]
 * ordered  the same, in this order
 * shows    parts of the rows, one a line
 * warning  parts of the warnings, one a line
 * error    the code, and below it parts of the message, one a line
 * </pre>
 */
public final class CaseFile {
    private static final Set<String> EXPECTATIONS =
            Set.of("params", "columns", "rows", "ordered", "shows", "warning", "error");

    private record Entry(String keyword, List<String> lines, String place) {}

    private record Case(String graph, String title, String given, List<Step> steps) {}

    private final List<Case> cases = new ArrayList<>();

    private CaseFile(Path file) {
        String name = file.getFileName().toString();
        for (Entry entry : entries(file)) {
            String text = String.join("\n", entry.lines());
            if (entry.keyword().equals("given")) {
                String graph = name.replace(".cases", "_") + cases.size();
                cases.add(new Case(graph, entry.place(), text, new ArrayList<>()));
                continue;
            }
            List<Step> steps = cases.get(cases.size() - 1).steps();
            if (entry.keyword().equals("query")) {
                steps.add(new Step(entry.place(), text, new HashMap<>()));
            } else if (!EXPECTATIONS.contains(entry.keyword())
                    || steps.get(steps.size() - 1).keywords().put(entry.keyword(), entry.lines()) != null) {
                throw new IllegalArgumentException(entry.place() + ": unknown or repeated keyword " + entry.keyword());
            }
        }
    }

    public static List<CaseFile> all() {
        Path folder = Path.of(System.getProperty("pergola.root"), "actors", "src", "test", "cases");
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().map(CaseFile::new).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Creates and fills a graph for each {@code given}. */
    public void load(Endpoint endpoint) {
        for (Case each : cases) {
            String text = "CREATE GRAPH %1$s; USE %1$s; %2$s".formatted(each.graph(), each.given());
            assertThat(endpoint.run(null, text, Map.of())).as(each.title()).isInstanceOf(Endpoint.Table.class);
        }
    }

    /** A test for each {@code given}, to be run once after {@link #load}. */
    public Stream<DynamicTest> tests(Endpoint endpoint) {
        return cases.stream()
                .map(each -> DynamicTest.dynamicTest(
                        each.title(),
                        () -> assertAll(each.steps().stream().map(step -> () -> step.check(endpoint, each.graph())))));
    }

    private static List<Entry> entries(Path file) {
        List<String> lines;
        try {
            lines = Files.readAllLines(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<Entry> entries = new ArrayList<>();
        for (int number = 1; number <= lines.size(); number++) {
            String line = lines.get(number - 1);
            if (line.isBlank() || line.startsWith("#")) {
                continue;
            }
            String keyword = line.split(" ", 2)[0];
            if (!keyword.isEmpty()) {
                entries.add(new Entry(keyword, new ArrayList<>(), file.getFileName() + ":" + number));
            }
            if (line.length() > keyword.length()) {
                entries.get(entries.size() - 1)
                        .lines()
                        .add(line.substring(keyword.length()).strip());
            }
        }
        return entries;
    }
}
