package dev.pergola.storage.keyspace.leveldb;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.keyspace.lsm.FileFormat;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import org.iq80.snappy.Snappy;

/** A sorted table: data blocks, an empty block of metadata, an index block, and a footer that points to those two. */
final class TableFile {
    static final int FOOTER_BYTES = 48;
    static final long MAGIC = 0xdb4775248b80fb57L;

    /** After each block: how it is compressed, and a checksum of the block and that byte. */
    private static final int TRAILER_BYTES = 1 + Integer.BYTES;

    private TableFile() {}

    /** Checks the parts that LevelDB trusts unseen: the footer and the index. */
    static void verify(Path file, RandomAccessFile in) throws IOException {
        readIndex(file, in);
    }

    /** Also checks each data block that the index lists. */
    static void verifyEveryBlock(Path file, RandomAccessFile in) throws IOException {
        byte[] stored = readIndex(file, in);
        int length = stored.length - TRAILER_BYTES;
        ByteBuffer index = FileFormat.littleEndian(
                stored[length] == 0 ? Arrays.copyOf(stored, length) : Snappy.uncompress(stored, 0, length));
        int restarts = index.getInt(index.limit() - Integer.BYTES);
        index.limit(index.limit() - (restarts + 1) * Integer.BYTES);
        while (index.hasRemaining()) {
            // An entry: the lengths of its key's shared and own parts and of its value, then the last two.
            FileFormat.readVarint(index);
            int keyBytes = (int) FileFormat.readVarint(index);
            FileFormat.readVarint(index);
            index.position(index.position() + keyBytes);
            long offset = FileFormat.readVarint(index);
            readBlock(file, in, offset, (int) FileFormat.readVarint(index), "has a damaged block at byte " + offset);
        }
    }

    private static byte[] readIndex(Path file, RandomAccessFile in) throws IOException {
        if (in.length() < FOOTER_BYTES) {
            throw DiskErrors.corrupt(file, "is cut short");
        }
        try {
            long blocksEnd = in.length() - FOOTER_BYTES;
            ByteBuffer footer = FileFormat.littleEndian(read(in, blocksEnd, FOOTER_BYTES));
            long metadataOffset = FileFormat.readVarint(footer);
            long metadataLength = FileFormat.readVarint(footer);
            long indexOffset = FileFormat.readVarint(footer);
            long indexLength = FileFormat.readVarint(footer);
            if (footer.getLong(FOOTER_BYTES - Long.BYTES) != MAGIC
                    || indexOffset < 0
                    || indexLength != (int) indexLength
                    || indexLength < 0
                    || metadataOffset + metadataLength + TRAILER_BYTES != indexOffset
                    || indexOffset + indexLength + TRAILER_BYTES != blocksEnd) {
                throw DiskErrors.corrupt(file, "has a damaged footer");
            }
            return readBlock(file, in, indexOffset, (int) indexLength, "has a damaged index");
        } catch (BufferUnderflowException e) {
            throw DiskErrors.corrupt(file, "has a damaged footer");
        }
    }

    /** The block with its trailer. */
    private static byte[] readBlock(Path file, RandomAccessFile in, long offset, int length, String fault)
            throws IOException {
        byte[] block = read(in, offset, length + TRAILER_BYTES);
        if (FileFormat.littleEndian(block).getInt(length + 1) != FileFormat.checksum(block, 0, length + 1)) {
            throw DiskErrors.corrupt(file, fault);
        }
        return block;
    }

    private static byte[] read(RandomAccessFile in, long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        in.seek(offset);
        in.readFully(bytes);
        return bytes;
    }
}
