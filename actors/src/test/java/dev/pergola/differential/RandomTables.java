package dev.pergola.differential;

import dev.pergola.differential.RandomGraph.Write;
import dev.pergola.naive.Graph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tables, a mapping of them, and writes to their rows. It keeps the rows too, and says which graph they stand for.
 * Keys are integers, texts or pairs; ends are often NULL or dangling, and some have no index. One table is two sets of
 * vertices, and one is both vertices and edges.
 */
final class RandomTables {
    private static final List<String> PROPERTIES =
            Attribute.ALL.stream().map(Attribute::key).toList();
    private static final String COLUMNS = "id BIGINT NOT NULL, n BIGINT, f DOUBLE, num %s, big %1$s, s TEXT, b BOOLEAN,"
            + " t TIMESTAMP, bytes BLOB, json JSON, mix JSON";
    private static final Map<String, String> KEY_TYPES = Map.of("id", "BIGINT", "part", "INT", "code", "TEXT");

    /** What the IDs of a table's second set of elements are raised by. */
    private static final long SECOND = 1000;

    private record Table(String name, boolean floats, List<Map<String, Object>> rows) {}

    private record Vertices(String alias, Table table, List<String> key, Set<String> labels, long shift) {}

    /** An end's columns are those of the vertices' key, after a prefix. */
    private record End(Vertices vertices, String prefix, boolean enforced) {
        List<String> columns() {
            return vertices.key().stream().map(column -> prefix + column).toList();
        }
    }

    private record Edges(String alias, Table table, String label, End source, End destination, long shift) {}

    private final Dice dice;
    private final List<String> definitions = new ArrayList<>();
    private final List<Vertices> vertexSets = new ArrayList<>();
    private final List<Edges> edgeSets = new ArrayList<>();
    private final List<Table> tables = new ArrayList<>();
    private long vertices;
    private long edges;

    RandomTables(Dice dice) {
        this.dice = dice;
        Vertices plain = addVertices("plain", List.of("id"), "PRIMARY KEY", Set.of("A"));
        addVertices("paired", List.of("part", "id"), "PRIMARY KEY", Set.of("A", "B"));
        addVertices("coded", List.of("code"), "UNIQUE", Set.of("B"));
        Vertices owned = addVertices("owned", List.of("id"), "PRIMARY KEY", Set.of("C"));
        edgeSets.add(new Edges(
                "owner", owned.table(), "T", new End(owned, "", false), new End(plain, "to_", false), SECOND));
        definitions.add("ALTER TABLE owned ADD to_id BIGINT");
        if (dice.percent(50)) {
            vertexSets.add(new Vertices("again", plain.table(), plain.key(), Set.of("C"), SECOND));
        }
        for (String label : RandomGraph.EDGE_LABELS) {
            addEdges(
                    label,
                    label.equals("R") && dice.percent(50) ? plain : dice.pick(vertexSets),
                    dice.pick(vertexSets));
        }
        addEdges("R", plain, plain);
        for (Table table : tables) {
            if (dice.percent(60)) {
                definitions.add(
                        "CREATE INDEX ON %s (%s)".formatted(table.name(), dice.pick("n", "n", "s, n", "num", "id")));
            }
        }
        definitions.add("CREATE PROPERTY GRAPH mapped VERTEX TABLES (%s) EDGE TABLES (%s)"
                .formatted(
                        vertexSets.stream().map(RandomTables::mapping).collect(Collectors.joining(", ")),
                        edgeSets.stream().map(RandomTables::mapping).collect(Collectors.joining(", "))));
    }

    List<String> definitions() {
        return definitions;
    }

    long vertices() {
        return vertices;
    }

    /** The first rows, as one transaction. */
    Write fill() {
        Map<String, Object> parameters = new HashMap<>();
        List<String> statements = new ArrayList<>();
        int size = dice.pick(List.of(8, 13, 21, 34));
        for (int i = 0; i < size; i++) {
            statements.add(insertVertex(vertexSets.get(i < 4 ? i : dice.below(4)), parameters));
        }
        for (int left = size * (3 + dice.below(3)); left > 0; left--) {
            statements.add(insertEdge(parameters));
        }
        return transaction(statements, parameters);
    }

