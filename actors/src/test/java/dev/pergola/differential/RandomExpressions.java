package dev.pergola.differential;

import dev.pergola.storage.value.Blob;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Writes the expressions of one query. None can fail, so the order in which a plan evaluates them does not matter. */
final class RandomExpressions {
    final Map<String, Object> parameters = new HashMap<>();

    /** Whether any expression so far reads an attribute that {@link Attribute#hasTwins has twins}. */
    boolean readsTwins;

    private final Dice dice;
    private final long vertices;

    RandomExpressions(Dice dice, long vertices) {
        this.dice = dice;
        this.vertices = vertices;
    }

    /** A literal or a parameter. */
    String constant(Object value) {
        if (dice.percent(50)) {
            if (value instanceof String text) {
                return "'" + text.replace("'", "''") + "'";
            } else if (value instanceof Instant) {
                return "DATETIME '" + value + "'";
            } else if (value instanceof Blob blob) {
                return "X'" + HexFormat.of().formatHex(blob.bytes()) + "'";
            } else if (value == null
                    || value instanceof Boolean
                    || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
                return String.valueOf(value);
            }
        }
        String name = "p" + parameters.size();
        parameters.put(name, value);
        return "$" + name;
    }

    long vertexId() {
        return dice.percent(15) ? 0 : dice.below((int) vertices + 1);
    }

    /** An {@code id}, now and then as a float. */
    String idConstant() {
        long id = vertexId();
        return dice.percent(10) ? constant((double) id) : constant(id);
    }

    String valueOf(Attribute attribute) {
        Object value = dice.percent(2) ? null : dice.pick(attribute.pool);
        return constant(value instanceof Instant && dice.percent(30) ? value.toString() : value);
    }

    String property(List<String> elements, Attribute attribute) {
        readsTwins |= attribute.hasTwins();
        return dice.pick(elements) + "." + attribute.key();
    }

    String condition(List<String> elements, int depth) {
        if (dice.percent(25)) {
            return new RandomFunctions(dice, this).condition(elements);
        }
        return switch (dice.below(depth > 0 ? 13 : 9)) {
            case 0 -> dice.maybe(30, "NOT ") + property(elements, Attribute.B);
            case 1 -> number(elements, 1) + relation() + number(elements, 1);
            case 2 -> dice.pick(elements) + ".id" + relation() + idConstant();
            case 3 -> property(elements, dice.pick(Attribute.ALL)) + dice.pick(" IS NULL", " IS NOT NULL");
            case 4, 5, 6, 7, 8 -> comparison(elements, dice.pick(Attribute.ALL));
            case 9 -> "NOT (" + condition(elements, depth - 1) + ")";
            default ->
                "(" + condition(elements, depth - 1) + dice.pick(" AND ", " OR ", " OR ", " XOR ")
                        + condition(elements, depth - 1) + ")";
        };
    }

    private String comparison(List<String> elements, Attribute attribute) {
        String property = property(elements, attribute);
        String other = dice.percent(25) ? property(elements, attribute) : valueOf(attribute);
        String relation = attribute.ordered() ? relation() : dice.pick(" = ", " <> ");
        return dice.percent(80) ? property + relation + other : other + relation + property;
    }

    private String relation() {
        return dice.pick(" = ", " <> ", " <> ", " < ", " <= ", " > ", " >= ");
    }

    /** Stays a small multiple of a power of a half. */
    String number(List<String> elements, int depth) {
        return switch (dice.below(depth > 0 ? 8 : 4)) {
            case 0 -> constant(dice.pick(dice.pick(List.of(Attribute.N, Attribute.F)).pool));
            case 1, 2, 3 -> property(elements, dice.pick(Attribute.SUMMABLE));
            case 4 -> dice.pick("-(", "abs(") + number(elements, depth - 1) + ")";
            case 5 -> "(" + number(elements, depth - 1) + dice.pick(" / 2", " / 4.0", " % 3") + ")";
            default ->
                "(" + number(elements, depth - 1) + dice.pick(" + ", " - ", " * ") + number(elements, depth - 1) + ")";
        };
    }

    /** Something that can be sorted by. */
    String scalar(List<String> elements) {
        if (dice.percent(25)) {
            return new RandomFunctions(dice, this).scalar(elements);
        }
        return switch (dice.below(12)) {
            case 0, 1, 2 -> dice.pick(elements) + ".id";
            case 3 -> number(elements, 1) + dice.pick(" + ", " * ") + number(elements, 1);
            case 4 -> "(" + condition(elements, 1) + ")";
            case 5 -> property(elements, Attribute.S) + " || " + valueOf(Attribute.S);
            default -> property(elements, dice.pick(Attribute.ALL));
        };
    }

    String aggregate(List<String> elements) {
        if (dice.percent(20)) {
            return new RandomFunctions(dice, this).aggregate(elements);
        }
        String distinct = dice.maybe(25, "DISTINCT ");
        return switch (dice.below(9)) {
            case 0, 1 -> "count(*)";
            case 2 -> "count(" + dice.maybe(70, "DISTINCT ") + dice.pick(elements) + ")";
            case 3 -> "count(" + distinct + scalar(elements) + ")";
            case 4, 5 -> dice.pick("sum(", "sum(", "avg(") + distinct + number(elements, dice.below(2)) + ")";
            case 6 -> "sum(" + property(elements, Attribute.N) + ") * 2 + count(*)";
            default ->
                dice.pick("min(", "max(")
                        + property(
                                elements,
                                dice.pick(Attribute.ALL.stream()
                                        .filter(Attribute::ordered)
                                        .toList()))
                        + ")";
        };
    }
}
