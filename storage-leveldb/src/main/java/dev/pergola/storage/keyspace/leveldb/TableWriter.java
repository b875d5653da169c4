package dev.pergola.storage.keyspace.leveldb;

import dev.pergola.storage.keyspace.lsm.FileFormat;
import dev.pergola.storage.keyspace.lsm.Output;
import dev.pergola.storage.keyspace.lsm.TableSink;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.iq80.snappy.Snappy;

/** Writes one table file from ascending keys, allocating nothing for an entry. Serves one thread. */
final class TableWriter implements TableSink {
    /** The sequence number of every loaded entry. */
    static final long SEQUENCE = 1;

    /** Follows each key: its sequence, and the mark of a put. */
    private static final byte[] KEY_TRAILER = FileFormat.littleEndian(new byte[Long.BYTES])
            .putLong(SEQUENCE << 8 | 1)
            .array();

    private static final int BLOCK_BYTES = 4 << 10;
    private static final int KEYS_BETWEEN_RESTARTS = 16;
    private static final int FLUSH_BYTES = 256 << 10;
    private static final int UNCOMPRESSED = 0;
    private static final int SNAPPY = 1;

    /** Entries that share a prefix with the one before, except at restarts, which are listed for binary search. */
    private static final class Block {
        final Output bytes = new Output();
        final Output restarts = new Output();
        int entries;

        void add(boolean restart, int sharedPrefix, byte[] key, int keyLength, byte[] value, int valueLength) {
            int shared = restart ? 0 : sharedPrefix;
            if (restart) {
                restarts.writeFixed(bytes.length(), Integer.BYTES);
            }
            bytes.writeVarint(shared);
            bytes.writeVarint(keyLength - shared + KEY_TRAILER.length);
            bytes.writeVarint(valueLength);
            bytes.write(key, shared, keyLength - shared);
            bytes.write(KEY_TRAILER, 0, KEY_TRAILER.length);
            bytes.write(value, 0, valueLength);
            entries++;
        }

        /** Completes {@link #bytes}. */
        void seal() {
            if (entries == 0) {
                restarts.writeFixed(0, Integer.BYTES);
            }
            bytes.write(restarts.array(), 0, restarts.length());
            bytes.writeFixed(restarts.length() / Integer.BYTES, Integer.BYTES);
        }

        void clear() {
            bytes.setLength(0);
            restarts.setLength(0);
            entries = 0;
        }
    }

    private final FileOutputStream file;
    private final Snappy.CompressionContext compression = new Snappy.CompressionContext();
    private final Output pending = new Output();
    private final Output handle = new Output();
    private final Block data = new Block();
    private final Block index = new Block();
    private long flushedBytes;

    TableWriter(Path path) throws IOException {
        this.file = new FileOutputStream(path.toFile());
    }

    static byte[] internalKey(byte[] key) {
        byte[] internal = Arrays.copyOf(key, key.length + KEY_TRAILER.length);
        System.arraycopy(KEY_TRAILER, 0, internal, key.length, KEY_TRAILER.length);
        return internal;
    }

    @Override
    public void add(Output previous, int shared, byte[] key, int keyLength, byte[] value, int valueLength)
            throws IOException {
        // A large value gets a block to itself, so that its neighbours are read without it.
        if (data.entries > 0 && (data.bytes.length() >= BLOCK_BYTES || valueLength >= BLOCK_BYTES)) {
            // The index may name a block by anything from its last key to just before the next one.
            if (shared + 1 < keyLength && shared + 1 < previous.length() / 2) {
                endDataBlock(key, shared + 1);
            } else {
                endDataBlock(previous.array(), previous.length());
            }
        }
        data.add(data.entries % KEYS_BETWEEN_RESTARTS == 0, shared, key, keyLength, value, valueLength);
    }

    @Override
    public long size() {
        return flushedBytes + pending.length();
    }

    @Override
    public void finish(Output lastKey) throws IOException {
        endDataBlock(lastKey.array(), lastKey.length());
        handle.setLength(0);
        append(data, false);
        append(index, false);
        byte[] footer = Arrays.copyOf(handle.toArray(), TableFile.FOOTER_BYTES - Long.BYTES);
        pending.write(footer, 0, footer.length);
        pending.writeFixed(TableFile.MAGIC, Long.BYTES);
        flush();
    }

    @Override
    public void sync() throws IOException {
        file.getFD().sync();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void endDataBlock(byte[] separator, int separatorLength) throws IOException {
        handle.setLength(0);
        append(data, true);
        index.add(true, 0, separator, separatorLength, handle.array(), handle.length());
        if (pending.length() >= FLUSH_BYTES) {
            flush();
        }
    }

    /** Moves the block to the file, and adds its place to {@link #handle}. */
    private void append(Block block, boolean compress) {
        block.seal();
        byte[] raw = block.bytes.array();
        int rawLength = block.bytes.length();
        int start = pending.length();
        handle.writeVarint(size());
        int length = rawLength;
        if (compress) {
            int room = Snappy.maxCompressedLength(rawLength);
            pending.reserve(room);
            length = Snappy.compress(compression, raw, 0, rawLength, pending.array(), start, room);
        }
        boolean worthIt = length < rawLength - rawLength / 8;
        if (worthIt) {
            pending.setLength(start + length);
        } else {
            pending.write(raw, 0, rawLength);
        }
        handle.writeVarint(pending.length() - start);
        pending.writeFixed(worthIt ? SNAPPY : UNCOMPRESSED, 1);
        pending.writeFixed(FileFormat.checksum(pending.array(), start, pending.length() - start), Integer.BYTES);
        block.clear();
    }

    private void flush() throws IOException {
        file.write(pending.array(), 0, pending.length());
        flushedBytes += pending.length();
        pending.setLength(0);
    }
}
