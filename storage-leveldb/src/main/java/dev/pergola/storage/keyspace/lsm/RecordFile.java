package dev.pergola.storage.keyspace.lsm;

import dev.pergola.storage.disk.DiskErrors;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * The format of logs and manifests: 32 KiB blocks of checksummed fragments, one or more to a record. An engine either
 * refuses the torn tail that a kill leaves or skips damage in the middle; this reader tells the two apart.
 */
public final class RecordFile {
    private static final int BLOCK_BYTES = 32 << 10;

    /** A checksum of four bytes, a length of two and a type. */
    private static final int HEADER_BYTES = 7;

    private static final int WHOLE = 1;
    private static final int FIRST = 2;
    private static final int MIDDLE = 3;
    private static final int LAST = 4;

    private final Path file;
    private final int keptBytes;
    private final Consumer<ByteBuffer> records;
    private final byte[] block = new byte[BLOCK_BYTES];
    private final ByteBuffer fields = FileFormat.littleEndian(block);
    private final Output record = new Output();
    private boolean inRecord;
    private boolean pastFault;
    private long soundBytes;

    private RecordFile(Path file, int keptBytes, Consumer<ByteBuffer> records) {
        this.file = file;
        this.keptBytes = keptBytes;
        this.records = records;
    }

    /**
     * Hands over the first {@code keptBytes} of each whole record, and returns where the last one ends. What follows is
     * padding or one unfinished record; if another record starts after a fault, the answer is {@code corrupt_store}.
     */
    static long read(Path file, int keptBytes, Consumer<ByteBuffer> records) throws IOException {
        RecordFile reader = new RecordFile(file, keptBytes, records);
        try (InputStream in = new FileInputStream(file.toFile())) {
            int filled;
            for (long start = 0; (filled = in.readNBytes(reader.block, 0, BLOCK_BYTES)) > 0; start += filled) {
                reader.readBlock(start, filled);
            }
        }
        return reader.soundBytes;
    }

    public static byte[] encode(List<byte[]> records) {
        Output out = new Output();
        Output fragment = new Output();
        for (byte[] record : records) {
            int done = 0;
            boolean first = true;
            do {
                int room = BLOCK_BYTES - out.length() % BLOCK_BYTES;
                if (room < HEADER_BYTES) {
                    out.writeFixed(0, room);
                    room = BLOCK_BYTES;
                }
                int length = Math.min(record.length - done, room - HEADER_BYTES);
                boolean last = done + length == record.length;
                fragment.setLength(0);
                fragment.writeFixed(first ? (last ? WHOLE : FIRST) : (last ? LAST : MIDDLE), 1);
                fragment.write(record, done, length);
                out.writeFixed(FileFormat.checksum(fragment.array(), 0, fragment.length()), 4);
                out.writeFixed(length, 2);
                out.write(fragment.array(), 0, fragment.length());
                done += length;
                first = false;
            } while (done < record.length);
        }
        return out.toArray();
    }

    private void readBlock(long start, int filled) {
        int at = 0;
        while (filled - at >= HEADER_BYTES) {
            int type = block[at + HEADER_BYTES - 1];
            int length = type < WHOLE || type > LAST ? -1 : checkedLength(at, filled);
            if (length < 0) {
                // The length may be what is damaged, so the next fragment can start at any byte.
                pastFault = true;
                at++;
                continue;
            }
            boolean opens = type == WHOLE || type == FIRST;
            pastFault |= opens == inRecord;
            if (pastFault && opens) {
                throw DiskErrors.corrupt(file, "is damaged after byte " + soundBytes + ", and later writes follow");
            }
            at += HEADER_BYTES;
            if (!pastFault) {
                record.write(block, at, Math.min(length, keptBytes - record.length()));
                inRecord = type == FIRST || type == MIDDLE;
                if (!inRecord) {
                    records.accept(FileFormat.littleEndian(record.toArray()));
                    record.setLength(0);
                    soundBytes = start + at + length;
                }
            }
            at += length;
        }
    }

    /** The length of the fragment at this place, or -1 if there is no sound one. */
    private int checkedLength(int at, int filled) {
        int length = Short.toUnsignedInt(fields.getShort(at + 4));
        boolean sound = length <= filled - at - HEADER_BYTES
                && fields.getInt(at) == FileFormat.checksum(block, at + HEADER_BYTES - 1, length + 1);
        return sound ? length : -1;
    }
}
