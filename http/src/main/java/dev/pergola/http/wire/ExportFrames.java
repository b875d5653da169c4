package dev.pergola.http.wire;

import dev.pergola.operations.Progress;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.function.DoubleConsumer;

/**
 * An export's bytes together with its progress. A frame is the fraction that is done as a 64-bit float, a 32-bit length,
 * and so many bytes; both numbers are big-endian.
 */
public final class ExportFrames {
    public static final String MEDIA_TYPE = "application/vnd.pergola.export-frames";

    private static final int HEAD_BYTES = Double.BYTES + Integer.BYTES;

    private ExportFrames() {}

    /** Makes a frame of each write, with the fraction that it last heard. */
    public static final class Writer extends OutputStream implements Progress {
        private final OutputStream out;
        private double done;

        public Writer(OutputStream out) {
            this.out = out;
        }

        @Override
        public void advanced(String stage, double fraction) {
            done = fraction;
        }

        @Override
        public void write(int single) throws IOException {
            write(new byte[] {(byte) single}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int count) throws IOException {
            out.write(ByteBuffer.allocate(HEAD_BYTES + count)
                    .putDouble(done)
                    .putInt(count)
                    .put(bytes, from, count)
                    .array());
        }
    }

    /** Gives the export's bytes, and tells the listener each frame's fraction. */
    public static final class Reader extends InputStream {
        private final InputStream in;
        private final DoubleConsumer listener;
        private int left;

        public Reader(InputStream in, DoubleConsumer listener) {
            this.in = in;
            this.listener = listener;
        }

        @Override
        public int read() throws IOException {
            byte[] single = new byte[1];
            return read(single, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(single[0]);
        }

        @Override
        public int read(byte[] into, int from, int count) throws IOException {
            while (left == 0) {
                byte[] head = in.readNBytes(HEAD_BYTES);
                if (head.length == 0) {
                    return -1;
                }
                DataInputStream numbers = new DataInputStream(new ByteArrayInputStream(head));
                listener.accept(numbers.readDouble());
                left = numbers.readInt();
            }
            int length = left < 0 ? -1 : in.read(into, from, Math.min(count, left));
            if (length < 0) {
                throw new EOFException("it ended within a frame");
            }
            left -= length;
            return length;
        }
    }
}
