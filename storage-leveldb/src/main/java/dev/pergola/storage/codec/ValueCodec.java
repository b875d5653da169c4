package dev.pergola.storage.codec;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.FloatList;
import dev.pergola.storage.value.StorableValues;
import dev.pergola.storage.value.ValueKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value as a tag and its content, read back exactly as it was written. */
public final class ValueCodec {
    private static final int NULL = 0;
    private static final int FALSE = 1;
    private static final int TRUE = 2;
    private static final int INTEGER = 3;
    private static final int FLOAT = 4;
    private static final int TEXT = 5;
    private static final int DATETIME = 6;
    private static final int BLOB = 7;
    private static final int LIST = 8;
    private static final int MAP = 9;
    private static final int DATE = 10;
    private static final int SHORT_DECIMAL = 11;
    private static final int DECIMAL = 12;
    private static final int FLOATS = 13;
    private static final int TIME = 14;

    /** Any number of this many digits fits 64 bits. */
    private static final int SHORT_DIGITS = 18;

    private ValueCodec() {}

    /** Throws {@code type_error} for a vertex, an edge or a path. */
    public static void write(ByteWriter out, @Nullable Object value) {
        write(out, value, 0);
    }

    public static @Nullable Object read(ByteReader in) {
        return read(in, 0);
    }

    /** Passes over a value if it is text, and says whether it was. If not, the reader is left inside the value. */
    public static boolean skipText(ByteReader in) {
        if (in.getByte() != TEXT) {
            return false;
        }
        in.skip(in.getInt());
        return true;
    }

    private static void write(ByteWriter out, @Nullable Object value, int depth) {
        if (value == null) {
            out.putByte(NULL);
        } else if (value instanceof Long number) {
            out.putByte(INTEGER).putSigned(number);
        } else if (value instanceof Double number) {
            out.putByte(FLOAT).putFixed(Double.doubleToLongBits(number), Long.BYTES);
        } else if (value instanceof String text) {
            out.putByte(TEXT).putText(text);
        } else if (value instanceof Boolean truth) {
            out.putByte(truth ? TRUE : FALSE);
        } else if (value instanceof Instant time) {
            out.putByte(DATETIME).putSigned(time.getEpochSecond()).putNumber(time.getNano());
        } else if (value instanceof LocalDate date) {
            out.putByte(DATE).putSigned(date.toEpochDay());
        } else if (value instanceof BigDecimal decimal && decimal.precision() <= SHORT_DIGITS) {
            out.putByte(SHORT_DECIMAL)
                    .putSigned(decimal.movePointRight(decimal.scale()).longValue())
                    .putNumber(decimal.scale());
        } else if (value instanceof BigDecimal decimal) {
            out.putByte(DECIMAL).putSized(decimal.unscaledValue().toByteArray()).putNumber(decimal.scale());
        } else if (value instanceof LocalTime time) {
            out.putByte(TIME).putNumber(time.toNanoOfDay());
        } else if (value instanceof Blob blob) {
            out.putByte(BLOB).putSized(blob.bytes());
        } else if (value instanceof List<?> list) {
            StorableValues.checkNesting(depth);
            writeList(out, list, depth);
        } else if (value instanceof Map<?, ?> map) {
            StorableValues.checkNesting(depth);
            out.putByte(MAP).putNumber(map.size());
            map.forEach((key, item) -> write(out.putText((String) key), item, depth + 1));
        } else {
            throw new CodedException(
                    ErrorCode.TYPE_ERROR,
                    "A property cannot hold a value of the kind "
                            + ValueKind.of(value).text() + ". Store one of its properties, or add an edge.");
        }
    }

    private static void writeList(ByteWriter out, List<?> list, int depth) {
        FloatList floats = FloatList.of(list);
        if (floats != null) {
            FloatListCodec.write(out.putByte(FLOATS), floats);
            return;
        }
        out.putByte(LIST).putNumber(list.size());
        for (Object item : list) {
            write(out, item, depth + 1);
        }
    }

    private static @Nullable Object read(ByteReader in, int depth) {
        if (depth > StorableValues.MAX_NESTING) {
            throw ByteReader.damaged("a value is nested too deeply");
        }
        int tag = in.getByte();
        return switch (tag) {
            case NULL -> null;
            case FALSE -> false;
            case TRUE -> true;
            case INTEGER -> Long.valueOf(in.getSigned());
            case FLOAT -> Double.valueOf(Double.longBitsToDouble(in.getFixed(Long.BYTES)));
            case TEXT -> in.getText();
            case DATETIME -> Instant.ofEpochSecond(in.getSigned(), in.getNumber());
            case DATE -> LocalDate.ofEpochDay(in.getSigned());
            case TIME -> LocalTime.ofNanoOfDay(in.getNumber());
            case SHORT_DECIMAL -> BigDecimal.valueOf(in.getSigned(), in.getInt());
            case DECIMAL -> new BigDecimal(new BigInteger(in.getSized()), in.getInt());
            case BLOB -> new Blob(in.getSized());
            case LIST -> readList(in, depth);
            case FLOATS -> FloatListCodec.read(in);
            case MAP -> readMap(in, depth);
            default -> throw ByteReader.damaged("a value has the unknown tag " + tag);
        };
    }

    private static Object readList(ByteReader in, int depth) {
        int size = in.getCount();
        List<@Nullable Object> list = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            list.add(read(in, depth + 1));
        }
        return Collections.unmodifiableList(list);
    }

    private static Object readMap(ByteReader in, int depth) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int remaining = in.getCount(); remaining > 0; remaining--) {
            map.put(in.getText(), read(in, depth + 1));
        }
        return Collections.unmodifiableMap(map);
    }
}
