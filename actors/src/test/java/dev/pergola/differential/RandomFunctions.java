package dev.pergola.differential;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the tests on values, {@code CASE}, {@code CAST}, functions and statistics. None can fail. */
record RandomFunctions(Dice dice, RandomExpressions expressions) {
    String condition(List<String> elements) {
        Attribute attribute =
                dice.pick(Attribute.ALL.stream().filter(Attribute::ordered).toList());
        String not = dice.maybe(25, " NOT");
        return switch (dice.below(11)) {
            case 0, 1 -> expressions.property(elements, attribute) + not + " IN " + list(attribute);
            case 2 ->
                dice.pick(elements) + ".id" + not + " IN [" + expressions.idConstant() + ", " + expressions.idConstant()
                        + "]";
            case 3 ->
                expressions.property(elements, attribute) + not + " BETWEEN " + expressions.valueOf(attribute) + " AND "
                        + expressions.valueOf(attribute);
            case 4 -> number(elements) + not + " BETWEEN " + expressions.number(elements, 0) + " AND 2";
            case 5 ->
                expressions.property(elements, dice.pick(List.of(Attribute.S, Attribute.MIX))) + not + " STARTS WITH "
                        + expressions.valueOf(Attribute.S);
            case 6 -> text(elements) + not + dice.pick(" ENDS WITH ", " CONTAINS ") + expressions.valueOf(Attribute.S);
            case 7 ->
                text(elements) + not + " LIKE " + expressions.constant(pattern("%", "%", "_", "a", "b", "long ", "1"));
            case 8 -> text(elements) + " =~ " + expressions.constant(pattern(".*", ".", "a", "b?", "[^a]", "(?i:a|é)"));
            case 9 -> dice.pick(elements) + dice.pick(":%", ":A", ":A|!B", " IS NOT LABELED B");
            default -> "(" + expressions.condition(elements, 0) + ") IS" + not + dice.pick(" TRUE", " FALSE");
        };
    }

    String scalar(List<String> elements) {
        return switch (dice.below(6)) {
            case 0, 1 -> text(elements);
            case 2, 3 -> number(elements);
            case 4 -> dice.pick("year(", "date(") + expressions.property(elements, Attribute.T) + ")";
            default ->
                "CASE " + expressions.number(elements, 0) + " WHEN 1 THEN " + text(elements) + " WHEN "
                        + expressions.number(elements, 0) + " THEN " + number(elements) + dice.maybe(50, " ELSE true")
                        + " END";
        };
    }

    /** The result does not depend on the order of the rows. */
    String aggregate(List<String> elements) {
        String values = dice.maybe(25, "DISTINCT ")
                + expressions.property(elements, dice.pick(List.of(Attribute.N, Attribute.F)));
        return switch (dice.below(4)) {
            case 0 -> "round(" + dice.pick("stddev_samp(", "stddev_pop(") + values + "), 7)";
            case 1 ->
                dice.pick("percentile_cont(", "percentile_disc(") + values + ", "
                        + expressions.constant(dice.below(5) / 4.0) + ")";
            case 2 -> dice.pick("bool_and(", "bool_or(") + expressions.condition(elements, 0) + ")";
            default -> "list_sort(collect_list(" + values + "))";
        };
    }

    private String number(List<String> elements) {
        String number = expressions.number(elements, 1);
        return switch (dice.below(6)) {
            case 0 -> dice.pick("floor(", "ceil(", "round(", "sign(") + number + ")";
            case 1 ->
                dice.pick("coalesce(", "nullif(", "greatest(", "least(") + number + ", "
                        + expressions.number(elements, 0) + ")";
            case 2 -> "CAST(" + number + dice.pick(" AS INTEGER)", " AS FLOAT)");
            case 3 -> "CASE WHEN " + number + " <> 0 THEN 8 / (" + number + ") ELSE 0 END";
            case 4 -> "char_length(" + text(elements) + ")";
            default -> "strpos(" + text(elements) + ", " + expressions.valueOf(Attribute.S) + ")";
        };
    }

    private String text(List<String> elements) {
        String text = dice.percent(70) ? expressions.property(elements, Attribute.S) : text(elements);
        return switch (dice.below(10)) {
            case 0 -> dice.pick("upper(", "lower(") + text + ")";
            case 1 -> dice.pick("left(", "right(") + text + ", " + expressions.property(elements, Attribute.N) + ")";
            case 2 ->
                "substring(" + text + " FROM " + expressions.property(elements, Attribute.N) + " FOR " + dice.below(7)
                        + ")";
            case 3 -> "replace(" + text + ", " + expressions.valueOf(Attribute.S) + ", '😀-')";
            case 4 -> "concat(" + text + ", CAST(" + expressions.property(elements, Attribute.N) + " AS STRING))";
            case 5 -> "trim(" + text + ", 'al1😀')";
            case 6 -> "regexp_replace(" + text + ", '[a-l]+|😀', '<\\&>', 'g')";
            default -> text;
        };
    }

    private String pattern(String... parts) {
        return IntStream.range(0, dice.below(4)).mapToObj(i -> dice.pick(parts)).collect(Collectors.joining());
    }

    /** Some are long enough to be hashed. */
    private String list(Attribute attribute) {
        int size = dice.below(dice.percent(50) ? 3 : 9);
        if (dice.percent(40)) {
            return expressions.constant(IntStream.range(0, size)
                    .mapToObj(i -> dice.percent(8) ? null : dice.pick(attribute.pool))
                    .toList());
        }
        String items = IntStream.range(0, size)
                .mapToObj(i -> expressions.valueOf(attribute))
                .collect(Collectors.joining(", "));
        return dice.percent(50) ? "(" + items + ")" : "[" + items + "]";
    }
}
