package dev.pergola.storage.sort;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;

/** Sorted runs of records, one after another in a temporary file. Once it is written, any thread may read it. */
final class RunFile implements AutoCloseable {
    static final int BLOCK_BYTES = 64 << 10;

    private static final int MAX_LENGTH_BYTES = 5;

    private record Run(long from, long until) {}

    private final Scratch scratch;
    private final FileChannel file;
    private final List<Run> runs = new ArrayList<>();
    private long length;

    RunFile(Scratch scratch) {
        this.scratch = scratch;
        this.file = scratch.newFile();
    }

    int runs() {
        return runs.size();
    }

    void append(RecordCursor records) {
        long start = length;
        ByteWriter block = new ByteWriter(2 * BLOCK_BYTES);
        while (records.next()) {
            int size = records.until - records.from;
            block.putNumber(size).putBytes(records.bytes, records.from, size);
            if (block.length() >= BLOCK_BYTES) {
                write(block);
            }
        }
        write(block);
        runs.add(new Run(start, length));
    }

    /** The records of the runs numbered {@code [first, until)}, in one order. */
    RecordCursor merge(int first, int until) {
        return new MergeCursor(runs.subList(first, until).stream()
                .<RecordCursor>map(RunCursor::new)
                .toList());
    }

    @Override
    public void close() {
        scratch.discard(file);
    }

    private void write(ByteWriter block) {
        try {
            for (ByteBuffer rest = ByteBuffer.wrap(block.array(), 0, block.length()); rest.hasRemaining(); ) {
                length += file.write(rest, length);
            }
            block.reset();
        } catch (IOException e) {
            throw scratch.failure(e);
        }
    }

    private final class RunCursor extends RecordCursor {
        private final long end;
        private long position;
        private int filled;

        RunCursor(Run run) {
            position = run.from();
            end = run.until();
        }

        @Override
        public boolean next() {
            buffer(MAX_LENGTH_BYTES);
            if (until == filled) {
                return false;
            }
            ByteReader in = new ByteReader(bytes, until);
            int size = in.getInt();
            until = in.position();
            buffer(size);
            from = until;
            until += size;
            return true;
        }

        /** Has this many bytes follow the current record, or all that are left. */
        private void buffer(int wanted) {
            int kept = filled - until;
            if (kept >= wanted || position == end) {
                return;
            }
            int room = (int) Math.min(Math.max(wanted, BLOCK_BYTES), kept + end - position);
            byte[] target = bytes.length < room ? new byte[room] : bytes;
            System.arraycopy(bytes, until, target, 0, kept);
            try {
                for (ByteBuffer rest = ByteBuffer.wrap(target, kept, room - kept); rest.hasRemaining(); ) {
                    int read = file.read(rest, position);
                    if (read < 0) {
                        throw new EOFException("it was cut short");
                    }
                    position += read;
                }
            } catch (IOException e) {
                throw scratch.failure(e);
            }
            bytes = target;
            until = 0;
            filled = room;
        }
    }
}
