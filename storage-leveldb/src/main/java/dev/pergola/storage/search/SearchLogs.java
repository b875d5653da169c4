package dev.pergola.storage.search;

import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The logs of a graph's ready search indexes, and their followers. Only the writer calls it. */
public final class SearchLogs {
    private final Int2ObjectMap<SearchLog> logs = new Int2ObjectOpenHashMap<>();
    private final List<SearchFollower> followers = new ArrayList<>();
    private final List<SearchFollower> toTell = new ArrayList<>();
    private @Nullable Function<SearchLog, SearchFollower> newFollower;
    private Map<Integer, SearchLog.Entry> positions = Map.of();

    public SearchLogs(Schema schema, KeyView view) {
        for (IndexDefinition index : schema.searchIndexes()) {
            if (index.state() == IndexDefinition.State.READY) {
                logs.put(index.id(), SearchLog.read(index, view));
            }
        }
        notePositions();
    }

    /** The last entry of each log by the ID of its index, for a snapshot. Immutable. */
    public Map<Integer, SearchLog.Entry> positions() {
        return positions;
    }

    /** Gives each log a follower, now and whenever an index becomes ready. */
    public void followWith(Function<SearchLog, SearchFollower> factory) {
        newFollower = factory;
        logs.values().forEach(this::follow);
    }

    /** Writes a version's batch, with the entries for its changes. If the write throws, the logs are as they were. */
    public void write(GraphHeader header, SearchChanges changes, KeyBatch batch, Keyspace keyspace) {
        List<IndexDefinition> indexes = header.schema().searchIndexes();
        List<Runnable> onceStored = new ArrayList<>(0);
        for (IndexDefinition index : indexes) {
            SearchLog known = logs.get(index.id());
            if (index.state() == IndexDefinition.State.READY) {
                SearchLog log = known != null ? known : new SearchLog(index);
                if (known == null) {
                    onceStored.add(() -> add(log));
                }
                LongSet vertices = changes.of(index.id());
                if (!vertices.isEmpty()) {
                    onceStored.add(log.append(header.sequence(), vertices.toLongArray(), batch));
                    onceStored.add(() -> withFollower(log, toTell::add));
                }
            } else if (known != null) {
                onceStored.add(() -> withFollower(logs.remove(index.id()), SearchFollower::dropped));
            }
        }
        keyspace.write(batch);
        if (!onceStored.isEmpty()) {
            onceStored.forEach(Runnable::run);
            notePositions();
        }
    }

    /** For when the snapshot of the last write has been published. */
    public void tellFollowers() {
        if (!toTell.isEmpty()) {
            toTell.forEach(SearchFollower::logged);
            toTell.clear();
        }
    }

    public void close() {
        followers.forEach(SearchFollower::close);
    }

    private void add(SearchLog log) {
        logs.put(log.index().id(), log);
        follow(log);
        withFollower(log, toTell::add);
    }

    private void follow(SearchLog log) {
        if (newFollower != null) {
            SearchFollower follower = newFollower.apply(log);
            log.follow(follower);
            followers.removeIf(SearchFollower::hasEnded);
            followers.add(follower);
        }
    }

    private static void withFollower(SearchLog log, Consumer<SearchFollower> action) {
        SearchFollower follower = log.follower();
        if (follower != null) {
            action.accept(follower);
        }
    }

    private void notePositions() {
        Map<Integer, SearchLog.Entry> last = new HashMap<>();
        for (SearchLog log : logs.values()) {
            last.put(log.index().id(), log.last());
        }
        positions = last;
    }
}
