package dev.pergola.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One random query. Half are free-form, and half have the shapes for which the planner takes a shortcut. */
final class RandomQuery {
    private final Dice dice;
    private final RandomExpressions expressions;
    private final RandomPatterns patterns;

    /** Variables that hold plain values. */
    private final List<String> scalars = new ArrayList<>();

    private final String text;
    private boolean merges;
    private boolean returnsAnyShortestPath;

    RandomQuery(Dice dice, long vertexCount) {
        this(dice, vertexCount, false);
    }

    /** If {@code sweeping}, it sorts or groups most of the graph's paths of two edges. */
    RandomQuery(Dice dice, long vertexCount, boolean sweeping) {
        this.dice = dice;
        this.expressions = new RandomExpressions(dice, vertexCount);
        this.patterns = new RandomPatterns(dice, expressions);
        this.text = sweeping ? sweep() : anyForm();
    }

    private String anyForm() {
        return switch (dice.below(18)) {
            case 0 -> countedLastHop();
            case 1 -> distinctReach();
            case 2, 3 -> shortestPath();
            case 4 -> closedCycle();
            case 5 -> seekEach();
            case 6 -> valueJoin();
            case 7, 8 -> new RandomPlans(dice, expressions, patterns).countedTree();
            case 9, 10 -> new RandomPlans(dice, expressions, patterns).throughAnIndex();
            default -> freeForm();
        };
    }

    String text() {
        return text;
    }

    Map<String, Object> parameters() {
        return expressions.parameters;
    }

    /** Whether a value in the result stands for several equal ones, such as 1 and 1.0, and may look like any. */
    boolean mayShowEitherTwin() {
        return merges && expressions.readsTwins;
    }

    /** A query whose rows are those that this one may choose from, if it returns a path of its choice. */
    String choices() {
        return returnsAnyShortestPath ? text.replace("ANY SHORTEST", "ALL SHORTEST") : text;
    }

    private String sweep() {
        patterns.vertices.addAll(List.of("a", "b", "c"));
        patterns.edges.addAll(List.of("d", "e"));
        String match = "MATCH (a)-[d]-(b)-[e]-(c) WHERE (a.id + c.id) % 9 <> " + dice.below(9);
        String keys = "a.id, e.id, " + scalar() + " AS k";
        String aggregate = expressions.aggregate(patterns.elements());
        merges = true;
        return match
                + switch (dice.below(4)) {
                    case 0 -> " RETURN " + keys + ", d.id ORDER BY k" + dice.pick("", " DESC") + ", e.id";
                    case 1 -> " RETURN " + keys + ", " + aggregate;
                    case 2 -> " RETURN DISTINCT " + keys + " ORDER BY 3 DESC, 1" + dice.maybe(50, " LIMIT 20000");
                    default -> " RETURN b.b, count(DISTINCT [a.id, c.id]), " + aggregate;
                };
    }

    private String countedLastHop() {
        String chain = patterns.vertex(30) + (dice.percent(50) ? patterns.edge() + patterns.vertex(0) : "");
        String key = dice.maybe(50, dice.pick(patterns.vertices) + ".id, ");
        String hop = dice.maybe(85, patterns.anonymousEdge() + dice.pick("()", "(z)"));
        return "MATCH " + chain + hop + " RETURN " + key + "count(*)";
    }

    private String distinctReach() {
        String chain = patterns.vertex(70);
        for (int links = dice.pick(List.of(1, 1, 1, 2, 3)); links > 0; links--) {
            chain += patterns.quantifiedEdge(dice.maybe(80, patterns.quantifier(4))) + patterns.vertex(10);
        }
        String start = patterns.vertices.get(0);
        String end = patterns.vertices.get(patterns.vertices.size() - 1);
        String where = dice.percent(50) ? where() : dice.maybe(50, " WHERE " + end + " <> " + start);
        String result = dice.pick("count(DISTINCT #)", "DISTINCT #.id", "DISTINCT #", "max(#.n), count(DISTINCT #.s)");
        return "MATCH " + chain + where + " RETURN " + result.replace("#", end) + dice.maybe(20, ", " + start + ".b");
    }

