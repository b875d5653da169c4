package dev.pergola.storage.graph;

import dev.pergola.storage.model.ElementRecord;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What recent commits changed, kept for as long as an open transaction is older than they are. It is bounded: a
 * transaction that is older than all of it loses.
 */
final class CommitLog {
    /** One commit, with the index and request keys that it changed. Dropping an index outdates every read of one, since its keys are no longer kept. */
    record Commit(long sequence, List<ElementChange> changes, List<byte[]> keys, boolean dropsIndex, long weight) {
        Commit(long sequence, List<ElementChange> changes, List<byte[]> keys, boolean dropsIndex) {
            this(sequence, changes, keys, dropsIndex, weigh(changes, keys));
        }

        boolean outdates(ReadSet reads) {
            for (ElementChange change : changes) {
                if (reads.isOutdatedBy(change)) {
                    return true;
                }
            }
            return reads.hasReadKeys() && (dropsIndex || keys.stream().anyMatch(reads::covers));
        }

        private static long weigh(@Nullable ElementRecord element) {
            return element == null ? 0 : 64 + element.properties().weight();
        }

        private static long weigh(List<ElementChange> changes, List<byte[]> keys) {
            long weight = 96;
            for (ElementChange change : changes) {
                weight += 96 + change.encoded().length + weigh(change.before()) + weigh(change.after());
            }
            for (byte[] key : keys) {
                weight += 24 + key.length;
            }
            return weight;
        }
    }

    /** An open transaction, whose snapshot is at least this new. */
    static final class Reader {
        private final long sequence;

        private Reader(long sequence) {
            this.sequence = sequence;
        }
    }

    private static final long MAX_WEIGHT =
            Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 16);

    private final Set<Reader> readers = ConcurrentHashMap.newKeySet();
    private final ArrayDeque<Commit> commits = new ArrayDeque<>();
    private long weight;
    /** The last commit that is no longer here. */
    private long forgotten;

    /** Any thread. It must come before the transaction's snapshot is acquired. */
    Reader join(long sequence) {
        Reader reader = new Reader(sequence);
        readers.add(reader);
        return reader;
    }

    /** Any thread. */
    void leave(Reader reader) {
        readers.remove(reader);
    }

    /** Whether a commit after the proposal's snapshot changed something that it read. */
    boolean outdates(Proposal proposal) {
        if (proposal.sequence < forgotten) {
            return true;
        }
        for (Iterator<Commit> newestFirst = commits.descendingIterator(); newestFirst.hasNext(); ) {
            Commit commit = newestFirst.next();
            if (commit.sequence <= proposal.sequence) {
                return false;
            } else if (commit.outdates(proposal.reads)) {
                return true;
            }
        }
        return false;
    }

    void add(Commit commit) {
        commits.addLast(commit);
        weight += commit.weight;
    }

    /** Makes every transaction older than this commit lose. */
    void forgetUpTo(long sequence) {
        commits.clear();
        weight = 0;
        forgotten = sequence;
    }

    /** Takes back the commits after this one, whose write failed. */
    void rollBackTo(long sequence) {
        while (!commits.isEmpty() && commits.getLast().sequence > sequence) {
            weight -= commits.removeLast().weight;
        }
    }

    /** Forgets what no open transaction needs. Everything added must have been published. */
    void trim() {
        long oldestRead = Long.MAX_VALUE;
        for (Reader reader : readers) {
            oldestRead = Math.min(oldestRead, reader.sequence);
        }
        while (!commits.isEmpty() && (commits.getFirst().sequence <= oldestRead || weight > MAX_WEIGHT)) {
            Commit oldest = commits.removeFirst();
            weight -= oldest.weight;
            forgotten = Math.max(forgotten, oldest.sequence);
        }
    }
}
