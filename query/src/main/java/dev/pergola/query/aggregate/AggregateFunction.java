package dev.pergola.query.aggregate;

import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.function.ManualEntry;
import dev.pergola.query.function.Signature;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.value.ValueKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table of aggregates. The examples are for {@code x} in 4, 1, 4, 7 and NULL. */
public enum AggregateFunction {
    COUNT("count(value): integer", "The number of values. `count(*)` is the number of rows.", "count(x)", "4"),
    SUM("sum(number)", "The sum. It is an integer if all the values are.", "sum(DISTINCT x)", "12"),
    AVG("avg(number)", "The mean.", "avg(x)", "4.0"),
    MIN("min(value)", "The first in the order of `ORDER BY`.", "min(x)", "1"),
    MAX("max(value)", "The last in that order.", "max(x)", "7"),
    COLLECT_LIST(
            "collect_list/array_agg(value)",
            "The values as a list, in the order of the rows.",
            "collect_list(x)",
            "[4, 1, 4, 7]"),
    STRING_AGG(
            "string_agg/listagg(text, separator: text): text",
            "The texts joined, in the order of the rows.",
            "string_agg(CAST(x AS STRING), '-')",
            "'4-1-4-7'"),
    STDDEV_SAMP(
            "stddev_samp/stddev(number): float",
            "The standard deviation of a sample. NULL for one value.",
            "stddev_samp(DISTINCT x)",
            "3.0"),
    STDDEV_POP(
            "stddev_pop(number): float", "The standard deviation of a population.", "round(stddev_pop(x), 3)", "2.121"),
    VAR_SAMP("var_samp/variance(number): float", "The variance of a sample. NULL for one value.", "var_samp(x)", "6.0"),
    VAR_POP("var_pop(number): float", "The variance of a population.", "var_pop(x)", "4.5"),
    PERCENTILE_CONT(
            "percentile_cont(number, fraction: number): float",
            "The value at a fraction, from 0 to 1, of the sorted values, interpolated as a float.",
            "percentile_cont(x, 0.25)",
            "3.25"),
    PERCENTILE_DISC(
            "percentile_disc(value, fraction: number)",
            "The first of the sorted values that covers that fraction of them.",
            "percentile_disc(x, 0.25)",
            "1"),
    MEDIAN("median(number): float", "`percentile_cont` at 0.5.", "median(x)", "4.0"),
    BOOL_AND("bool_and/every(boolean): boolean", "Whether all are true.", "bool_and(x > 1)", "false"),
    BOOL_OR("bool_or(boolean): boolean", "Whether any is true.", "bool_or(x > 6)", "true");

    private static final Map<String, AggregateFunction> BY_NAME = new HashMap<>();

    static {
        for (AggregateFunction function : values()) {
            for (String name : function.signature.names()) {
                BY_NAME.put(name, function);
            }
        }
    }

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes its lists.
    private final Signature signature;

    @SuppressWarnings("ImmutableEnumChecker") // A record of three strings.
    private final ManualEntry manual;

    AggregateFunction(String signature, String meaning, String example, String answer) {
        this.signature = Signature.parse(signature);
        this.manual = new ManualEntry(meaning, example, answer);
    }

    /** The aggregate with this name in lower case. */
    public static @Nullable AggregateFunction find(String name) {
        return BY_NAME.get(name);
    }

    /** Every name of every aggregate. */
    public static List<String> names() {
        return BY_NAME.keySet().stream().sorted().toList();
    }

    public Signature signature() {
        return signature;
    }

    public ManualEntry manual() {
        return manual;
    }

    public String text() {
        return signature.name();
    }

    /** The value, if it is of a kind that the aggregate takes. */
    Object checked(Object value, Position at) {
        if (!signature.accepts(0, ValueKind.of(value))) {
            throw Mismatch.of(at, signature.need(0), value);
        }
        return value;
    }
}
