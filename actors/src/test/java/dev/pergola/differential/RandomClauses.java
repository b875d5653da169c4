package dev.pergola.differential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * One random statement with optional matches, subqueries, set operations or changes. The values that it writes do not
 * depend on the order of its rows, and keep {@code id} unique.
 */
final class RandomClauses {
    private final Dice dice;
    private final RandomExpressions expressions;
    private int variables;

    RandomClauses(Dice dice, long vertexCount) {
        this.dice = dice;
        this.expressions = new RandomExpressions(dice, vertexCount);
    }

    Map<String, Object> parameters() {
        return expressions.parameters;
    }

    String query() {
        List<String> vertices = new ArrayList<>(List.of("a"));
        String query = "MATCH (a" + label() + ")" + where(List.of("a"));
        if (dice.percent(25)) {
            return query + " RETURN a" + dice.maybe(50, ", count(*) AS n") + " NEXT " + combination(vertices, 1);
        }
        for (int left = 1 + dice.below(3); left > 0; left--) {
            query += clause(vertices, 1);
        }
        String vertex = dice.pick(vertices);
        return query + " RETURN "
                + dice.pick(
                        "count(*)",
                        "count(" + vertex + "), count(*)",
                        "count(DISTINCT " + vertex + ")",
                        "DISTINCT " + vertex + ".id",
                        String.join(".id, ", vertices) + ".id",
                        "a.id, " + vertex + ".s AS s, " + subquery(vertices, 1) + " AS x",
                        vertex + ".n, count(*) GROUP BY " + vertex + dice.pick("", ".n") + dice.maybe(30, ", a.b"));
    }

    String write() {
        String match = "MATCH (a" + label() + ")" + where(List.of("a"));
        String one = "MATCH (a {id: " + expressions.idConstant() + "})";
        String keys = "FOR k IN " + expressions.constant(List.of(key(), key(), key(), key()));
        String actions = dice.maybe(60, " ON CREATE SET v.n = k % 3")
                + dice.maybe(60, " ON MATCH SET v.n = v.n + 1, v.b = k > 2");
        return switch (dice.below(10)) {
            case 0, 1 -> match + change("a", "a") + dice.maybe(40, change("a", "a"));
            case 2 ->
                match + " MATCH (a)-[e]->(b)" + change("e", dice.pick("a", "b", "e")) + " FILTER e.b"
                        + change("b", "b");
            case 3 -> match + " OPTIONAL MATCH (a)" + edge("e") + "(b)" + change("b", "b");
            case 4 -> match + dice.pick(" SET a:B", " SET a:C:B", " REMOVE a:B", " REMOVE a:C SET a:B");
            case 5 ->
                one
                        + dice.pick(
                                " DETACH DELETE a",
                                " OPTIONAL MATCH (a)-[e]-() DELETE a, e",
                                " MATCH p = (a)-[:T]->() DETACH DELETE p",
                                " MATCH (a)" + edge("e") + "() DELETE e",
                                " MATCH (a)-[e:S]->{1,2}() DELETE e");
            case 6 -> keys + " MERGE (v:A {id: k + 1000})" + actions;
            case 7 -> keys + " MERGE (v {id: k})" + actions;
            default ->
                keys + " " + one + ", (b {id: k}) MERGE (a)"
                        + dice.pick("-[v:R]->", "<-[v:S {n: k % 2}]-", "-[v:T {b: true}]->") + "(b)" + actions;
        };
    }

    private long key() {
        return dice.below(6);
    }

    private String change(String element, String source) {
        Attribute attribute = dice.pick(Attribute.ALL);
        String property = element + "." + attribute.key();
        Object value = dice.percent(20) ? null : dice.pick(attribute.pool);
        return switch (dice.below(7)) {
            case 0 -> " REMOVE " + property;
            case 1 ->
                " SET " + property + " = " + source + "." + attribute.key() + ", " + element + ".b = NOT " + source
                        + ".b";
            case 2 ->
                " SET " + element + " += " + expressions.constant(Collections.singletonMap(attribute.key(), value));
            case 3 -> " SET " + element + " = {id: " + element + ".id, n: " + source + ".n, f: " + source + ".f}";
            case 4 -> " SET " + element + ".b = " + source + ".n > 0, " + element + ".n = -" + source + ".n";
            default -> " SET " + property + " = " + expressions.constant(value);
        };
    }

    private String clause(List<String> vertices, int depth) {
        return switch (dice.below(9)) {
            case 0, 1, 2 -> " OPTIONAL MATCH " + pattern(vertices, depth);
            case 7, 8 -> inlineCall(vertices, depth);
            case 3 -> " MATCH " + pattern(vertices, depth);
            default -> " FILTER " + test(vertices, depth);
        };
    }

