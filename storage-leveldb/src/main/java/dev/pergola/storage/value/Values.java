package dev.pergola.storage.value;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The one total order of values, shared by sorting, grouping and index keys. Numbers compare by exact value, so 1 and
 * 1.0 are the same; NaN is the same as itself and above every number; text is in code point order; kinds that do not
 * compare are ordered by {@link ValueKind#rank}; NULL is last. For a float beside a decimal, see {@link Decimals#of}.
 */
public final class Values {
    private static final double TWO_TO_63 = 0x1p63;

    private Values() {}

    public static boolean same(@Nullable Object left, @Nullable Object right) {
        return left instanceof String text ? text.equals(right) : compare(left, right) == 0;
    }

    /** A hash that agrees with {@link #same}. */
    public static int hash(@Nullable Object value) {
        if (value instanceof String || value instanceof Long || value instanceof EdgeRef) {
            // First, since a test for an interface that fails is slow.
            return value.hashCode();
        } else if (value instanceof Double number) {
            long whole = number.longValue();
            return compareExactly(whole, number) == 0 ? Long.hashCode(whole) : number.hashCode();
        } else if (value instanceof BigDecimal decimal) {
            return Decimals.simplest(decimal) instanceof Long whole ? whole.hashCode() : hash(decimal.doubleValue());
        } else if (value instanceof LocalDate) {
            return DateTimes.instantOf(value).hashCode();
        } else if (value instanceof Vertex || value instanceof Edge) {
            return Long.hashCode(idOf(value));
        } else if (value instanceof GraphPath path) {
            return hash(path.vertices());
        } else if (value instanceof List<?> list) {
            int hash = 1;
            for (Object item : list) {
                hash = 31 * hash + hash(item);
            }
            return hash;
        } else if (value instanceof Map<?, ?> map) {
            int hash = 0;
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                hash += entry.getKey().hashCode() ^ hash(entry.getValue());
            }
            return hash;
        }
        return value == null ? 0 : value.hashCode();
    }

    /** Elements are in the order of their IDs. Whole ones may be of two graphs, so their content then decides. */
    public static int compare(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left == null, right == null);
        } else if (left instanceof String text && right instanceof String other) {
            return compareText(text, other);
        }
        ValueKind kind = ValueKind.of(left);
        int byKind = Integer.compare(kind.rank(), ValueKind.of(right).rank());
        if (byKind != 0) {
            return byKind;
        } else if (right instanceof BigDecimal decimal) {
            return -Decimals.compare(decimal, (Number) left);
        }
        return switch (kind) {
            case NULL -> 0;
            case BOOLEAN -> Boolean.compare((Boolean) left, (Boolean) right);
            case INTEGER ->
                right instanceof Long other
                        ? Long.compare((Long) left, other)
                        : compareExactly((Long) left, (Double) right);
            case FLOAT ->
                right instanceof Double other
                        ? compareFloats((Double) left, other)
                        : -compareExactly((Long) right, (Double) left);
            case TEXT -> compareText((String) left, (String) right);
            case DECIMAL -> Decimals.compare((BigDecimal) left, (Number) right);
            case DATETIME, DATE ->
                left instanceof LocalDate first && right instanceof LocalDate second
                        ? first.compareTo(second)
                        : DateTimes.instantOf(left).compareTo(DateTimes.instantOf(right));
            case TIME -> ((LocalTime) left).compareTo((LocalTime) right);
            case BLOB -> ((Blob) left).compareTo((Blob) right);
            case LIST -> compareLists((List<?>) left, (List<?>) right);
            case MAP -> compareLists(sortedEntries((Map<?, ?>) left), sortedEntries((Map<?, ?>) right));
            case VERTEX, EDGE -> thenByContent(Long.compare(idOf(left), idOf(right)), left, right);
            case PATH -> thenByContent(comparePaths(referenceTo(left), referenceTo(right)), left, right);
        };
    }

    private static int thenByContent(int byId, Object left, Object right) {
        if (byId != 0) {
            return byId;
        } else if (left instanceof Vertex first && right instanceof Vertex second) {
            return compareLists(
                    List.of(first.labels(), first.properties()), List.of(second.labels(), second.properties()));
        } else if (left instanceof Edge first && right instanceof Edge second) {
            return compareLists(
                    List.of(first.label(), first.source(), first.target(), first.properties()),
                    List.of(second.label(), second.source(), second.target(), second.properties()));
        } else if (left instanceof GraphPath first && right instanceof GraphPath second) {
            return compareLists(List.of(first.vertices(), first.edges()), List.of(second.vertices(), second.edges()));
        }
        return 0;
    }

    /** Of a vertex or an edge, whole or not. */
    public static long idOf(@Nullable Object element) {
        if (element instanceof VertexRef vertex) {
            return vertex.id();
        } else if (element instanceof EdgeRef edge) {
            return edge.id();
        }
        return element instanceof Vertex vertex ? vertex.id() : ((Edge) Objects.requireNonNull(element)).id();
    }

    /** Enough of a path to compare it by. */
    private static PathRef referenceTo(@Nullable Object path) {
        return path instanceof GraphPath whole
                ? new PathRef(
                        whole.vertices().get(0).id(),
                        whole.edges().stream()
                                .map(edge -> new EdgeRef(edge.id(), 0, edge.source(), edge.target()))
                                .toList())
                : (PathRef) Objects.requireNonNull(path);
    }

    public static int compareFloats(double left, double right) {
        return left == right ? 0 : Double.compare(left, right);
    }

    /** Compares without rounding either side. */
    public static int compareExactly(long whole, double number) {
        if (Double.isNaN(number) || number >= TWO_TO_63) {
            return -1;
        }
        int rounded = compareFloats((double) whole, number);
        return rounded != 0 ? rounded : Long.compare(whole, (long) number);
    }

    public static int compareText(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        for (int i = 0; i < shared; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }

    /** A map as a list of [key, value] pairs in key order, which is the form that it compares in. */
    public static List<?> sortedEntries(Map<?, ?> map) {
        Map<String, @Nullable Object> sorted = new TreeMap<>(Values::compareText);
        map.forEach((key, value) -> sorted.put((String) key, value));
        return sorted.entrySet().stream()
                .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** Roughly the bytes of heap that a value holds. */
    public static long weigh(@Nullable Object value) {
        if (value instanceof String text) {
            return 40 + 2L * text.length();
        } else if (value instanceof Blob blob) {
            return 32L + blob.length();
        } else if (value instanceof PathRef path) {
            return 48 + 48L * path.edges().size();
        } else if (value instanceof BigDecimal decimal) {
            return decimal.precision() <= 18 ? 40 : 104L + decimal.precision() / 2;
        } else if (value instanceof Number || value == null) {
            return 24;
        } else if (value instanceof VertexRef || value instanceof EdgeRef) {
            return 40;
        } else if (value instanceof FloatList floats) {
            return 40 + 8L * floats.size();
        } else if (value instanceof List<?> list) {
            long weight = 40;
            for (Object item : list) {
                weight += 4 + weigh(item);
            }
            return weight;
        } else if (value instanceof Map<?, ?> map) {
            long weight = 64;
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                weight += 48 + weigh(entry.getKey()) + weigh(entry.getValue());
            }
            return weight;
        } else if (value instanceof Vertex vertex) {
            return 80 + weigh(vertex.properties());
        } else if (value instanceof Edge edge) {
            return 64 + weigh(edge.properties());
        } else if (value instanceof GraphPath path) {
            return 24 + weigh(path.vertices()) + weigh(path.edges());
        }
        return 40;
    }

    private static int compareLists(List<?> left, List<?> right) {
        int shared = Math.min(left.size(), right.size());
        for (int i = 0; i < shared; i++) {
            int order = compare(left.get(i), right.get(i));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left.size(), right.size());
    }

    private static int comparePaths(PathRef left, PathRef right) {
        int byStart = Long.compare(left.start(), right.start());
        return byStart != 0 ? byStart : compareLists(left.edges(), right.edges());
    }
}
