package dev.pergola.knowledge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.storage.value.DateTimes;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The values that a field takes. Texts are bounded, so that no field can hold a document. */
enum FieldType {
    TEXT("text of 1 to 1,024 bytes"),
    LITERAL("a number, a boolean, a date-time or text of 1 to 4,096 bytes"),
    COUNT("an integer from 0"),
    FRACTION("a number from 0 to 1"),
    TIME("a date-time such as 2024-03-01T12:00:00Z, or a date");

    final String description;

    FieldType(String description) {
        this.description = description;
    }

    /** The value as it is stored, or null if it is not of this type. An integer stands for its digits as text. */
    @Nullable
    Object read(Object value) {
        return switch (this) {
            case TEXT -> text(value instanceof Long ? value.toString() : value, 1024);
            case LITERAL ->
                value instanceof Long
                                || value instanceof Boolean
                                || value instanceof Instant
                                || (value instanceof Double number && Double.isFinite(number))
                        ? value
                        : text(value, 4096);
            case COUNT -> value instanceof Long count && count >= 0 ? value : null;
            case FRACTION ->
                value instanceof Number number && number.doubleValue() >= 0 && number.doubleValue() <= 1
                        ? Double.valueOf(number.doubleValue())
                        : null;
            case TIME ->
                value instanceof String text
                        ? DateTimes.parse(text.strip())
                        : DateTimes.isTime(value) ? DateTimes.instantOf(value) : null;
        };
    }

    private static @Nullable String text(Object value, int maxBytes) {
        return value instanceof String text && !text.isBlank() && text.getBytes(UTF_8).length <= maxBytes ? text : null;
    }
}