    private String inlineCall(List<String> vertices, int depth) {
        List<String> within = new ArrayList<>(vertices);
        String start = dice.maybe(40, " OPTIONAL") + " CALL " + dice.maybe(50, "(" + String.join(", ", vertices) + ")");
        String match = " { MATCH " + pattern(within, depth);
        String name = "v" + variables++;
        vertices.add(name);
        return start + match + " RETURN " + dice.maybe(30, "DISTINCT ") + dice.pick(within) + " AS " + name
                + dice.maybe(30, ", count(*) AS c" + variables++) + " }";
    }

    /** A pattern with its WHERE, mostly from a known vertex. It adds its new vertices to those. */
    private String pattern(List<String> vertices, int depth) {
        List<String> elements = new ArrayList<>(vertices);
        String outer = dice.pick(vertices);
        String prefix = dice.maybe(25, dice.pick("TRAIL ", "SIMPLE ", "ACYCLIC ", "ALL SHORTEST "));
        String chain = dice.percent(80) ? "(" + outer + label() + ")" : vertex(vertices, " {n: " + outer + ".n}");
        for (int links = dice.pick(List.of(1, 1, 1, 2)); links > 0; links--) {
            String name = dice.maybe(30, "e" + variables++);
            if (!name.isEmpty()) {
                elements.add(name);
            }
            chain += edge(name)
                    + dice.maybe(name.isEmpty() ? (prefix.isEmpty() ? 10 : 50) : 0, dice.pick("{0,1}", "{1,2}"));
            chain +=
                    dice.percent(25) ? "(" + dice.pick(vertices) + ")" : dice.percent(20) ? "()" : vertex(vertices, "");
        }
        elements.add(vertices.get(vertices.size() - 1));
        return prefix
                + chain
                + (depth > 0 && dice.percent(20) ? " WHERE " + test(vertices, depth - 1) : where(elements));
    }

    private String vertex(List<String> vertices, String properties) {
        String name = "v" + variables++;
        vertices.add(name);
        return "(" + name + label() + properties + ")";
    }

    private String test(List<String> vertices, int depth) {
        String test = dice.percent(70)
                ? dice.maybe(50, "NOT ") + "EXISTS { " + body(vertices, depth) + " }"
                : "COUNT { " + body(vertices, depth) + " } " + dice.pick("> ", "= ", "< ") + dice.below(3);
        return test + dice.maybe(20, dice.pick(" AND ", " OR ") + expressions.condition(vertices, 0));
    }

    private String subquery(List<String> outer, int depth) {
        if (dice.percent(75)) {
            return dice.pick("COUNT", "COUNT", "EXISTS") + " { " + body(outer, depth) + " }";
        }
        List<String> vertices = new ArrayList<>(outer);
        String match = "VALUE { MATCH " + pattern(vertices, depth);
        String id = vertices.get(vertices.size() - 1) + ".id";
        return match + " RETURN " + dice.pick("count(*)", "max(" + id + ")", id + " ORDER BY 1 DESC LIMIT 1") + " }";
    }

    private String body(List<String> outer, int depth) {
        List<String> vertices = new ArrayList<>(outer);
        return switch (dice.below(8)) {
            case 0 -> "MATCH " + pattern(vertices, depth) + clause(vertices, depth - 1);
            case 1 ->
                "MATCH " + pattern(vertices, depth) + " RETURN "
                        + dice.pick("DISTINCT " + dice.pick(vertices), "1 LIMIT 2", "1 OFFSET 1", "count(*)");
            case 2 -> combination(outer, depth - 1);
            default -> pattern(vertices, depth);
        };
    }

    private String combination(List<String> outer, int depth) {
        String query = side(outer, depth);
        for (int left = 1 + dice.below(3) / 2; left > 0; left--) {
            query += dice.pick(" UNION ", " EXCEPT ", " INTERSECT ") + dice.maybe(50, "ALL ") + side(outer, depth);
        }
        return query;
    }

    private String side(List<String> outer, int depth) {
        List<String> vertices = new ArrayList<>(outer);
        String match = dice.maybe(20, "OPTIONAL ") + "MATCH " + pattern(vertices, depth);
        return match + " RETURN " + dice.pick(vertices) + ".n AS n1, " + dice.pick(vertices) + ".b AS b1";
    }

    private String edge(String name) {
        String inside = "[" + name + dice.maybe(50, ":" + dice.pick("R", "R", "S", "R|T")) + "]";
        return dice.pick("-" + inside + "->", "<-" + inside + "-", "-" + inside + "-");
    }

    private String label() {
        return dice.maybe(30, ":" + dice.pick(RandomGraph.VERTEX_LABELS));
    }

    private String where(List<String> elements) {
        return dice.percent(35) ? " WHERE " + expressions.condition(elements, 1) : "";
    }
}
