package dev.pergola.storage.codec;

import dev.pergola.storage.value.StorableValues;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.Consumer;

/** A growing array of bytes. Numbers are big-endian, so that they sort as bytes. */
public final class ByteWriter {
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private byte[] bytes;
    private int length;

    public ByteWriter(int capacity) {
        bytes = new byte[capacity];
    }

    public ByteWriter reset() {
        length = 0;
        return this;
    }

    public int length() {
        return length;
    }

    /** The array behind this writer, valid until the next write. */
    public byte[] array() {
        return bytes;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, length);
    }

    public ByteWriter putByte(int value) {
        reserve(1);
        bytes[length++] = (byte) value;
        return this;
    }

    public ByteWriter putBytes(byte[] source) {
        return putBytes(source, 0, source.length);
    }

    public ByteWriter putBytes(byte[] source, int from, int count) {
        reserve(count);
        System.arraycopy(source, from, bytes, length, count);
        length += count;
        return this;
    }

    /** The low {@code width} bytes of a number. */
    public ByteWriter putFixed(long value, int width) {
        reserve(Long.BYTES);
        LONGS.set(bytes, length, value << (Long.SIZE - 8 * width));
        length += width;
        return this;
    }

    /**
     * An unsigned number in one to nine bytes that sort as the numbers do. The first byte starts with a one bit for each
     * byte that follows.
     */
    public ByteWriter putNumber(long value) {
        if (value >>> 7 == 0) {
            return putByte((int) value);
        }
        int following = (63 - Long.numberOfLeadingZeros(value | 1)) / 7;
        if (following >= 8) {
            return putByte(0xFF).putFixed(value, 8);
        }
        return putFixed(value | ((0xFF00L >>> following) & 0xFF) << (8 * following), following + 1);
    }

    /** A signed number, short when it is near zero. It does not sort. */
    public ByteWriter putSigned(long value) {
        return putNumber((value << 1) ^ (value >> 63));
    }

    /** Bytes after their length. */
    public ByteWriter putSized(byte[] source) {
        return putNumber(source.length).putBytes(source);
    }

    public ByteWriter putText(String text) {
        return putSized(utf8(text));
    }

    /** A count and then the items, each of which the writer puts here. */
    public <T> ByteWriter putAll(Collection<T> items, Consumer<T> writer) {
        putNumber(items.size());
        items.forEach(writer);
        return this;
    }

    /** Bytes with each zero written as {@code 00 FF}. Ended by {@link #endEscaped}, they sort as the plain bytes do. */
    public ByteWriter putEscaped(byte[] source) {
        for (byte value : source) {
            putByte(value);
            if (value == 0) {
                putByte(0xFF);
            }
        }
        return this;
    }

    public ByteWriter endEscaped() {
        return putByte(0).putByte(1);
    }

    static byte[] utf8(String text) {
        return StorableValues.wellFormed(text).getBytes(StandardCharsets.UTF_8);
    }

    private void reserve(int count) {
        if (count > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Math.max(length + count, 2 * bytes.length));
        }
    }
}
