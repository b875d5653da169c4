package dev.pergola.storage.codec;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Reads what {@link ByteWriter} wrote. Reading past the end is {@code corrupt_store}. */
public final class ByteReader {
    private final byte[] bytes;
    private int position;

    public ByteReader(byte[] bytes) {
        this(bytes, 0);
    }

    public ByteReader(byte[] bytes, int position) {
        this.bytes = bytes;
        this.position = position;
    }

    /** The error for stored bytes that no version of a codec writes. */
    public static CodedException damaged(String what) {
        return new CodedException(
                ErrorCode.CORRUPT_STORE, "The store is damaged: " + what + ". Restore the database from a backup.");
    }

    public int position() {
        return position;
    }

    public boolean atEnd() {
        return position == bytes.length;
    }

    /** Reads a codec's version byte, and refuses any other than the one given. */
    public ByteReader expectVersion(int version, String what) {
        int found = getByte();
        if (found != version) {
            throw new CodedException(
                    ErrorCode.UNSUPPORTED_FORMAT,
                    "The store has " + what + " in layout " + found + ", and this Pergola reads layout " + version
                            + ". Open it with the version that wrote it.");
        }
        return this;
    }

    public int getByte() {
        return bytes[skip(1)] & 0xFF;
    }

    public long getFixed(int width) {
        int from = skip(width);
        if (width > 0 && bytes.length - from >= Long.BYTES) {
            return (long) ByteWriter.LONGS.get(bytes, from) >>> (Long.SIZE - 8 * width);
        }
        long value = 0;
        for (int at = from; at < position; at++) {
            value = value << 8 | (bytes[at] & 0xFF);
        }
        return value;
    }

    public long getNumber() {
        int first = getByte();
        if (first < 0x80) {
            return first;
        }
        int following = Integer.numberOfLeadingZeros(~first << 24 | 1 << 23);
        long high = first & (0x7F >>> following);
        return high << (8 * following) | getFixed(following);
    }

    public int getInt() {
        long value = getNumber();
        if (value < 0 || value > Integer.MAX_VALUE) {
            throw damaged("a number is out of range");
        }
        return (int) value;
    }

    /** A count of things that each take at least one of the remaining bytes. */
    public int getCount() {
        int count = getInt();
        if (count > bytes.length - position) {
            throw damaged("a record ends early");
        }
        return count;
    }

    public long getSigned() {
        long value = getNumber();
        return (value >>> 1) ^ -(value & 1);
    }

    public byte[] getSized() {
        int from = skip(getInt());
        return Arrays.copyOfRange(bytes, from, position);
    }

    public String getText() {
        int from = skip(getInt());
        return new String(bytes, from, position - from, StandardCharsets.UTF_8);
    }

    /** A count and then that many items, each of which the reader takes from here. */
    public <T> List<T> getAll(Supplier<T> reader) {
        List<T> items = new ArrayList<>();
        for (int remaining = getCount(); remaining > 0; remaining--) {
            items.add(reader.get());
        }
        return List.copyOf(items);
    }

    /** Passes over bytes, and returns where they start in {@link #array}. */
    public int skip(int count) {
        if (count < 0 || count > bytes.length - position) {
            throw damaged("a record ends early");
        }
        position += count;
        return position - count;
    }

    public byte[] array() {
        return bytes;
    }
}
