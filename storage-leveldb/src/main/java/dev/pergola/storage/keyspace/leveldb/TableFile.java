package dev.pergola.storage.keyspace.leveldb;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.keyspace.lsm.FileFormat;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** A sorted table: data blocks, an empty block of metadata, an index block, and a footer that points to those two. */
final class TableFile {
    static final int FOOTER_BYTES = 48;
    static final long MAGIC = 0xdb4775248b80fb57L;

    /** After each block: how it is compressed, and a checksum of the block and that byte. */
    private static final int TRAILER_BYTES = 1 + Integer.BYTES;

    private TableFile() {}

    /** Checks the parts that LevelDB trusts unseen: the footer and the index. */
    static void verify(Path file, RandomAccessFile in) throws IOException {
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
            int checked = (int) indexLength + 1;
            byte[] index = read(in, indexOffset, checked + Integer.BYTES);
            if (FileFormat.littleEndian(index).getInt(checked) != FileFormat.checksum(index, 0, checked)) {
                throw DiskErrors.corrupt(file, "has a damaged index");
            }
        } catch (BufferUnderflowException e) {
            throw DiskErrors.corrupt(file, "has a damaged footer");
        }
    }

    private static byte[] read(RandomAccessFile in, long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        in.seek(offset);
        in.readFully(bytes);
        return bytes;
    }
}
