package dev.pergola.storage.backup;

import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.function.Predicate;
import org.iq80.snappy.Snappy;

/** Writes a {@link KeyFile}, holding one block at a time. */
final class KeyFileWriter {
    private static final int BLOCK_BYTES = 256 << 10;

    private final OutputStream out;
    private final Pace pace;
    private final MessageDigest digest = KeyFile.newDigest();
    private final Snappy.CompressionContext compression = new Snappy.CompressionContext();
    private final ByteWriter block = new ByteWriter(4096);
    private byte[] packed = {};
    private byte[] previous = {};
    private long keys;
    private long bytes;

    private KeyFileWriter(OutputStream out, Pace pace) {
        this.out = out;
        this.pace = pace;
    }

    /** Writes the entries whose keys are wanted. */
    static KeyFile write(BackupFiles files, String name, KeyView view, Predicate<byte[]> wanted, Pace pace)
            throws IOException {
        try (OutputStream out = files.create(name)) {
            KeyFileWriter writer = new KeyFileWriter(out, pace);
            for (KeyValue entry : view.all()) {
                if (wanted.test(entry.key())) {
                    writer.add(entry.key(), entry.value());
                }
            }
            writer.endBlock();
            return new KeyFile(writer.keys, writer.bytes, KeyFile.hex(writer.digest.digest()));
        }
    }

    private void add(byte[] key, byte[] value) throws IOException {
        int shared = Math.max(0, Arrays.mismatch(previous, key));
        block.putNumber(shared).putNumber(key.length - shared).putBytes(key, shared, key.length - shared);
        block.putSized(value);
        previous = key;
        keys++;
        if (block.length() >= BLOCK_BYTES) {
            endBlock();
        }
    }

    private void endBlock() throws IOException {
        if (block.length() == 0) {
            return;
        }
        int header = KeyFile.BLOCK_HEADER_BYTES;
        int room = Snappy.maxCompressedLength(block.length());
        if (packed.length < header + room) {
            packed = new byte[header + room];
        }
        int length = Snappy.compress(compression, block.array(), 0, block.length(), packed, header, room);
        ByteBuffer.wrap(packed)
                .putInt(length)
                .putInt(KeyFile.checksum(packed, 0, Integer.BYTES))
                .putInt(KeyFile.checksum(packed, header, length));
        out.write(packed, 0, header + length);
        digest.update(packed, 0, header + length);
        bytes += header + length;
        block.reset();
        previous = new byte[0];
        pace.reached(keys);
    }
}
