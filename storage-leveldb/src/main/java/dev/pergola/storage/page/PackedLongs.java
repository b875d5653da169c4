package dev.pergola.storage.page;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Numbers as distances from their least, each in as few bytes as the largest distance needs. Immutable. */
public final class PackedLongs {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final int size;
    private final long base;
    private final int width;
    private final long mask;
    /** Padded, so that any value can be read as eight bytes and masked. */
    private final byte[] bytes;

    private PackedLongs(int size, long base, int width, byte[] bytes) {
        this.size = size;
        this.base = base;
        this.width = width;
        this.mask = width == Long.BYTES ? -1 : (1L << (8 * width)) - 1;
        this.bytes = bytes;
    }

    static PackedLongs of(long[] values, int size) {
        long least = size == 0 ? 0 : values[0];
        long most = least;
        for (int i = 0; i < size; i++) {
            least = Math.min(least, values[i]);
            most = Math.max(most, values[i]);
        }
        int width = (Long.SIZE + 7 - Long.numberOfLeadingZeros(most - least)) / 8;
        byte[] bytes = new byte[size * width + Long.BYTES];
        for (int i = 0; i < size; i++) {
            LONGS.set(bytes, i * width, values[i] - least);
        }
        return new PackedLongs(size, least, width, bytes);
    }

    static PackedLongs read(ByteReader in) {
        int size = in.getInt();
        long base = in.getSigned();
        int width = in.getByte();
        if (width > Long.BYTES) {
            throw ByteReader.damaged("a stored page cannot be read");
        }
        int from = in.skip(size * width);
        byte[] bytes = new byte[size * width + Long.BYTES];
        System.arraycopy(in.array(), from, bytes, 0, size * width);
        return new PackedLongs(size, base, width, bytes);
    }

    void write(ByteWriter out) {
        out.putNumber(size).putSigned(base).putByte(width).putBytes(bytes, 0, size * width);
    }

    public int size() {
        return size;
    }

    public boolean isConstant() {
        return width == 0;
    }

    public long get(int position) {
        return base + ((long) LONGS.get(bytes, position * width) & mask);
    }

    public void copyTo(int from, int count, long[] into, int at) {
        if (width == 0) {
            Arrays.fill(into, at, at + count, base);
            return;
        }
        for (int i = 0; i < count; i++) {
            into[at + i] = get(from + i);
        }
    }

    /** The first position in an ascending stretch whose value is at least the one given, or its end. */
    public int firstAtLeast(long value, int from, int until) {
        if (width == 0) {
            return base >= value ? from : until;
        }
        int low = from;
        int high = until;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (get(middle) < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    long weight() {
        return 64L + bytes.length;
    }
}