    private String shortestPath() {
        returnsAnyShortestPath = dice.percent(40);
        boolean boundEnds = !returnsAnyShortestPath && dice.percent(25);
        String before = boundEnds ? "MATCH " + patterns.chain() + " " : "";
        String start = boundEnds ? "(" + dice.pick(patterns.vertices) + ")" : patterns.vertex(85);
        int knownLists = patterns.edgeLists.size();
        String links = patterns.quantifiedEdge(dice.percent(30) ? dice.pick("+", "*", "{2,}") : patterns.quantifier(7));
        if (dice.percent(15)) {
            links += dice.pick("()", "(:A)") + patterns.quantifiedEdge(dice.maybe(50, patterns.quantifier(2)));
        }
        String end = dice.percent(boundEnds ? 50 : 8) ? "(" + dice.pick(patterns.vertices) + ")" : patterns.vertex(60);
        String match = before + "MATCH p = ANY SHORTEST " + start + links + end;
        if (returnsAnyShortestPath) {
            return match + " RETURN p";
        }
        // Which path is chosen is left open, so only its ends and its length may show.
        patterns.edgeLists.subList(knownLists, patterns.edgeLists.size()).clear();
        scalars.add("path_length(p)");
        return match + (dice.percent(15) ? " WHERE path_length(p) > 1" : where()) + result();
    }

    private String closedCycle() {
        String chain = patterns.vertex(20) + patterns.edge() + patterns.vertex(0);
        chain += dice.percent(60) ? patterns.edge() + patterns.vertex(0) : "";
        chain += dice.maybe(50, ", (" + dice.pick(patterns.vertices) + ")");
        chain += dice.percent(75) ? patterns.edge() : patterns.quantifiedEdge(patterns.quantifier(3));
        return "MATCH " + chain + "(" + patterns.vertices.get(0) + ")" + where() + result();
    }

    private String seekEach() {
        List<Object> keys = List.of(expressions.vertexId(), (double) expressions.vertexId(), expressions.vertexId());
        String seek = dice.pick("(v:A {id: key})", "(v:A WHERE v.id = key)", "(v:B {id: key + 1})");
        patterns.vertices.add("v");
        String hop = dice.percent(60) ? patterns.edge() + patterns.vertex(0) : "";
        return "FOR key IN " + expressions.constant(keys) + " MATCH " + seek + hop + where() + result();
    }

    private String valueJoin() {
        String left = patterns.vertex(0) + (dice.percent(30) ? patterns.edge() + patterns.vertex(0) : "");
        Attribute attribute = dice.pick(Attribute.ALL);
        String leftKey = expressions.property(patterns.elements(), attribute);
        String right = patterns.vertex(0) + (dice.percent(30) ? patterns.edge() + "()" : "");
        String rightKey = patterns.vertices.get(patterns.vertices.size() - 1) + "." + attribute.key();
        return "MATCH " + left + dice.pick(", ", " MATCH ") + right + " WHERE " + leftKey + " = " + rightKey + result();
    }

    private String freeForm() {
        StringBuilder query = new StringBuilder("MATCH ").append(patterns.chain());
        query.append(dice.percent(15) ? ", " + patterns.chain() : "").append(where());
        for (int more = dice.pick(List.of(0, 0, 0, 1, 1, 2, 3)); more > 0; more--) {
            query.append(clause());
        }
        return query + result();
    }

    private String clause() {
        String variable = patterns.newVariable("x");
        String clause =
                switch (dice.below(8)) {
                    case 0 -> " LET " + variable + " = " + scalar();
                    case 1 -> " FOR " + variable + "s IN [1, 1] WITH " + dice.pick("ORDINALITY ", "OFFSET ") + variable;
                    case 2 -> " FILTER " + expressions.condition(patterns.elements(), 1);
                    case 3, 4 -> nextStage(variable);
                    default -> " MATCH " + patterns.chain() + where();
                };
        if (clause.matches("(?s).*\\b" + variable + "\\b.*")) {
            scalars.add(variable);
        }
        return clause;
    }

