package dev.pergola.read;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A condition on one vertex or edge, with the meaning that it has in GQL: a comparison with a missing property is neither
 * true nor false. Immutable. Names are exact.
 *
 * @param values one for each {@link Test.Property} of the test, from left to right
 */
public record Where(Test test, List<@Nullable Object> values) {
    /** Holds for every element. */
    public static final Where ANY = new Where(new Test.All(List.of()), List.of());

    /** A condition without its values. */
    public sealed interface Test {
        record Property(String name, Operator operator) implements Test {}

        record Missing(String property) implements Test {}

        record Label(String name) implements Test {}

        record All(List<Test> operands) implements Test {}

        record Either(List<Test> operands) implements Test {}

        record Not(Test operand) implements Test {}
    }

    public enum Operator {
        EQUAL,
        NOT_EQUAL,
        LESS,
        AT_MOST,
        GREATER,
        AT_LEAST,
        IN,
        STARTS_WITH
    }

    public static Where equal(String property, @Nullable Object value) {
        return of(property, Operator.EQUAL, value);
    }

    public static Where notEqual(String property, @Nullable Object value) {
        return of(property, Operator.NOT_EQUAL, value);
    }

    public static Where less(String property, Object value) {
        return of(property, Operator.LESS, value);
    }

    public static Where atMost(String property, Object value) {
        return of(property, Operator.AT_MOST, value);
    }

    public static Where greater(String property, Object value) {
        return of(property, Operator.GREATER, value);
    }

    public static Where atLeast(String property, Object value) {
        return of(property, Operator.AT_LEAST, value);
    }

    /** Both ends are included. */
    public static Where between(String property, Object lowest, Object highest) {
        return atLeast(property, lowest).and(atMost(property, highest));
    }

    public static Where in(String property, Collection<?> values) {
        return of(property, Operator.IN, new ArrayList<>(values));
    }

    public static Where startsWith(String property, String prefix) {
        return of(property, Operator.STARTS_WITH, prefix);
    }

    public static Where isNull(String property) {
        return new Where(new Test.Missing(Objects.requireNonNull(property, "property")), List.of());
    }

    public static Where hasLabel(String label) {
        return new Where(new Test.Label(Objects.requireNonNull(label, "label")), List.of());
    }

    /** Each of the properties equals its value. */
    public static Where matching(Map<String, ?> properties) {
        List<Test> tests = new ArrayList<>();
        Map<String, @Nullable Object> sorted = new TreeMap<>(properties);
        sorted.keySet().forEach(name -> tests.add(new Test.Property(name, Operator.EQUAL)));
        return new Where(new Test.All(List.copyOf(tests)), joined(new ArrayList<>(sorted.values()), List.of()));
    }

    public static Where not(Where condition) {
        return new Where(new Test.Not(condition.test), condition.values);
    }

    public Where and(Where other) {
        return holdsAlways(test) ? other : new Where(both(test, other.test), joined(values, other.values));
    }

    public Where or(Where other) {
        List<Test> left = test instanceof Test.Either either ? either.operands() : List.of(test);
        return new Where(new Test.Either(joined(left, List.of(other.test))), joined(values, other.values));
    }

    static boolean holdsAlways(Test test) {
        return test instanceof Test.All all && all.operands().isEmpty();
    }

    /** Flat, so that a long chain is not deep. */
    private static Test both(Test left, Test right) {
        return new Test.All(joined(conjunctsOf(left), conjunctsOf(right)));
    }

    private static List<Test> conjunctsOf(Test test) {
        return test instanceof Test.All all ? all.operands() : List.of(test);
    }

    private static Where of(String property, Operator operator, @Nullable Object value) {
        return new Where(
                new Test.Property(Objects.requireNonNull(property, "property"), operator),
                Collections.singletonList(value));
    }

    private static <T extends @Nullable Object> List<T> joined(List<T> first, List<T> second) {
        List<T> all = new ArrayList<>(first.size() + second.size());
        all.addAll(first);
        all.addAll(second);
        return Collections.unmodifiableList(all);
    }
}
