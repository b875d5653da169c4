package dev.pergola.storage.keyspace.lsm;

import java.util.Arrays;

/** A growing array of bytes, written in LevelDB's little-endian encodings. */
public final class Output {
    private static final int MAX_VARINT_BYTES = 10;

    private byte[] bytes = new byte[256];
    private int length;

    /** Valid until the next write. */
    public byte[] array() {
        return bytes;
    }

    public int length() {
        return length;
    }

    /** Cuts the content short, or takes in what was written straight into {@link #array} after {@link #reserve}. */
    public void setLength(int newLength) {
        length = newLength;
    }

    public void reserve(int more) {
        if (more > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, more), 2 * bytes.length));
        }
    }

    public void write(byte[] source, int offset, int count) {
        reserve(count);
        System.arraycopy(source, offset, bytes, length, count);
        length += count;
    }

    public void writeSized(byte[] source) {
        writeVarint(source.length);
        write(source, 0, source.length);
    }

    public void writeFixed(long value, int width) {
        reserve(width);
        for (int i = 0; i < width; i++) {
            bytes[length + i] = (byte) (value >>> (8 * i));
        }
        length += width;
    }

    public void writeVarint(long value) {
        reserve(MAX_VARINT_BYTES);
        long rest = value;
        for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
            bytes[length++] = (byte) (rest | 0x80);
        }
        bytes[length++] = (byte) rest;
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, length);
    }
}
