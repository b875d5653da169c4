package dev.pergola.storage.codec;

import dev.pergola.storage.access.IndexSpan;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.DateTimes;
import dev.pergola.storage.value.Decimals;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The entries of indexes. Keys sort as {@link Values#compare} does, and values that are the same have one key. A key
 * ends with the element's ID unless it claims a unique value; an entry's value is always that ID.
 */
public final class IndexKeys {
    public static final int MAX_KEY_BYTES = 64 << 10;

    private static final int END_OF_LIST = 0x00;
    private static final int FIRST_TAG = 0x10;
    private static final int NULL_TAG = 0xF0;

    /** The keys in {@code [from, until)}. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Range(byte[] from, byte[] until) {}

    private IndexKeys() {}

    /** What every key of the index starts with. */
    public static byte[] prefix(IndexDefinition index) {
        return start(index).toBytes();
    }

    /** The element's key, or null if the index does not cover it. Throws {@code limit_exceeded} for a long one. */
    public static byte @Nullable [] entry(IndexDefinition index, ElementRecord element) {
        if (!element.hasLabel(index.label())
                || element.properties().get(index.properties().getInt(0)) == null) {
            return null;
        }
        ByteWriter out = start(index);
        boolean claimsValue = index.unique();
        for (int i = 0; i < index.properties().size(); i++) {
            Object value = element.properties().get(index.properties().getInt(i));
            claimsValue &= value != null;
            write(out, value);
        }
        if (out.length() > MAX_KEY_BYTES) {
            throw new CodedException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A key of " + out.length() + " bytes for the index " + index.name()
                            + " is past the limit of 64 KiB. Index a shorter property, such as a digest.");
        }
        return (claimsValue ? out : out.putNumber(element.id())).toBytes();
    }

    /** What the keys with these leading properties start with. With every property of a unique index it is a whole key. */
    public static byte[] prefix(IndexDefinition index, List<Object> values) {
        return start(index, values).toBytes();
    }

    /** The same for a row of values, or null if one of those is NULL. The writer is for scratch. */
    public static byte @Nullable [] prefix(IndexDefinition index, ValueVector[] values, int row, ByteWriter out) {
        start(index, out.reset());
        for (ValueVector column : values) {
            if (column.isNull(row)) {
                return null;
            }
            write(out, column.get(row));
        }
        return out.toBytes();
    }

    public static byte[] owner(long id) {
        return Keys.writer().putNumber(id).toBytes();
    }

    public static long ownerOf(byte[] value) {
        return new ByteReader(value).getNumber();
    }

    public static Range everything(IndexDefinition index) {
        return under(prefix(index));
    }

    public static Range range(IndexDefinition index, IndexSpan span) {
        ByteWriter out = start(index, span.equal());
        IndexSpan.Bound lower = span.lower();
        IndexSpan.Bound upper = span.upper();
        IndexSpan.Bound either = lower != null ? lower : upper;
        byte[] equal = out.toBytes();
        String textPrefix = span.textPrefix();
        if (textPrefix != null) {
            return under(out.putByte(tag(textPrefix))
                    .putEscaped(ByteWriter.utf8(textPrefix))
                    .toBytes());
        } else if (either == null) {
            return under(equal);
        }
        Range kind = under(out.putByte(tag(either.value())).toBytes());
        return new Range(
                lower == null ? kind.from() : boundary(equal, lower.value(), !lower.inclusive()),
                upper == null ? kind.until() : boundary(equal, upper.value(), upper.inclusive()));
    }

    /** Appends a value's order-preserving form, which is never a prefix of another's. */
    public static void write(ByteWriter out, @Nullable Object value) {
        out.putByte(tag(value));
        Object plain = value instanceof BigDecimal decimal ? Decimals.simplest(decimal) : value;
        if (plain instanceof Long whole) {
            // The float at or below it, then twice the distance to that, so that all numbers share one order.
            double nearest = (double) whole;
            double below = Values.compareExactly(whole, nearest) < 0 ? Math.nextDown(nearest) : nearest;
            writeFloat(out, below).putNumber(2 * (whole - (long) below));
        } else if (plain instanceof BigDecimal decimal) {
            writeBetween(out, decimal);
        } else if (plain instanceof Double number) {
            writeFloat(out, number).putNumber(0);
        } else if (value instanceof String text) {
            out.putEscaped(ByteWriter.utf8(text)).endEscaped();
        } else if (value instanceof Boolean truth) {
            out.putByte(truth ? 1 : 0);
        } else if (value != null && DateTimes.isTime(value)) {
            Instant time = DateTimes.instantOf(value);
            out.putFixed(time.getEpochSecond() ^ Long.MIN_VALUE, Long.BYTES).putNumber(time.getNano());
        } else if (value instanceof LocalTime time) {
            out.putNumber(time.toNanoOfDay());
        } else if (value instanceof Blob blob) {
            out.putEscaped(blob.bytes()).endEscaped();
        } else if (value instanceof List<?> list) {
            writeItems(out, list);
        } else if (value instanceof Map<?, ?> map) {
            writeItems(out, Values.sortedEntries(map));
        }
    }

    private static ByteWriter start(IndexDefinition index) {
        return start(index, Keys.writer());
    }

    private static ByteWriter start(IndexDefinition index, List<Object> values) {
        ByteWriter out = start(index);
        for (int i = 0; i < values.size(); i++) {
            write(out, values.get(i));
        }
        return out;
    }

    private static ByteWriter start(IndexDefinition index, ByteWriter out) {
        byte family = index.search() != null ? Keys.SEARCH_LOG : index.unique() ? Keys.UNIQUE : Keys.INDEX;
        return Keys.numbered(out, family, index.id());
    }

    private static Range under(byte[] prefix) {
        return new Range(prefix, Keys.afterPrefix(prefix));
    }

    private static byte[] boundary(byte[] equal, Object value, boolean past) {
        ByteWriter out = Keys.writer().putBytes(equal);
        write(out, value);
        return past ? Keys.afterPrefix(out.toBytes()) : out.toBytes();
    }

    private static int tag(@Nullable Object value) {
        return value == null ? NULL_TAG : FIRST_TAG + ValueKind.of(value).rank();
    }

    private static ByteWriter writeFloat(ByteWriter out, double number) {
        long bits = Double.doubleToLongBits(number == 0 ? 0.0 : number);
        return out.putFixed(bits < 0 ? ~bits : bits | Long.MIN_VALUE, Long.BYTES);
    }

    /** A decimal that no integer or float equals: an odd distance puts it after the last of those below it. */
    private static void writeBetween(ByteWriter out, BigDecimal decimal) {
        double nearest = decimal.doubleValue();
        double below = Decimals.compare(decimal, nearest) < 0 ? Math.nextDown(nearest) : nearest;
        boolean amongIntegers = below >= -0x1p63 && below < 0x1p63;
        writeFloat(out, below)
                .putNumber(1
                        + (amongIntegers
                                ? 2 * decimal.subtract(Decimals.of(below)).longValue()
                                : 0));
        // Those that share the key so far share their sign. The digits follow their place, inverted if it is negative.
        int invert = decimal.signum() < 0 ? -1 : 0;
        BigDecimal shortest = decimal.stripTrailingZeros();
        out.putFixed((Decimals.MAX_DIGITS + shortest.precision() - shortest.scale()) ^ invert, Short.BYTES);
        shortest.unscaledValue().abs().toString().chars().forEach(digit -> out.putByte(digit ^ invert));
        out.putByte(invert);
    }

    private static void writeItems(ByteWriter out, List<?> items) {
        for (Object item : items) {
            write(out, item);
        }
        out.putByte(END_OF_LIST);
    }
}
