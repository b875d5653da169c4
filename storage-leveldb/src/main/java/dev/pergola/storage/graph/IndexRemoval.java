package dev.pergola.storage.graph;

import dev.pergola.storage.codec.IndexKeys;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.IndexDefinition.State;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.read.GraphVersion;
import dev.pergola.storage.span.SpanTable;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;

/**
 * Drops an index. The first step takes it out of use, durably; the others delete its keys between commits, and an open
 * after a kill takes them up again. Only the writer calls it.
 */
public final class IndexRemoval {
    private static final int KEYS_PER_STEP = 8192;

    private final IndexDefinition index;
    private final Snapshots snapshots;
    private final CommitLog log;
    private final Consumer<IndexDefinition> onFailure;
    private final ArrayDeque<IndexKeys.Range> remaining = new ArrayDeque<>();

    IndexRemoval(IndexDefinition index, Snapshots snapshots, CommitLog log, Consumer<IndexDefinition> onFailure) {
        this.onFailure = onFailure;
        this.index = index;
        this.snapshots = snapshots;
        this.log = log;
        byte[] prefix = IndexKeys.prefix(index);
        for (byte[] keys : List.of(Keys.pagesUnder(prefix), prefix, Keys.span(prefix))) {
            remaining.add(new IndexKeys.Range(keys, Keys.afterPrefix(keys)));
        }
    }

    /** Does a bounded amount of work, and returns whether the index is gone. If it throws, do not step again: the store ends a removal that has begun before its next write. */
    public boolean step() {
        try {
            return removeMore();
        } catch (CodedException failure) {
            onFailure.accept(index);
            throw failure;
        }
    }

    private boolean removeMore() {
        Snapshot snapshot = snapshots.newest();
        Schema schema = snapshot.header().schema();
        KeyBatch batch = new KeyBatch();
        if (schema.allIndexes().stream()
                .anyMatch(other -> other.id() == index.id() && other.state() != State.DROPPING)) {
            publish(schema.withIndex(index.in(State.DROPPING)), batch);
            boolean wasRead = schema.allIndexes().contains(index.in(State.READY));
            log.add(new CommitLog.Commit(snapshots.newest().sequence(), List.of(), List.of(), wasRead));
            return false;
        }
        while (!remaining.isEmpty()) {
            IndexKeys.Range range = remaining.getFirst();
            List<KeyValue> entries = snapshot.view().read(range.from(), range.until(), KEYS_PER_STEP);
            if (!entries.isEmpty()) {
                entries.forEach(entry -> batch.delete(entry.key()));
                publish(schema, batch);
                remaining.removeFirst();
                remaining.addFirst(
                        new IndexKeys.Range(entries.get(entries.size() - 1).key(), range.until()));
                return false;
            }
            remaining.removeFirst();
        }
        publish(schema.withoutIndex(index.id()), batch);
        return true;
    }

    private void publish(Schema schema, KeyBatch batch) {
        Snapshot snapshot = snapshots.newest();
        GraphVersion next = VersionEditor.commit(snapshot.version(), schema, snapshot.pages(), batch, span -> {})
                .finish();
        SpanTable spans = index.search() != null ? next.spans() : next.spans().withoutGroupOf(IndexKeys.prefix(index));
        snapshots.publish(new GraphVersion(next.header(), spans), batch);
    }
}
