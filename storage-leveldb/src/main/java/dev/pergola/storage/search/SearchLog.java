package dev.pergola.storage.search;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.IndexKeys;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.model.IndexDefinition;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Which vertices each commit has changed for one search index. An entry is stored in the batch of its commit, and deleted
 * once the index's files hold it durably. In memory each entry links to the next, so a snapshot keeps alive just those that
 * came after it. Only the writer appends; any thread may read.
 */
public final class SearchLog {
    private static final int LAYOUT = 1;
    private static final int MAX_DELETIONS_PER_COMMIT = 16;

    /** One commit's changes, and the state of the index after them. */
    public final class Entry {
        private final long sequence;
        private final long[] vertices;
        private final long changesSoFar;
        private volatile @Nullable Entry next;

        private Entry(long sequence, long[] vertices, long changesBefore) {
            this.sequence = sequence;
            this.vertices = vertices;
            this.changesSoFar = changesBefore + vertices.length;
        }

        public SearchLog log() {
            return SearchLog.this;
        }

        /** Its commit; 0 for the start of the log. */
        public long sequence() {
            return sequence;
        }

        /** How many changes lead from the other entry to this one. Negative if that is the later. */
        public long changesSince(Entry other) {
            return changesSoFar - other.changesSoFar;
        }

        /** Shows every vertex that may differ between the two states, whichever is the later. It may repeat some. */
        public void forEachDifference(Entry other, LongConsumer visitor) {
            long last = Math.max(sequence, other.sequence);
            Entry entry = sequence < other.sequence ? this : other;
            while (entry.sequence < last) {
                entry = Objects.requireNonNull(entry.next);
                for (long vertex : entry.vertices) {
                    visitor.accept(vertex);
                }
            }
        }
    }

    private final IndexDefinition index;

    /** The entry before the first that is stored. */
    private volatile Entry start;

    private volatile Entry last;
    private volatile long durable;
    private volatile @Nullable SearchFollower follower;

    /** An empty log. */
    SearchLog(IndexDefinition index) {
        this.index = index;
        this.start = new Entry(0, new long[0], 0);
        this.last = start;
    }

    static SearchLog read(IndexDefinition index, KeyView view) {
        SearchLog log = new SearchLog(index);
        IndexKeys.Range keys = IndexKeys.everything(index);
        for (KeyValue stored : view.scan(keys.from(), keys.until())) {
            ByteReader in = new ByteReader(stored.value()).expectVersion(LAYOUT, "a search log");
            long previous = in.getNumber();
            if (previous != log.last.sequence) {
                // What came before was deleted. Files that are older than this are built anew.
                log.start = log.new Entry(previous, new long[0], 0);
                log.last = log.start;
            }
            long[] vertices = new long[in.getCount()];
            Arrays.setAll(vertices, i -> in.getNumber());
            log.link(new ByteReader(stored.key(), keys.from().length).getNumber(), vertices);
        }
        return log;
    }

    public IndexDefinition index() {
        return index;
    }

    public Entry last() {
        return last;
    }

    /** The entry of this commit, if all that follow it are still stored. */
    public @Nullable Entry find(long sequence) {
        Entry entry = start;
        while (entry != null && entry.sequence != sequence) {
            entry = entry.next;
        }
        return entry;
    }

    /** The index's files hold this entry and those before it durably, so later commits may delete them. */
    public void release(Entry entry) {
        durable = entry.sequence;
    }

    /** Null if the graph was opened without followers. */
    public @Nullable SearchFollower follower() {
        return follower;
    }

    void follow(SearchFollower with) {
        follower = with;
    }

    /** Adds an entry to the batch. What it returns must run once the batch is stored. */
    Runnable append(long sequence, long[] vertices, KeyBatch batch) {
        ByteWriter out = Keys.writer().putByte(LAYOUT).putNumber(last.sequence).putNumber(vertices.length);
        Arrays.sort(vertices);
        for (long vertex : vertices) {
            out.putNumber(vertex);
        }
        batch.put(keyOf(sequence), out.toBytes());
        Entry newStart = deleteReleased(batch);
        return () -> {
            link(sequence, vertices);
            start = newStart;
        };
    }

    private Entry deleteReleased(KeyBatch batch) {
        Entry deleted = start;
        for (int count = 0; count < MAX_DELETIONS_PER_COMMIT; count++) {
            Entry next = deleted.next;
            if (next == null || next.sequence > durable) {
                break;
            }
            batch.delete(keyOf(next.sequence));
            deleted = next;
        }
        return deleted;
    }

    private void link(long sequence, long[] vertices) {
        Entry entry = new Entry(sequence, vertices, last.changesSoFar);
        last.next = entry;
        last = entry;
    }

    private byte[] keyOf(long sequence) {
        return Keys.writer()
                .putBytes(IndexKeys.prefix(index))
                .putNumber(sequence)
                .toBytes();
    }
}
