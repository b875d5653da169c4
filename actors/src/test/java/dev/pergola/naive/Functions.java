package dev.pergola.naive;

import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Expression.Connective;
import dev.pergola.query.syntax.Expression.Relation;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The tests on values, {@code CASE}, {@code CAST} and the functions, each in its most obvious form. */
record Functions(Expressions expressions, Bindings row) {
    static final Set<String> STATISTICS = Set.of(
            "stddev_samp", "stddev_pop", "percentile_cont", "percentile_disc", "collect_list", "bool_and", "bool_or");

    Object value(Expression node) {
        if (node instanceof Expression.In test) {
            Object value = of(test.operand());
            List<Boolean> equal = ((List<?>) of(test.list()))
                    .stream()
                            .map(item -> Ordering.test(value, Relation.EQUAL, item))
                            .toList();
            return Expressions.connect(Connective.OR, new ArrayList<>(equal));
        } else if (node instanceof Expression.Between test) {
            return Expressions.connect(
                    Connective.AND,
                    Arrays.asList(
                            Ordering.test(of(test.low()), Relation.LESS_OR_EQUAL, of(test.operand())),
                            Ordering.test(of(test.operand()), Relation.LESS_OR_EQUAL, of(test.high()))));
        } else if (node instanceof Expression.TextMatch test) {
            return (of(test.operand()) instanceof String text && of(test.pattern()) instanceof String pattern)
                    ? Pattern.matches(regex(test.test(), pattern), text)
                    : null;
        } else if (node instanceof Expression.IsTruth test) {
            return Objects.equals(of(test.operand()), test.truth());
        } else if (node instanceof Expression.HasLabels test) {
            return of(test.element()) instanceof Graph.Element element ? Patterns.fits(element, test.labels()) : null;
        } else if (node instanceof Expression.Case choice) {
            for (Expression.Branch branch : choice.branches()) {
                Object wanted = choice.subject() == null ? true : of(choice.subject());
                if (Objects.equals(Ordering.test(wanted, Relation.EQUAL, of(branch.when())), true)) {
                    return of(branch.then());
                }
            }
            return choice.otherwise() == null ? null : of(choice.otherwise());
        } else if (node instanceof Expression.Cast cast) {
            Object value = of(cast.operand());
            return value == null ? null : cast(value.toString(), cast.type());
        }
        throw new UnsupportedOperationException(node.toString());
    }

    private Object of(Expression node) {
        return expressions.value(node, row);
    }

    private static String regex(Expression.TextTest test, String pattern) {
        return switch (test) {
            case STARTS_WITH -> Pattern.quote(pattern) + ".*";
            case ENDS_WITH -> ".*" + Pattern.quote(pattern);
            case CONTAINS -> ".*" + Pattern.quote(pattern) + ".*";
            case LIKE -> Pattern.quote(pattern).replace("%", "\\E.*\\Q").replace("_", "\\E.\\Q");
            case REGEX -> "(?u)" + pattern;
        };
    }

    private static Object cast(String text, String type) {
        return switch (type) {
            case "bigint" ->
                new BigDecimal(text).setScale(0, RoundingMode.HALF_UP).longValueExact();
            case "float" -> Double.valueOf(text);
            default -> text;
        };
    }

    static Object call(String name, List<Object> in) {
        List<Object> known = in.stream().filter(Objects::nonNull).toList();
        return switch (name) {
            case "coalesce" -> known.isEmpty() ? null : known.get(0);
            case "nullif" ->
                Objects.equals(Ordering.test(in.get(0), Relation.EQUAL, in.get(1)), true) ? null : in.get(0);
            case "greatest" -> known.stream().max(Ordering::compare).orElse(null);
            case "least" -> known.stream().min(Ordering::compare).orElse(null);
            case "concat" -> known.stream().map(String::valueOf).collect(Collectors.joining());
            default ->
                known.size() < in.size() ? null : in.get(0) instanceof String ? onText(name, in) : onOther(name, in);
        };
    }

