package dev.pergola.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One random path pattern from {@code a} to {@code z}, with any mode and selector, for the graph of {@link #insert}. */
final class RandomShape {
    static final int VERTICES = 6;

    private final Dice dice;
    private final String selector;
    private final boolean cheapest;
    private final boolean finite;
    private final String match;

    /** The single vertices and edges so far, and then all variables. */
    private final List<String> vertices = new ArrayList<>();

    private final List<String> edges = new ArrayList<>();
    private final List<String> variables = new ArrayList<>();
    private final List<String> edgeLists = new ArrayList<>();
    private boolean hasCost;
    private boolean hasEndlessWalk;

    RandomShape(Dice dice) {
        this.dice = dice;
        this.selector = dice.pick(
                "",
                "",
                "",
                "ANY SHORTEST",
                "ANY SHORTEST",
                "ALL SHORTEST",
                "SHORTEST 3",
                "SHORTEST 2 GROUPS",
                "ANY CHEAPEST",
                "ANY CHEAPEST",
                "ALL CHEAPEST");
        this.cheapest = selector.endsWith("CHEAPEST");
        String mode = dice.pick("", "", "TRAIL", "SIMPLE", "ACYCLIC");
        String different = dice.maybe(12, "DIFFERENT EDGES ");
        this.finite = !mode.isEmpty() || !different.isEmpty();
        StringBuilder path = new StringBuilder(end("a", 60));
        vertices.add("a");
        for (int links = dice.pick(List.of(1, 1, 1, 2, 2, 3)); links > 0; links--) {
            path.append(link()).append(links > 1 ? vertex(vertices, vertices) : "");
        }
        boolean closed = dice.percent(12);
        path.append(closed ? "(a)" : end("z", 40));
        String whole = (finite || !hasEndlessWalk) && !edgeLists.isEmpty() && dice.percent(15)
                ? "(" + path + " WHERE sum(" + dice.pick(edgeLists) + ".w) <> " + dice.below(4) + ")"
                : path.toString();
        String other = selector.isEmpty() && dice.percent(20) ? ", (" + dice.pick(vertices) + ")-[]->(other)" : "";
        String next = !selector.matches("ANY.*|SHORTEST 3") && dice.percent(10)
                ? " MATCH (" + dice.pick(vertices) + ")-[]->(:V {id: " + dice.below(VERTICES) + "})"
                : "";
        this.match = "MATCH " + different + "p = # " + mode + " " + whole + other + next + (closed ? " LET z = a" : "");
    }

    /** A sparse graph that is likely to have cycles, loops, parallel edges and edges that cost nothing. */
    static String insert(Dice dice, int size) {
        List<String> parts = IntStream.range(0, size)
                .mapToObj(i -> "(v%d:V%s {id: %d, c: %d})".formatted(i, dice.maybe(60, ":A"), i, dice.below(3)))
                .collect(Collectors.toCollection(ArrayList::new));
        for (int i = size * 7 / 6 + dice.below(size * 2 / 3); i > 0; i--) {
            parts.add("(v%d)-[:%s {id: %d, w: %d%s}]->(v%d)"
                    .formatted(
                            dice.below(size),
                            i % 3 == 0 ? "S" : "R",
                            i,
                            dice.below(4),
                            dice.maybe(10, ".5"),
                            dice.below(size)));
        }
        return "INSERT " + String.join(", ", parts);
    }

    /** Queries with one right answer, whichever paths are chosen. */
    List<String> summaries() {
        String chosen = selecting(selector);
        return List.of(
                chosen + " RETURN a.id, z.id, " + (cheapest ? "1.0 * path_cost(p)" : "path_length(p)"),
                chosen + " RETURN DISTINCT a.id, z.id",
                chosen + " OPTIONAL MATCH (z)-[:S]->(beyond) RETURN a.id, count(*), count(beyond)");
    }

    String paths() {
        return withEveryVariable(selector);
    }

    /** A query whose rows are those that {@link #paths} may choose from. */
    String choices() {
        return withEveryVariable(selector.replace("ANY", "ALL").replace("SHORTEST 3", "SHORTEST 3 GROUPS"));
    }

    private String selecting(String selected) {
        return match.replace("#", selected).replaceFirst("GROUPS ([A-Z]+)", "$1 GROUPS");
    }

    private String withEveryVariable(String selected) {
        return selecting(selected) + " RETURN p"
                + variables.stream().map(name -> ", " + name).collect(Collectors.joining());
    }

    private String end(String name, int chanceOfKey) {
        if (dice.percent(chanceOfKey)) {
            return "(" + name + ":V {id: " + dice.below(VERTICES) + "})";
        }
        String comparison = vertices.isEmpty() ? "" : " WHERE " + name + ".c >= " + dice.pick(vertices) + ".c";
        return "(" + name + dice.maybe(20, ":A") + dice.maybe(20, comparison) + ")";
    }

    private String link() {
        int kind = dice.below(10);
        if (kind < 2) {
            return edge(edges, edges);
        } else if (kind < 3) {
            String mode = dice.pick("", "TRAIL ", "ACYCLIC ", "SIMPLE ");
            String name = variable("s");
            String inner = repeatedEdge(!mode.isEmpty()) + dice.maybe(50, "()-[]-");
            return "(" + name + " = " + mode + "()" + inner + "())";
        } else if (kind < 7) {
            return repeatedEdge(false);
        }
        return repeatedPath(vertices, edges, false, 1) + quantifier(false);
    }

    /** A path in parentheses, which has an edge in every match and may hold quantifiers itself. */
    private String repeatedPath(List<String> outerVertices, List<String> outerEdges, boolean restricted, int depth) {
        List<String> own = new ArrayList<>();
        List<String> ownEdges = new ArrayList<>();
        List<String> visibleEdges = new ArrayList<>(outerEdges);
        String mode = dice.maybe(20, dice.pick("TRAIL ", "ACYCLIC ", "SIMPLE "));
        StringBuilder body = new StringBuilder(dice.percent(10) ? variable("s") + " = " : "");
        body.append(mode).append(vertex(own, outerVertices));
        int links = dice.pick(List.of(1, 1, 2));
        int required = dice.below(links);
        for (int i = 0; i < links; i++) {
            boolean within = restricted || !mode.isEmpty();
            if (depth == 3 || dice.percent(70)) {
                body.append(edge(ownEdges, visibleEdges));
            } else {
                List<String> visible =
                        Stream.concat(outerVertices.stream(), own.stream()).toList();
                body.append(
                        dice.percent(60)
                                ? edge(edgeLists, visibleEdges)
                                : repeatedPath(visible, visibleEdges, within, depth + 1));
                body.append(
                        i == required ? quantifier(within).replaceAll("[*?]|\\{0,2}", "{1,2}") : quantifier(within));
            }
            body.append(vertex(own, outerVertices));
            visibleEdges.addAll(ownEdges);
        }
        if (own.size() > 1 && dice.percent(40)) {
            body.append(" WHERE " + own.get(0) + ".c " + dice.pick("<=", "<>") + " " + own.get(own.size() - 1) + ".c");
        }
        if (cheapest && !own.isEmpty() && dice.percent(30)) {
            body.append(" COST " + dice.pick(own) + ".c");
        }
        edgeLists.addAll(ownEdges);
        return "(" + body + ")";
    }

    private String repeatedEdge(boolean restricted) {
        return edge(edgeLists, edges) + quantifier(restricted);
    }

    private String quantifier(boolean restricted) {
        if ((finite || restricted || !selector.isEmpty()) && dice.percent(45)) {
            hasEndlessWalk |= !restricted;
            return dice.pick("+", "+", "*", "{2,}");
        }
        return dice.pick("?", "{0,2}", "{1,2}", "{1,3}", "{1,4}", "{2}", "{2,3}");
    }

    /** Only {@code ALL CHEAPEST} over walks needs every edge to cost something. */
    private String edge(List<String> declared, List<String> visible) {
        String name = variable("e");
        String bound = visible.isEmpty() || dice.percent(50) ? "1" : dice.pick(visible) + ".w";
        boolean mustCost = selector.equals("ALL CHEAPEST") && !finite;
        boolean costs = cheapest && (mustCost || !hasCost || dice.percent(80));
        hasCost |= costs;
        String filler = name
                + dice.maybe(20, dice.pick(":R", ":R", ":R|S"))
                + dice.maybe(20, " WHERE " + name + ".w " + dice.pick(">=", "<>") + " " + bound)
                + (costs ? " COST " + name + ".w" + (mustCost ? " + 1" : "") : "");
        declared.add(name);
        return dice.pick("-[#]->", "-[#]->", "<-[#]-", "-[#]-").replace("#", filler);
    }

    private String vertex(List<String> declared, List<String> visible) {
        if (dice.percent(25)) {
            return "(" + (declared.isEmpty() || dice.percent(70) ? dice.maybe(30, ":A") : dice.pick(declared)) + ")";
        }
        String name = variable("v");
        String where = dice.maybe(
                15, " WHERE " + name + dice.pick(" <> #", ".c <= #.c").replace("#", dice.pick(visible)));
        declared.add(name);
        return "(" + name + dice.maybe(12, ":A") + where + ")";
    }

    private String variable(String prefix) {
        String name = prefix + variables.size();
        variables.add(name);
        return name;
    }
}
