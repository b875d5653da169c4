package dev.pergola.differential;

import java.util.ArrayList;
import java.util.List;

/** Writes the patterns of one query from left to right, and keeps the variables that they have declared. */
final class RandomPatterns {
    final List<String> vertices = new ArrayList<>();
    final List<String> edges = new ArrayList<>();
    final List<String> edgeLists = new ArrayList<>();
    final List<String> paths = new ArrayList<>();

    private final Dice dice;
    private final RandomExpressions expressions;
    private int variables;

    RandomPatterns(Dice dice, RandomExpressions expressions) {
        this.dice = dice;
        this.expressions = expressions;
    }

    List<String> elements() {
        List<String> elements = new ArrayList<>(vertices);
        elements.addAll(edges);
        return elements;
    }

    String newVariable(String prefix) {
        return prefix + variables++;
    }

    /** Puts every variable out of scope but one vertex. */
    void keepOnly(String vertex) {
        List.of(vertices, edges, edgeLists, paths).forEach(List::clear);
        vertices.add(vertex);
    }

    String chain() {
        StringBuilder chain = new StringBuilder();
        if (dice.percent(15)) {
            paths.add(newVariable("p"));
            chain.append(paths.get(paths.size() - 1)).append(" = ");
        }
        chain.append(anyVertex(vertices.isEmpty() ? 0 : 60));
        for (int links = dice.pick(List.of(0, 1, 1, 1, 2, 2, 3)); links > 0; links--) {
            chain.append(dice.percent(20) ? quantifiedEdge(quantifier(3)) : edge());
            chain.append(dice.percent(15) ? "(" + vertexLabels() + ")" : anyVertex(10));
        }
        return chain.toString();
    }

    private String anyVertex(int chanceOfOld) {
        return dice.percent(chanceOfOld) ? "(" + dice.pick(vertices) + dice.maybe(15, ":A") + ")" : vertex(12);
    }

    /** A new variable, which with some chance is picked out by a key. */
    String vertex(int chanceOfKey) {
        String variable = newVariable("v");
        String filler = dice.percent(chanceOfKey) ? key(variable) : vertexLabels() + filter(variable);
        vertices.add(variable);
        return "(" + variable + filler + ")";
    }

    private String key(String variable) {
        return switch (dice.below(12)) {
            case 0 -> ":B {code: " + expressions.constant(RandomGraph.code(expressions.vertexId())) + "}";
            case 1 -> ":A WHERE " + expressions.idConstant() + " = " + variable + ".id";
            case 2 -> ":C {id: " + expressions.idConstant() + ", b: " + expressions.valueOf(Attribute.B) + "}";
            case 3 -> ":A {id: " + (vertices.isEmpty() ? "0" : dice.pick(elements()) + ".num") + "}";
            case 4, 5, 6 -> ":A {id: " + expressions.idConstant() + "}";
            case 7 ->
                ":A {" + entry(dice.pick(List.of(Attribute.NUM, Attribute.BIG, Attribute.MIX, Attribute.T))) + "}";
            case 8 -> ":B {" + entry(Attribute.S) + dice.maybe(50, ", " + entry(Attribute.N)) + "}";
            default -> " {id: " + expressions.idConstant() + "}";
        };
    }

    private String entry(Attribute attribute) {
        return attribute.key() + ": " + expressions.valueOf(attribute);
    }

    String edge() {
        if (!edges.isEmpty() && dice.percent(3)) {
            return arrow(dice.pick(edges));
        } else if (dice.percent(40)) {
            return anonymousEdge();
        }
        String variable = newVariable("e");
        String pattern = arrow(variable + edgeLabels() + filter(variable));
        edges.add(variable);
        return pattern;
    }

    String anonymousEdge() {
        return arrow(edgeLabels());
    }

    String quantifiedEdge(String quantifier) {
        if (quantifier.isEmpty() || dice.percent(60)) {
            return anonymousEdge() + quantifier;
        }
        String variable = newVariable("q");
        edgeLists.add(variable);
        return arrow(variable + edgeLabels() + filter(variable)) + quantifier;
    }

    String quantifier(int most) {
        int min = dice.pick(List.of(0, 1, 1, 1, 2, 3));
        int max = Math.max(min, 1 + dice.below(most));
        return min == max ? "{" + min + "}" : "{" + min + "," + max + "}";
    }

    private String arrow(String filler) {
        return dice.pick("-[#]->", "-[#]->", "<-[#]-", "-[#]-").replace("#", filler);
    }

    private String vertexLabels() {
        return dice.maybe(35, dice.pick(":A", ":A", ":A", ":B", ":C", ":A&B", ":B|C", ":!A", ":%"));
    }

    private String edgeLabels() {
        return dice.maybe(50, dice.pick(":R", ":R", ":R", ":S", ":T", ":R|T", ":!S"));
    }

    /** Properties or a condition, which may also read an element further left. */
    private String filter(String variable) {
        List<String> earlier = elements();
        boolean joins = !earlier.isEmpty() && dice.percent(30);
        if (dice.percent(10)) {
            Attribute attribute = dice.pick(List.of(Attribute.B, dice.pick(Attribute.ALL)));
            String value = joins ? expressions.property(earlier, attribute) : expressions.valueOf(attribute);
            return " {" + attribute.key() + ": " + value + "}";
        }
        List<String> visible = joins ? List.of(variable, dice.pick(earlier)) : List.of(variable);
        return dice.percent(12) ? " WHERE " + expressions.condition(visible, 1) : "";
    }
}