    /** Rows that tie under its ORDER BY are the same, so a LIMIT leaves nothing open. */
    private String nextStage(String counter) {
        String vertex = dice.pick(patterns.vertices);
        patterns.keepOnly(vertex);
        scalars.clear();
        return " RETURN " + dice.pick(vertex, "DISTINCT " + vertex, vertex + ", count(*) AS " + counter)
                + dice.maybe(40, " ORDER BY " + vertex + ".id LIMIT " + (1 + dice.below(6))) + " NEXT";
    }

    private String where() {
        if (dice.percent(55)) {
            return "";
        }
        String condition = expressions.condition(patterns.elements(), 2);
        if (patterns.vertices.size() > 1 && dice.percent(25)) {
            List<String> alike = patterns.edges.size() > 1 && dice.percent(50) ? patterns.edges : patterns.vertices;
            String identity = alike.get(0) + dice.pick(" <> ", " <> ", " = ") + alike.get(alike.size() - 1);
            condition = identity + dice.maybe(50, " AND " + condition);
        }
        return " WHERE " + condition;
    }

    private String result() {
        boolean grouped = dice.percent(40);
        boolean distinct = dice.percent(grouped ? 5 : 25);
        merges = grouped || distinct;
        List<String> columns = new ArrayList<>();
        List<String> sortable = new ArrayList<>();
        for (int left = dice.below(3) + (grouped ? 0 : 1); left > 0; left--) {
            if (dice.percent(20)) {
                columns.add(whole() + " AS " + patterns.newVariable("c"));
            } else {
                addColumn(scalar(), columns, sortable);
            }
        }
        for (int left = grouped ? 1 + dice.below(3) : 0; left > 0; left--) {
            addColumn(expressions.aggregate(patterns.elements()), columns, sortable);
        }
        if (!merges) {
            sortable.add(scalar());
        }
        return " RETURN " + (distinct ? "DISTINCT " : "") + String.join(", ", columns) + paging(sortable);
    }

    private String scalar() {
        if (!scalars.isEmpty() && dice.percent(50)) {
            return dice.pick(scalars);
        } else if (!patterns.paths.isEmpty() && dice.percent(40)) {
            String form = dice.pick("path_length(#)", "path_length(#)", "nodes(#)[1].id", "edges(#)[0].n");
            return form.replace("#", dice.pick(patterns.paths));
        } else if (!patterns.edgeLists.isEmpty() && dice.percent(40)) {
            String form = dice.pick("size(#)", "sum(#.f)", "max(#.s)", "count(DISTINCT #.n)", "#[0].id");
            return form.replace("#", dice.pick(patterns.edgeLists));
        }
        return expressions.scalar(patterns.elements());
    }

    /** A value that holds elements, whose order is the store's own affair. */
    private String whole() {
        if (!patterns.paths.isEmpty() && dice.percent(70)) {
            return dice.pick("#", "#", "nodes(#)", "edges(#)").replace("#", dice.pick(patterns.paths));
        } else if (!patterns.edgeLists.isEmpty() && dice.percent(50)) {
            return dice.pick(patterns.edgeLists);
        }
        return dice.pick("#", "#", "#", "[#, 1]", "{k: #}").replace("#", dice.pick(patterns.elements()));
    }

    private void addColumn(String value, List<String> columns, List<String> sortable) {
        String alias = patterns.newVariable("c");
        columns.add(value + " AS " + alias);
        sortable.add(dice.pick(alias, alias, value, Integer.toString(columns.size())));
    }

    private String paging(List<String> sortable) {
        List<String> keys = new ArrayList<>();
        for (int left = sortable.isEmpty() ? 0 : dice.pick(List.of(0, 0, 1, 2)); left > 0; left--) {
            String nulls = dice.maybe(15, dice.pick(" NULLS FIRST", " NULLS LAST"));
            keys.add(dice.pick(sortable) + dice.pick("", " DESC") + nulls);
        }
        return (keys.isEmpty() ? "" : " ORDER BY " + String.join(", ", keys))
                + (dice.percent(10) ? " OFFSET " + expressions.constant((long) dice.below(4)) : "")
                + (dice.percent(25) ? " LIMIT " + expressions.constant((long) dice.below(12)) : "");
    }
}
