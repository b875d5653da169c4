package dev.pergola.differential;

import java.util.ArrayList;
import java.util.List;

/** Random queries that make the planner seek through indexes, count trees and intersect neighbours. */
final class RandomPlans {
    /** A pattern whose element x has an index on the keys in a trial. */
    private record Indexed(String pattern, List<Attribute> keys) {}

    private static final List<Indexed> INDEXED = List.of(
            new Indexed("(x:A)", List.of(Attribute.NUM)),
            new Indexed("(x:A)", List.of(Attribute.MIX)),
            new Indexed("(x:A)", List.of(Attribute.BIG)),
            new Indexed("(x:B)", List.of(Attribute.S, Attribute.N)),
            new Indexed("(x:C)", List.of(Attribute.NUM, Attribute.T, Attribute.F)),
            new Indexed("(v)-[x:R]->(:A)", List.of(Attribute.S)),
            new Indexed("(v)-[x:S]-()", List.of(Attribute.MIX, Attribute.BIG)),
            new Indexed("(v:A)<-[x:R]-()", List.of(Attribute.N)));

    private final Dice dice;
    private final RandomExpressions expressions;
    private final RandomPatterns patterns;

    RandomPlans(Dice dice, RandomExpressions expressions, RandomPatterns patterns) {
        this.dice = dice;
        this.expressions = expressions;
        this.patterns = patterns;
    }

    String throughAnIndex() {
        Indexed indexed = dice.pick(INDEXED);
        List<String> conditions = new ArrayList<>();
        for (Attribute key :
                indexed.keys().subList(0, 1 + dice.below(indexed.keys().size()))) {
            conditions.add(dice.below(conditions.size() + 1), restriction(key));
        }
        String before = dice.maybe(30, "MATCH (y WHERE y.id < 4) ");
        if (!before.isEmpty()) {
            conditions.add("x.#1 #2 y.#1"
                    .replace("#1", indexed.keys().get(0).key())
                    .replace("#2", dice.pick("=", "=", "<", ">=")));
        }
        return before + "MATCH " + indexed.pattern() + " WHERE " + String.join(" AND ", conditions) + " RETURN x.id"
                + (indexed.pattern().contains("(v") ? ", v.id, x.f" : "");
    }

    /** A tree, perhaps with a cycle, an inequality and optional branches, that is counted. */
    String countedTree() {
        StringBuilder query = new StringBuilder("MATCH ").append(patterns.vertex(10));
        for (int left = 1 + dice.below(4); left > 0; left--) {
            query.append(dice.pick(", ", ", ", " MATCH ")).append(someVertex()).append(patterns.edge());
            query.append(dice.percent(20) ? someVertex() : patterns.vertex(3));
        }
        List<String> vertices = List.copyOf(patterns.vertices);
        query.append(dice.maybe(40, " WHERE " + dice.pick(vertices) + " <> " + dice.pick(vertices)));
        for (int left = dice.pick(List.of(0, 0, 1, 2)); left > 0; left--) {
            query.append(" OPTIONAL MATCH " + someVertex() + patterns.edge() + patterns.vertex(0));
        }
        String counted = dice.pick(patterns.elements());
        return query + " RETURN " + dice.maybe(35, dice.pick(vertices) + ".id, ") + "count(*)"
                + dice.pick("", "", ", count(#)", ", count(#.n)", ", count(DISTINCT #)")
                        .replace("#", counted);
    }

    private String someVertex() {
        return "(" + dice.pick(patterns.vertices) + ")";
    }

    private String restriction(Attribute key) {
        String property = "x." + key.key();
        String value = expressions.valueOf(key);
        return switch (dice.below(key == Attribute.S || key == Attribute.MIX ? 8 : 7)) {
            case 0, 1 -> property + " = " + value;
            case 2 -> property + " IN " + expressions.constant(List.of(dice.pick(key.pool), dice.pick(key.pool)));
            case 3 -> value + dice.pick(" < ", " >= ") + property;
            case 4 -> property + dice.pick(" < ", " <= ", " > ") + value;
            case 5 -> property + " BETWEEN " + value + " AND " + expressions.valueOf(key);
            case 6 -> "(" + value + " = " + property + " OR " + restriction(key) + ")";
            default -> property + " STARTS WITH " + dice.pick("''", "'a'", "'long'", "'1'");
        };
    }
}
