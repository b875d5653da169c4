package dev.pergola.naive;

import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.storage.value.Blob;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How values sort, and how they compare in a condition. */
final class Ordering {
    private static final List<Class<?>> KINDS = List.of(
            Boolean.class,
            Number.class,
            String.class,
            Instant.class,
            LocalDate.class,
            Blob.class,
            List.class,
            Map.class,
            Graph.Node.class,
            Graph.Arc.class,
            Graph.Walk.class);

    private Ordering() {}

    /** Null stands for unknown. */
    static Boolean test(Object left, Relation relation, Object right) {
        if (left == null || right == null) {
            return null;
        } else if (left instanceof Instant && right instanceof String text) {
            return test(left, relation, Instant.parse(text));
        } else if (left instanceof String text && right instanceof Instant) {
            return test(Instant.parse(text), relation, right);
        }
        int order = compare(left, right);
        if (relation == Relation.EQUAL || relation == Relation.NOT_EQUAL) {
            return (order == 0) == (relation == Relation.EQUAL);
        } else if (kind(left) != kind(right)) {
            return null;
        }
        return switch (relation) {
            case LESS -> order < 0;
            case LESS_OR_EQUAL -> order <= 0;
            case GREATER -> order > 0;
            default -> order >= 0;
        };
    }

    /** The order of sorting and grouping: by kind and then by value, with NULL last. */
    static int compare(Object left, Object right) {
        if (left instanceof LocalDate day && right instanceof LocalDate other) {
            return day.compareTo(other);
        } else if (kind(left) != kind(right) || left == null) {
            return kind(left) - kind(right);
        } else if (left instanceof Boolean truth) {
            return truth.compareTo((Boolean) right);
        } else if (left instanceof Number number) {
            return compareNumbers(number, (Number) right);
        } else if (left instanceof String text) {
            return Arrays.compare(
                    text.codePoints().toArray(), ((String) right).codePoints().toArray());
        } else if (left instanceof Instant instant) {
            return instant.compareTo((Instant) right);
        } else if (left instanceof Blob blob) {
            return Arrays.compareUnsigned(blob.bytes(), ((Blob) right).bytes());
        } else if (left instanceof Graph.Element element) {
            return element.number() - ((Graph.Element) right).number();
        }
        return Arrays.compare(parts(left).toArray(), parts(right).toArray(), Ordering::compare);
    }

    private static List<?> parts(Object value) {
        if (value instanceof Graph.Walk walk) {
            return List.of(walk.nodes(), walk.arcs());
        } else if (value instanceof Map<?, ?> map) {
            List<Object> parts = new ArrayList<>();
            new TreeMap<Object, Object>(map).forEach((key, item) -> parts.add(Arrays.asList(key, item)));
            return parts;
        }
        return (List<?>) value;
    }

    private static int compareNumbers(Number left, Number right) {
        if (Double.isFinite(left.doubleValue()) && Double.isFinite(right.doubleValue())) {
            return exact(left).compareTo(exact(right));
        }
        return Double.compare(left.doubleValue(), right.doubleValue());
    }

    private static BigDecimal exact(Number number) {
        return number instanceof Long whole ? new BigDecimal(whole) : new BigDecimal(number.doubleValue());
    }

    private static int kind(Object value) {
        int kind = 0;
        while (kind < KINDS.size() && !KINDS.get(kind).isInstance(value)) {
            kind++;
        }
        return kind;
    }
}
