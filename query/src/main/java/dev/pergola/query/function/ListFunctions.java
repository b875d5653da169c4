package dev.pergola.query.function;

import static dev.pergola.query.function.ScalarFunction.define;

import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Subscript;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The functions on lists. */
final class ListFunctions {
    static final List<ScalarFunction> ALL = List.of(
            define(
                    "size/cardinality/length(list/map/text/blob/path): integer",
                    "The number of its items, entries, characters, bytes or edges.",
                    "size([1, NULL])",
                    "2",
                    in -> (long) size(in.get(0))),
            define("head(list)", "The first item.", "head([1, 2, 3])", "1", in -> Subscript.item(in.list(0), 0)),
            define("last(list)", "The last item.", "last([1, 2, 3])", "3", in -> Subscript.item(in.list(0), -1)),
            define(
                    "tail(list)",
                    "All but the first item.",
                    "tail([1, 2, 3])",
                    "[2, 3]",
                    in -> slice(in.list(0), 1, Long.MAX_VALUE)),
            define(
                    "list_slice(list, from: integer, until: integer?)",
                    "The items from one place up to, and without, another. A negative place counts from the end.",
                    "list_slice([1, 2, 3, 4], 1, -1)",
                    "[2, 3]",
                    in -> slice(in.list(0), in.integer(1), in.integerOr(2, Long.MAX_VALUE))),
            define(
                    "list_position(list, value): integer",
                    "The place of the first equal item, or NULL.",
                    "list_position(['a', 'b'], 'b')",
                    "1",
                    ListFunctions::position),
            define(
                    "list_sort(list)",
                    "The items in the order of `ORDER BY`.",
                    "list_sort([3, NULL, 1])",
                    "[1, 3, NULL]",
                    in -> in.list(0).stream().sorted(meteredOrder(in)).toList()),
            define(
                    "list_distinct(list)",
                    "The first of each set of equal items.",
                    "list_distinct([2, 1, 2.0])",
                    "[2, 1]",
                    ListFunctions::distinct),
            define(
                    "flatten(list)",
                    "The list with each list in it replaced by its items.",
                    "flatten([[1, 2], 3, [[4]]])",
                    "[1, 2, 3, [4]]",
                    ListFunctions::flatten),
            define(
                    "reverse(list/text)",
                    "The items or characters backwards.",
                    "reverse([1, 2])",
                    "[2, 1]",
                    ListFunctions::reverse),
            define(
                    "range/generate_series(from: integer, to: integer, step: integer?)",
                    "The integers from one to the other, with both ends.",
                    "range(10, 0, -5)",
                    "[10, 5, 0]",
                    ListFunctions::range));

    private ListFunctions() {}

    static List<?> slice(List<?> list, long from, long until) {
        int start = place(from, list.size());
        return list.subList(start, Math.max(start, place(until, list.size()))).stream()
                .toList();
    }

    private static int place(long index, int size) {
        return (int) (index < 0 ? Math.max(0, size + index) : Math.min(size, index));
    }

    private static int size(Object value) {
        return switch (ValueKind.of(value)) {
            case LIST -> ((List<?>) value).size();
            case MAP -> ((Map<?, ?>) value).size();
            case BLOB -> ((Blob) value).length();
            case PATH -> ElementFunctions.edgesOf(value).size();
            default -> Texts.length((String) value);
        };
    }

    private static @Nullable Long position(Arguments in) {
        long place = 0;
        for (Object item : in.list(0)) {
            if (Boolean.TRUE.equals(Comparison.test(item, Relation.EQUAL, in.get(1)))) {
                return place;
            }
            place++;
        }
        return null;
    }

    private static Comparator<@Nullable Object> meteredOrder(Arguments in) {
        in.reserveItems(in.list(0).size());
        return (left, right) -> {
            in.meter().work(1 + Values.weigh(left) / 64);
            return Values.compare(left, right);
        };
    }

    private static List<?> distinct(Arguments in) {
        Set<@Nullable Object> seen = new TreeSet<>(meteredOrder(in));
        return in.list(0).stream().filter(seen::add).toList();
    }

    private static List<?> flatten(Arguments in) {
        List<@Nullable Object> flat = new ArrayList<>();
        for (Object item : in.list(0)) {
            List<?> items = item instanceof List<?> inner ? inner : Collections.singletonList(item);
            in.reserveItems(items.size());
            flat.addAll(items);
        }
        return Collections.unmodifiableList(flat);
    }

    private static Object reverse(Arguments in) {
        if (in.get(0) instanceof String text) {
            in.reserveText(text.length());
            return new StringBuilder(text).reverse().toString();
        }
        List<?> items = new ArrayList<>(in.list(0));
        Collections.reverse(items);
        return Collections.unmodifiableList(items);
    }

    private static List<Long> range(Arguments in) {
        long from = in.integer(0);
        long to = in.integer(1);
        long step = in.integerOr(2, 1);
        if (step == 0) {
            throw in.invalid("The step of range cannot be 0.");
        } else if (step > 0 ? from > to : from < to) {
            return List.of();
        }
        long steps = step > 0 ? Long.divideUnsigned(to - from, step) : Long.divideUnsigned(from - to, -step);
        in.reserveItems(steps < 0 ? Double.MAX_VALUE : (double) steps + 1);
        List<Long> numbers = new ArrayList<>((int) steps + 1);
        for (long i = 0; i <= steps; i++) {
            in.meter().work(1);
            numbers.add(from + i * step);
        }
        return Collections.unmodifiableList(numbers);
    }
}
