package dev.pergola.storage.value;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns a caller's Java objects into values, copying whatever the caller could change afterwards. */
public final class StorableValues {
    /** How deep lists and maps may lie within each other. */
    public static final int MAX_NESTING = 200;

    private StorableValues() {}

    /** Throws {@code type_error} for an object that no value can stand for without loss. */
    public static @Nullable Object normalize(@Nullable Object object) {
        return normalize(object, 0);
    }

    /** Refuses text with half of a surrogate pair, which UTF-8 would silently turn into a question mark. */
    public static String wellFormed(String text) {
        for (int i = 0; i < text.length(); i++) {
            char unit = text.charAt(i);
            if (Character.isSurrogate(unit)) {
                if (!Character.isSupplementaryCodePoint(text.codePointAt(i))) {
                    throw new CodedException(
                            ErrorCode.TYPE_ERROR,
                            "A text has half of a surrogate pair at character " + (i + 1)
                                    + ", so it is not Unicode. Store such data as a blob.");
                }
                i++;
            }
        }
        return text;
    }

    /** Throws {@code limit_exceeded} if a list or map lies within this many others. */
    public static void checkNesting(int depth) {
        if (depth >= MAX_NESTING) {
            throw new CodedException(
                    ErrorCode.LIMIT_EXCEEDED, "A value is nested past the limit of " + MAX_NESTING + " levels.");
        }
    }

    private static @Nullable Object normalize(@Nullable Object object, int depth) {
        if (object == null || object instanceof Long || object instanceof Double || object instanceof Boolean) {
            return object;
        } else if (object instanceof CharSequence || object instanceof Character || object instanceof UUID) {
            return wellFormed(object.toString());
        } else if (object instanceof Number number) {
            return number(number);
        } else if (DateTimes.isTime(object) || object instanceof LocalTime || object instanceof Blob) {
            return object;
        } else if (object instanceof byte[] bytes) {
            return new Blob(bytes);
        } else if (object instanceof Map<?, ?> map) {
            return map(map, depth);
        } else if (object instanceof Collection<?> items) {
            return list(items, depth);
        } else if (object instanceof OffsetDateTime time) {
            return time.toInstant();
        } else if (object instanceof ZonedDateTime time) {
            return time.toInstant();
        } else if (object instanceof LocalDateTime time) {
            return time.toInstant(ZoneOffset.UTC);
        } else if (object instanceof Enum<?> constant) {
            return constant.name();
        } else if (object instanceof float[] floats && floats.length >= FloatList.LEAST_SIZE) {
            checkNesting(depth);
            double[] items = new double[floats.length];
            Arrays.setAll(items, i -> floats[i]);
            return new FloatList(items);
        } else if (object.getClass().isArray()) {
            List<Object> items = new ArrayList<>();
            for (int i = 0; i < Array.getLength(object); i++) {
                items.add(Array.get(object, i));
            }
            return list(items, depth);
        }
        throw new CodedException(
                ErrorCode.TYPE_ERROR,
                "A " + object.getClass().getName() + " is not a value. Pass a number, boolean, String, Instant,"
                        + " byte[], List or Map.");
    }

    private static Object number(Number number) {
        if (number instanceof Integer || number instanceof Short || number instanceof Byte) {
            return number.longValue();
        } else if (number instanceof Float) {
            return number.doubleValue();
        } else if (number instanceof BigInteger whole && whole.bitLength() < Long.SIZE) {
            return whole.longValue();
        } else if (number instanceof BigDecimal decimal
                && decimal.scale() <= Decimals.MAX_DIGITS
                && (long) decimal.precision() - decimal.scale() <= Decimals.MAX_DIGITS) {
            return Decimals.bounded(decimal);
        }
        throw new CodedException(
                ErrorCode.TYPE_ERROR,
                "The " + number.getClass().getSimpleName() + " " + number
                        + " is not a 64-bit integer or float, nor a decimal of at most " + Decimals.MAX_DIGITS
                        + " digits on each side of the point. Convert it, or pass it as text.");
    }

    private static Object list(Collection<?> items, int depth) {
        checkNesting(depth);
        FloatList floats = FloatList.of(items);
        if (floats != null) {
            return floats;
        }
        List<@Nullable Object> list = new ArrayList<>(items.size());
        for (Object item : items) {
            list.add(normalize(item, depth + 1));
        }
        return Collections.unmodifiableList(list);
    }

    private static Object map(Map<?, ?> entries, int depth) {
        checkNesting(depth);
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : entries.entrySet()) {
            if (!(entry.getKey() instanceof String key)) {
                throw new CodedException(
                        ErrorCode.TYPE_ERROR, "A map's keys must be text, and " + entry.getKey() + " is not.");
            }
            map.put(wellFormed(key), normalize(entry.getValue(), depth + 1));
        }
        return Collections.unmodifiableMap(map);
    }
}