    /** One transaction, which changes several tables. */
    Write nextWrite() {
        Map<String, Object> parameters = new HashMap<>();
        List<String> statements = new ArrayList<>(List.of(insertEdge(parameters)));
        for (int left = dice.below(4); left > 0; left--) {
            Edges set = dice.pick(edgeSets);
            Table table = dice.percent(50)
                    ? set.table()
                    : set.destination().vertices().table();
            Map<String, Object> row = table.rows().size() < 2 ? null : dice.pick(table.rows());
            if (row == null || dice.percent(30)) {
                statements.add(insertVertex(vertexSets.get(dice.below(4)), parameters));
            } else if (table.equals(set.table())) {
                Map<String, Object> end = endValues(set.destination());
                row.putAll(end);
                statements.add("UPDATE %s SET %s WHERE id = %s"
                        .formatted(
                                table.name(),
                                end.keySet().stream()
                                        .map(column -> column + " = " + parameter(end.get(column), parameters))
                                        .collect(Collectors.joining(", ")),
                                row.get("id")));
            }
            if (row != null && dice.percent(50) && !isReferenced(table, row)) {
                table.rows().remove(row);
                statements.add("DELETE FROM %s WHERE id = %s".formatted(table.name(), row.get("id")));
            }
        }
        return transaction(statements, parameters);
    }

    /** The graph that the rows stand for now. */
    Graph graph() {
        Graph graph = new Graph();
        Map<List<Object>, Graph.Node> byKey = new HashMap<>();
        for (Vertices set : vertexSets) {
            for (Map<String, Object> row : set.table().rows()) {
                Map<String, Object> properties = properties(row, set.shift());
                properties.put("code", row.get("code"));
                byKey.put(keyOf(new End(set, "", false), row), graph.addNode(set.labels(), properties));
            }
        }
        for (Edges set : edgeSets) {
            for (Map<String, Object> row : set.table().rows()) {
                Graph.Node source = byKey.get(keyOf(set.source(), row));
                Graph.Node target = byKey.get(keyOf(set.destination(), row));
                if (source != null && target != null) {
                    graph.addArc(source, set.label(), target, properties(row, set.shift()));
                }
            }
        }
        return graph;
    }

    private Table addTable(String name, String more) {
        Table table = new Table(name, dice.percent(50), new ArrayList<>());
        definitions.add("CREATE TABLE %s (%s, %s)"
                .formatted(name, COLUMNS.formatted(table.floats() ? "DOUBLE" : "BIGINT"), more));
        tables.add(table);
        return table;
    }

    private Vertices addVertices(String name, List<String> key, String constraint, Set<String> labels) {
        Table table = addTable(name, "code TEXT, part INT, %s (%s)".formatted(constraint, String.join(", ", key)));
        vertexSets.add(new Vertices(name, table, key, labels, 0));
        return vertexSets.get(vertexSets.size() - 1);
    }

    private void addEdges(String label, Vertices from, Vertices to) {
        String name = "edges" + edgeSets.size();
        List<End> ends = List.of(new End(from, "from_", dice.percent(25)), new End(to, "to_", dice.percent(25)));
        List<String> parts = new ArrayList<>();
        for (End end : ends) {
            end.vertices()
                    .key()
                    .forEach(column -> parts.add(
                            end.prefix() + column + " " + KEY_TYPES.get(column) + (end.enforced() ? " NOT NULL" : "")));
            if (end.enforced()) {
                parts.add("FOREIGN KEY " + reference(end, end.vertices().table().name()));
            }
        }
        Table table = addTable(name, String.join(", ", parts));
        for (End end : ends) {
            if (!end.enforced() && dice.percent(70)) {
                List<String> columns = new ArrayList<>(end.columns());
                columns.add(dice.below(columns.size()), columns.remove(0));
                definitions.add(
                        "CREATE INDEX ON %s (%s%s)".formatted(name, String.join(", ", columns), dice.maybe(30, ", n")));
            }
        }
        edgeSets.add(new Edges(name, table, label, ends.get(0), ends.get(1), 0));
    }

    private static String mapping(Vertices set) {
        return "%s AS %s KEY (%s)".formatted(set.table().name(), set.alias(), String.join(", ", set.key()))
                + set.labels().stream()
                        .sorted()
                        .map(label -> label(label, set.shift(), ", code"))
                        .collect(Collectors.joining());
    }

