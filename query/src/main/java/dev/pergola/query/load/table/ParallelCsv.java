package dev.pergola.query.load.table;

import dev.pergola.storage.bulk.Workers;
import java.io.IOException;
import java.io.PushbackReader;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Has several threads split chunks of a delimited file into cells, and make values of those. The caller's thread decodes
 * the text, cuts it into chunks, and shows the rows in their order. It also parses what is left when no record ends within
 * a chunk's length, so that a long record is never in memory several times.
 *
 * @param blocks gives the block for the next chunk's rows
 */
record ParallelCsv(CsvFile file, int threads, int chunkChars, Supplier<RowBlock> blocks) implements RowFile {
    private static final int CHUNKS_PER_THREAD = 2;

    @Override
    public void read(Predicate<Row> visitor, LongConsumer moreBytesRead) {
        ExecutorService parsers = Executors.newFixedThreadPool(threads, Workers.daemons("pergola-import-parse"));
        Queue<Future<RowBlock>> pending = new ArrayDeque<>();
        try (PushbackReader text = new PushbackReader(file.source().text(moreBytesRead), chunkChars)) {
            long lines = 0;
            for (CsvChunk chunk = take(text); chunk != null; chunk = take(text)) {
                pending.add(parse(chunk, lines, parsers));
                lines += chunk.lines();
                if (!show(pending, CHUNKS_PER_THREAD * threads - 1, visitor)) {
                    return;
                }
            }
            if (show(pending, 0, visitor)) {
                file.parse(text, lines, visitor);
            }
        } catch (IOException e) {
            if (show(pending, 0, visitor)) {
                throw file.source().unreadable(e);
            }
        } finally {
            parsers.shutdownNow();
        }
    }

    private @Nullable CsvChunk take(PushbackReader text) throws IOException {
        return CsvChunk.take(text, chunkChars, file.delimiter());
    }

    private Future<RowBlock> parse(CsvChunk chunk, long linesBefore, ExecutorService parsers) {
        RowBlock block = blocks.get();
        return parsers.submit(() -> {
            try {
                file.parse(chunk.text(), linesBefore, row -> {
                    block.add(row);
                    return true;
                });
            } catch (UnreadableTable fault) {
                block.fault = fault;
            }
            return block;
        });
    }

    /** Shows the oldest chunks' rows until so many chunks are left. False once the visitor has had enough. */
    private static boolean show(Queue<Future<RowBlock>> pending, int left, Predicate<Row> visitor) {
        try {
            while (pending.size() > left) {
                if (!pending.remove().get().replay(visitor)) {
                    return false;
                }
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Workers.cancelled();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }
}
