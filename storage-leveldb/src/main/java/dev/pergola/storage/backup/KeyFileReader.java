package dev.pergola.storage.backup;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.keyspace.EntrySink;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import org.iq80.snappy.CorruptionException;
import org.iq80.snappy.Snappy;

/** Reads a {@link KeyFile}, holding one block at a time. Nothing is decoded before its checksum has passed. */
final class KeyFileReader {
    /** Snappy turns three bytes into 64 at most. */
    private static final long GREATEST_EXPANSION = 22;

    private final Path file;
    private final EntrySink sink;
    private byte[] key = new byte[256];
    private int keyLength;
    private byte[] value = new byte[256];
    private int valueLength;
    private long keys;
    private long position;

    private KeyFileReader(Path file, EntrySink sink) {
        this.file = file;
        this.sink = sink;
    }

    /** What the sink was given counts only if this returns: the file's digest is known last. */
    static void read(Path file, KeyFile expected, EntrySink sink, Pace pace) {
        KeyFileReader reader = new KeyFileReader(file, sink);
        MessageDigest digest = KeyFile.newDigest();
        try (InputStream in = new DigestInputStream(new FileInputStream(file.toFile()), digest)) {
            while (reader.position < expected.bytes()) {
                reader.readBlock(in, expected.bytes() - reader.position);
                pace.reached(reader.keys);
            }
        } catch (IOException e) {
            throw DiskErrors.failed("read", file, e);
        }
        if (!expected.equals(new KeyFile(reader.keys, reader.position, KeyFile.hex(digest.digest())))) {
            throw BackupErrors.damaged(file, "is not the file that the manifest lists");
        }
    }

    private void readBlock(InputStream in, long left) throws IOException {
        ByteBuffer header = ByteBuffer.wrap(readExactly(in, KeyFile.BLOCK_HEADER_BYTES));
        int length = header.getInt();
        require(header.getInt() == KeyFile.checksum(header.array(), 0, Integer.BYTES) && length > 0 && length < left);
        byte[] packed = readExactly(in, length);
        require(header.getInt() == KeyFile.checksum(packed, 0, length));
        ByteReader block = new ByteReader(uncompress(packed));
        while (!block.atEnd()) {
            readEntry(block);
            keys++;
            sink.add(key, keyLength, value, valueLength);
        }
        position += KeyFile.BLOCK_HEADER_BYTES + length;
    }

    private byte[] uncompress(byte[] packed) {
        try {
            int length = Snappy.getUncompressedLength(packed, 0);
            require(length > 0 && length <= GREATEST_EXPANSION * packed.length);
            return Snappy.uncompress(packed, 0, packed.length);
        } catch (CorruptionException | IndexOutOfBoundsException e) {
            throw damaged();
        }
    }

    private void readEntry(ByteReader block) {
        try {
            long sharedBytes = block.getNumber();
            require(sharedBytes >= 0 && sharedBytes <= keyLength);
            int shared = (int) sharedBytes;
            int rest = block.getCount();
            int at = block.skip(rest);
            require(keys == 0 || Arrays.compareUnsigned(key, shared, keyLength, block.array(), at, at + rest) < 0);
            keyLength = shared + rest;
            key = withRoom(key, keyLength);
            System.arraycopy(block.array(), at, key, shared, rest);

            valueLength = block.getCount();
            value = withRoom(value, valueLength);
            System.arraycopy(block.array(), block.skip(valueLength), value, 0, valueLength);
        } catch (CodedException e) {
            throw damaged();
        }
    }

    private static byte[] withRoom(byte[] buffer, int length) {
        return length <= buffer.length ? buffer : Arrays.copyOf(buffer, Math.max(length, 2 * buffer.length));
    }

    private byte[] readExactly(InputStream in, int length) throws IOException {
        byte[] bytes = new byte[length];
        require(in.readNBytes(bytes, 0, length) == length);
        return bytes;
    }

    private void require(boolean sound) {
        if (!sound) {
            throw damaged();
        }
    }

    private CodedException damaged() {
        return BackupErrors.damaged(file, "is damaged in the block at byte " + position);
    }
}
