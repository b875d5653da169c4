package dev.pergola.storage.value;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The kinds of value. Lists and maps together are the stored type JSON; the last three are never stored. */
public enum ValueKind {
    NULL(0),
    /** {@link Boolean}. */
    BOOLEAN(1),
    /** {@link Long}. */
    INTEGER(2),
    /** {@link Double}. */
    FLOAT(2),
    /** {@link BigDecimal}, within the bounds of {@link Decimals}. */
    DECIMAL(2),
    /** {@link String}. */
    TEXT(3),
    /** {@link Instant}. */
    DATETIME(4),
    /** {@link LocalDate}. It compares as the start of its day in UTC. */
    DATE(4),
    /** {@link Blob}. */
    BLOB(5),
    /** An unmodifiable {@link List} of values. */
    LIST(6),
    /** An unmodifiable {@link Map} from text to values. */
    MAP(7),
    /** {@link LocalTime}: a time of day, in no zone. */
    TIME(8),
    /** {@link VertexRef} inside a query, {@link Vertex} in its result. */
    VERTEX(9),
    /** {@link EdgeRef} inside a query, {@link Edge} in its result. */
    EDGE(10),
    /** {@link PathRef} inside a query, {@link GraphPath} in its result. */
    PATH(11);

    private final int rank;

    ValueKind(int rank) {
        this.rank = rank;
    }

    public static ValueKind of(@Nullable Object value) {
        if (value == null) {
            return NULL;
        } else if (value instanceof Long) {
            return INTEGER;
        } else if (value instanceof String) {
            return TEXT;
        } else if (value instanceof Double) {
            return FLOAT;
        } else if (value instanceof Boolean) {
            return BOOLEAN;
        } else if (value instanceof Instant) {
            return DATETIME;
        } else if (value instanceof Blob) {
            return BLOB;
        } else if (value instanceof VertexRef || value instanceof Vertex) {
            return VERTEX;
        } else if (value instanceof EdgeRef || value instanceof Edge) {
            return EDGE;
        } else if (value instanceof PathRef || value instanceof GraphPath) {
            return PATH;
        } else if (value instanceof BigDecimal) {
            return DECIMAL;
        } else if (value instanceof LocalDate) {
            return DATE;
        } else if (value instanceof List<?>) {
            return LIST;
        } else if (value instanceof Map<?, ?>) {
            return MAP;
        } else if (value instanceof LocalTime) {
            return TIME;
        }
        throw new IllegalArgumentException("not a value: " + value.getClass().getName());
    }

    /** Orders kinds among each other. Numbers share a rank, since they compare by value, as do dates and date-times. */
    public int rank() {
        return rank;
    }

    /** This kind's bit in a set of kinds. Such sets are stored, so the bits never change. */
    public int bit() {
        return 1 << rank;
    }

    /** Whether its values hold no others, and are no part of a graph. */
    public boolean isScalar() {
        return this != LIST && this != MAP && !isPartOfGraph();
    }

    public boolean isPartOfGraph() {
        return this == VERTEX || this == EDGE || this == PATH;
    }

    /** The name used in messages, such as {@code date-time}. */
    public String text() {
        return this == DATETIME ? "date-time" : name().toLowerCase(Locale.ROOT);
    }
}
