package dev.pergola.storage.keyspace.leveldb;

import java.util.Arrays;

/** A growing array of bytes, written in LevelDB's little-endian encodings. */
final class Output {
    private static final int MAX_VARINT_BYTES = 10;

    private byte[] bytes = new byte[256];
    private int length;

    /** Valid until the next write. */
    byte[] array() {
        return bytes;
    }

    int length() {
        return length;
    }

    /** Cuts the content short, or takes in what was written straight into {@link #array} after {@link #reserve}. */
    void setLength(int newLength) {
        length = newLength;
    }

    void reserve(int more) {
        if (more > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, more), 2 * bytes.length));
        }
    }

    void write(byte[] source, int offset, int count) {
        reserve(count);
        System.arraycopy(source, offset, bytes, length, count);
        length += count;
    }

    void writeSized(byte[] source) {
        writeVarint(source.length);
        write(source, 0, source.length);
    }

    void writeFixed(long value, int width) {
        reserve(width);
        for (int i = 0; i < width; i++) {
            bytes[length + i] = (byte) (value >>> (8 * i));
        }
        length += width;
    }

    void writeVarint(long value) {
        reserve(MAX_VARINT_BYTES);
        long rest = value;
        for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
            bytes[length++] = (byte) (rest | 0x80);
        }
        bytes[length++] = (byte) rest;
    }

    byte[] toArray() {
        return Arrays.copyOf(bytes, length);
    }
}