    private static Object onText(String name, List<Object> in) {
        String text = (String) in.get(0);
        List<String> letters = text.codePoints().mapToObj(Character::toString).toList();
        long number = in.size() > 1 && in.get(1) instanceof Long given ? given : 0;
        return switch (name) {
            case "char_length" -> (long) letters.size();
            case "upper" -> text.toUpperCase(Locale.ROOT);
            case "lower" -> text.toLowerCase(Locale.ROOT);
            case "left" -> keep(letters, place -> place <= (number < 0 ? letters.size() + number : number));
            case "right" -> keep(letters, place -> place > (number < 0 ? -number : letters.size() - number));
            case "substring" -> keep(letters, place -> place >= number && place < number + (Long) in.get(2));
            case "replace" -> in.get(1).equals("") ? text : text.replace((String) in.get(1), (String) in.get(2));
            case "trim" -> text.replaceAll("^[%1$s]+|[%1$s]+$".formatted(in.get(1)), "");
            case "regexp_replace" -> text.replaceAll((String) in.get(1), ((String) in.get(2)).replace("\\&", "$0"));
            case "strpos" ->
                text.contains((String) in.get(1))
                        ? text.substring(0, text.indexOf((String) in.get(1)))
                                        .codePoints()
                                        .count()
                                + 1
                        : 0L;
            default -> throw new UnsupportedOperationException(name);
        };
    }

    /** The letters at some places, which count from 1. */
    private static String keep(List<String> letters, IntPredicate place) {
        return IntStream.rangeClosed(1, letters.size())
                .filter(place)
                .mapToObj(i -> letters.get(i - 1))
                .collect(Collectors.joining());
    }

    private static Object onOther(String name, List<Object> in) {
        Object first = in.get(0);
        return switch (name) {
            case "floor" -> rounded(first, 0, RoundingMode.FLOOR);
            case "ceil" -> rounded(first, 0, RoundingMode.CEILING);
            case "round" -> rounded(first, in.size() > 1 ? ((Long) in.get(1)).intValue() : 0, RoundingMode.HALF_UP);
            case "sign" -> (long) new BigDecimal(first.toString()).signum();
            case "year" -> Long.valueOf(first.toString().substring(0, 4));
            case "date" -> LocalDate.parse(first.toString().substring(0, 10));
            case "list_sort" ->
                ((List<?>) first).stream().sorted(Ordering::compare).toList();
            default -> throw new UnsupportedOperationException(name);
        };
    }

    private static Object rounded(Object number, int digits, RoundingMode mode) {
        return number instanceof Long
                ? number
                : (Object)
                        new BigDecimal(number.toString()).setScale(digits, mode).doubleValue();
    }

    /** One of the {@link #STATISTICS} of values that are not NULL. */
    static Object statistic(String name, List<Object> values, double fraction) {
        List<Object> sorted = values.stream().sorted(Ordering::compare).toList();
        int count = values.size();
        if (name.equals("collect_list")) {
            return values;
        } else if (count < (name.equals("stddev_samp") ? 2 : 1)) {
            return null;
        } else if (name.startsWith("bool_")) {
            return Expressions.connect(name.equals("bool_or") ? Connective.OR : Connective.AND, values);
        }
        double[] numbers = sorted.stream()
                .mapToDouble(value -> ((Number) value).doubleValue())
                .toArray();
        double mean = Arrays.stream(numbers).sum() / count;
        double squares = Arrays.stream(numbers)
                .map(number -> (number - mean) * (number - mean))
                .sum();
        double place = fraction * (count - 1);
        return switch (name) {
            case "stddev_samp" -> Math.sqrt(squares / (count - 1));
            case "stddev_pop" -> Math.sqrt(squares / count);
            case "percentile_cont" ->
                numbers[(int) place] * (1 - place % 1) + numbers[(int) Math.ceil(place)] * (place % 1);
            default ->
                sorted.get(IntStream.range(0, count)
                        .filter(i -> i + 1 >= fraction * count)
                        .findFirst()
                        .orElseThrow());
        };
    }
}