    private static String mapping(Edges set) {
        return "%s AS %s SOURCE KEY %s DESTINATION KEY %s"
                        .formatted(
                                set.table().name(),
                                set.alias(),
                                reference(set.source(), set.source().vertices().alias()),
                                reference(
                                        set.destination(),
                                        set.destination().vertices().alias()))
                + label(set.label(), set.shift(), "");
    }

    private static String label(String label, long shift, String more) {
        return " LABEL %s PROPERTIES (%s, %s%s)"
                .formatted(label, shift == 0 ? "id" : "id + " + shift + " AS id", String.join(", ", PROPERTIES), more);
    }

    private static String reference(End end, String target) {
        return "(%s) REFERENCES %s (%s)"
                .formatted(
                        String.join(", ", end.columns()),
                        target,
                        String.join(", ", end.vertices().key()));
    }

    private String insertVertex(Vertices set, Map<String, Object> parameters) {
        Map<String, Object> row = new LinkedHashMap<>(vertexKey(vertices++));
        if (set.table().equals(edgeSets.get(0).table())) {
            row.putAll(endValues(edgeSets.get(0).destination()));
        }
        return insert(set.table(), row, parameters);
    }

    private String insertEdge(Map<String, Object> parameters) {
        Edges set = edgeSets.get(1 + dice.below(edgeSets.size() - 1));
        Map<String, Object> row = new LinkedHashMap<>(Map.of("id", edges++));
        row.putAll(endValues(set.source()));
        row.putAll(endValues(set.destination()));
        return insert(set.table(), row, parameters);
    }

    private String insert(Table table, Map<String, Object> row, Map<String, Object> parameters) {
        for (Attribute attribute : Attribute.ALL) {
            Object value = dice.pick(attribute.pool);
            boolean fits =
                    switch (attribute) {
                        case NUM, BIG -> value instanceof Double == table.floats();
                        // A JSON column would read a text as JSON.
                        case MIX -> !(value instanceof String);
                        default -> true;
                    };
            row.put(attribute.key(), fits && dice.percent(85) ? value : null);
        }
        table.rows().add(row);
        return "INSERT INTO %s (%s) VALUES (%s)"
                .formatted(
                        table.name(),
                        String.join(", ", row.keySet()),
                        row.values().stream()
                                .map(value -> parameter(value, parameters))
                                .collect(Collectors.joining(", ")));
    }

    /** An end may also be a vertex of another table, or one that only a later write inserts. */
    private Map<String, Object> endValues(End end) {
        List<Map<String, Object>> rows = end.vertices().table().rows();
        Map<String, Object> key = !end.enforced() && dice.percent(15)
                ? vertexKey(dice.below((int) vertices + 5))
                : dice.percent(15) ? rows.get(0) : dice.pick(rows);
        Map<String, Object> values = new LinkedHashMap<>();
        for (String column : end.vertices().key()) {
            values.put(end.prefix() + column, !end.enforced() && dice.percent(8) ? null : key.get(column));
        }
        return values;
    }

    private boolean isReferenced(Table table, Map<String, Object> row) {
        return edgeSets.stream()
                .anyMatch(set -> List.of(set.source(), set.destination()).stream()
                        .filter(end -> end.enforced() && end.vertices().table().equals(table))
                        .anyMatch(end -> set.table().rows().stream()
                                .anyMatch(edge ->
                                        keyOf(end, edge).equals(keyOf(new End(end.vertices(), "", false), row)))));
    }

    private static Map<String, Object> vertexKey(long id) {
        return Map.of("id", id, "part", id % 3, "code", RandomGraph.code(id));
    }

    private static List<Object> keyOf(End end, Map<String, Object> row) {
        List<Object> key = new ArrayList<>(List.of(end.vertices().alias()));
        end.columns().forEach(column -> key.add(row.get(column)));
        return key;
    }

    private static Map<String, Object> properties(Map<String, Object> row, long shift) {
        Map<String, Object> properties = new HashMap<>(Map.of("id", (Long) row.get("id") + shift));
        PROPERTIES.forEach(key -> properties.put(key, row.get(key)));
        properties.values().removeIf(Objects::isNull);
        return properties;
    }

    private static String parameter(Object value, Map<String, Object> parameters) {
        String name = "p" + parameters.size();
        parameters.put(name, value);
        return "$" + name;
    }

    private static Write transaction(List<String> statements, Map<String, Object> parameters) {
        return new Write("START TRANSACTION; " + String.join("; ", statements) + "; COMMIT", parameters);
    }
}
