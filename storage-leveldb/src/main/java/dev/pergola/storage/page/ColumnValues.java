package dev.pergola.storage.page;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.ValueCodec;
import dev.pergola.storage.value.Values;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The distinct values of a column of objects. Many texts that few rows share stay in their stored form, and one is
 * decoded when it is read. As objects they would take three times the heap, and a page's load would decode them all.
 */
sealed interface ColumnValues {
    ColumnValues NONE = new Decoded(new Object[0]);

    int LEAST_ENCODED = 64;

    static ColumnValues of(List<Object> values, int rows) {
        if (!areMany(values.size(), rows) || !values.stream().allMatch(String.class::isInstance)) {
            return new Decoded(values.toArray());
        }
        ByteWriter out = new ByteWriter(32 * values.size());
        int[] starts = new int[values.size() + 1];
        for (int i = 0; i < values.size(); i++) {
            ValueCodec.write(out, values.get(i));
            starts[i + 1] = out.length();
        }
        return new Encoded(out.toBytes(), starts);
    }

    static ColumnValues read(ByteReader in, int rows) {
        int count = in.getCount();
        if (areMany(count, rows)) {
            ByteReader ahead = new ByteReader(in.array(), in.position());
            int[] starts = new int[count + 1];
            int texts = 0;
            while (texts < count && ValueCodec.skipText(ahead)) {
                starts[++texts] = ahead.position() - in.position();
            }
            if (texts == count) {
                return new Encoded(Arrays.copyOfRange(in.array(), in.skip(starts[count]), in.position()), starts);
            }
        }
        @Nullable Object[] values = new Object[count];
        Arrays.setAll(values, i -> ValueCodec.read(in));
        return new Decoded(values);
    }

    private static boolean areMany(int count, int rows) {
        return count >= LEAST_ENCODED && count > rows / 4;
    }

    @Nullable
    Object get(int position);

    /** Brings a value into the processor's cache. The result means nothing. */
    int touch(int position);

    /** Roughly the bytes of heap that it holds. */
    long weight();

    /** The same once every value is an object. */
    long decodedWeight();

    void write(ByteWriter out);

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Decoded(@Nullable Object[] values) implements ColumnValues {
        @Override
        public @Nullable Object get(int position) {
            return values[position];
        }

        @Override
        public int touch(int position) {
            return values[position] instanceof String text ? text.length() : 0;
        }

        @Override
        public long weight() {
            long weight = 0;
            for (Object value : values) {
                weight += 4 + Values.weigh(value);
            }
            return weight;
        }

        @Override
        public long decodedWeight() {
            return weight();
        }

        @Override
        public void write(ByteWriter out) {
            out.putNumber(values.length);
            for (Object value : values) {
                ValueCodec.write(out, value);
            }
        }
    }

    /** The texts end to end, with where each starts and then where the last ends. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Encoded(byte[] bytes, int[] starts) implements ColumnValues {
        @Override
        public @Nullable Object get(int position) {
            return ValueCodec.read(new ByteReader(bytes, starts[position]));
        }

        @Override
        public int touch(int position) {
            return bytes[starts[position]] + bytes[starts[position + 1] - 1];
        }

        @Override
        public long weight() {
            return bytes.length + 4L * starts.length;
        }

        @Override
        public long decodedWeight() {
            return 40L * starts.length + 2L * bytes.length;
        }

        @Override
        public void write(ByteWriter out) {
            out.putNumber(starts.length - 1).putBytes(bytes);
        }
    }
}
