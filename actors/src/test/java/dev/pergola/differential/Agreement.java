package dev.pergola.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Row;
import dev.pergola.naive.Evaluator;
import dev.pergola.naive.Expectation;
import dev.pergola.naive.Graph;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.GraphPath;
import dev.pergola.storage.value.Vertex;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks rows from the database against what the naive evaluator allows for one query on one state of the graph. */
final class Agreement {
    private record Element(Set<String> labels, Object properties) {}

    private final Expectation expected;
    private final Expectation choices;
    private final boolean eitherTwin;

    Agreement(Graph graph, RandomQuery query) {
        expected = Evaluator.run(graph, query.text(), query.parameters());
        boolean free = !query.choices().equals(query.text());
        choices = free ? Evaluator.run(graph, query.choices(), query.parameters()) : expected;
        eitherTwin = query.mayShowEitherTwin();
    }

    Agreement(Expectation expected) {
        this(expected, expected);
    }

    /** As many rows as expected, from among the choices. */
    Agreement(Expectation expected, Expectation choices) {
        this.expected = expected;
        this.choices = choices;
        this.eitherTwin = false;
    }

    /** Whether anything matched: there is a row with more than zeros and NULLs in it. */
    boolean telling() {
        return expected.rowCount() > 0
                && expected.ties().stream()
                        .flatMap(List::stream)
                        .flatMap(List::stream)
                        .anyMatch(value -> value != null && !value.equals(0L));
    }

    void check(List<String> columns, List<Row> rows) {
        assertThat(columns).isEqualTo(expected.columns());
        assertThat((long) rows.size()).as("the number of rows").isEqualTo(expected.rowCount());
        long place = -expected.offset();
        for (List<List<Object>> tie : choices.ties()) {
            Map<Object, Integer> allowed = new HashMap<>();
            tie.forEach(row -> allowed.merge(comparable(row), 1, Integer::sum));
            for (long i = Math.max(0, place); i < Math.min(rows.size(), place + tie.size()); i++) {
                Object row = comparable(rows.get((int) i).values());
                if (allowed.merge(row, -1, Integer::sum) < 0) {
                    throw new AssertionError("row %d is %s, but should be among %s"
                            .formatted(i, row, comparable(tie.subList(0, Math.min(tie.size(), 10)))));
                }
            }
            place += tie.size();
        }
    }

    /** A form in which equal values of the two sides are equal. An element is known by its labels and properties. */
    private Object comparable(Object value) {
        if (value instanceof Graph.Element element) {
            return element(element.labels(), element.properties());
        } else if (value instanceof Vertex vertex) {
            return element(vertex.labels(), vertex.properties());
        } else if (value instanceof Edge edge) {
            return element(List.of(edge.label()), edge.properties());
        } else if (value instanceof Graph.Walk walk) {
            return comparable(List.of(walk.nodes(), walk.arcs()));
        } else if (value instanceof GraphPath path) {
            checkEnds(path);
            return comparable(List.of(path.vertices(), path.edges()));
        } else if (value instanceof List<?> list) {
            List<Object> items = new ArrayList<>();
            list.forEach(item -> items.add(comparable(item)));
            return items;
        } else if (value instanceof Map<?, ?> map) {
            Map<Object, Object> entries = new HashMap<>();
            map.forEach((key, item) -> entries.put(key, comparable(item)));
            return entries;
        } else if (value instanceof Double number) {
            boolean whole = number == Math.rint(number) && Math.abs(number) < 0x1p63;
            return eitherTwin && whole ? (Object) number.longValue() : (Object) (number + 0.0);
        }
        return value;
    }

    private static Element element(Collection<String> labels, Map<String, Object> properties) {
        return new Element(Set.copyOf(labels), properties);
    }

    private static void checkEnds(GraphPath path) {
        for (int i = 0; i < path.edges().size(); i++) {
            Edge edge = path.edges().get(i);
            List<Long> ends = List.of(
                    path.vertices().get(i).id(), path.vertices().get(i + 1).id());
            assertThat(ends).isIn(List.of(edge.source(), edge.target()), List.of(edge.target(), edge.source()));
        }
    }
}
