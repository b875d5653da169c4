package dev.pergola.storage.graph;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.codec.IndexKeys;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.IndexDefinition;
import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntIterator;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a transaction has read, what it found absent included. A kind of read that grows too large stands for all of its
 * kind, which may cause a needless conflict but never hides one.
 */
final class ReadSet {
    private static final int MAX_READS_OF_A_KIND = 500_000;

    /** Ranges are far heavier than IDs, so a small heap coarsens them sooner. */
    private static final long MAX_RANGES =
            Math.min(MAX_READS_OF_A_KIND, Runtime.getRuntime().maxMemory() / 4096);

    private static final int MAX_UNSORTED_RANGES = 512;
    private static final long ID_WEIGHT = 16;
    private static final long RANGE_WEIGHT = 80;

    private final class Ids {
        private @Nullable LongOpenHashSet ids;
        private boolean all;

        void add(long id) {
            if (all) {
                return;
            } else if (ids == null) {
                ids = new LongOpenHashSet(4);
            }
            if (!ids.add(id)) {
                return;
            } else if (ids.size() > MAX_READS_OF_A_KIND) {
                ids = null;
                all = true;
                memory.charge(-ID_WEIGHT * MAX_READS_OF_A_KIND);
            } else {
                memory.charge(ID_WEIGHT);
            }
        }

        boolean has(long id) {
            return all || (ids != null && ids.contains(id));
        }
    }

    private final MemoryAccount memory;
    private final Ids vertices = new Ids();
    private final Ids edges = new Ids();
    private final Ids outgoing = new Ids();
    private final Ids incoming = new Ids();
    /** Vertices that need only still be there. */
    private final Ids endPoints = new Ids();

    private final IntSet vertexLabels = new IntArraySet();
    private final IntSet edgeLabels = new IntArraySet();
    /** Ranges of index and request keys that do not overlap, from their starts to their ends. */
    private final TreeMap<byte[], byte[]> keyRanges = new TreeMap<>(Arrays::compareUnsigned);

    /** Further ranges. Most transactions meet no commit that changed a key, and so never search theirs. */
    private final List<IndexKeys.Range> unsorted = new ArrayList<>();

    private boolean missedName;

    ReadSet(MemoryAccount memory) {
        this.memory = memory;
    }

    void element(ElementKind kind, long id) {
        (kind == ElementKind.VERTEX ? vertices : edges).add(id);
    }

    void endPoint(long vertex) {
        endPoints.add(vertex);
    }

    void adjacency(Direction direction, long vertex) {
        (direction == Direction.OUT ? outgoing : incoming).add(vertex);
    }

    /** Which elements have a label, or with {@link GraphReader#ANY_LABEL} which there are. */
    void membership(ElementKind kind, int label) {
        labels(kind).add(label);
    }

    void indexRange(IndexDefinition index, IndexKeys.Range range) {
        keyRange(keyRanges.size() < MAX_RANGES ? range : IndexKeys.everything(index));
    }

    void keyRange(IndexKeys.Range read) {
        unsorted.add(read);
        memory.charge(weigh(read.from(), read.until()));
        if (unsorted.size() == MAX_UNSORTED_RANGES) {
            memory.charge(-sortRanges());
        }
    }

    /** Returns the weight that merging them has freed. */
    private long sortRanges() {
        long freed = 0;
        for (IndexKeys.Range read : unsorted) {
            freed += weigh(read.from(), read.until()) - merge(read);
        }
        unsorted.clear();
        return freed;
    }

    /** Returns the weight that the sorted ranges have gained. */
    private long merge(IndexKeys.Range read) {
        byte[] from = read.from();
        byte[] until = read.until();
        if (Arrays.compareUnsigned(from, until) >= 0) {
            return 0;
        }
        long merged = 0;
        for (Map.Entry<byte[], byte[]> other = keyRanges.floorEntry(until);
                other != null && Arrays.compareUnsigned(other.getValue(), from) >= 0;
                other = keyRanges.floorEntry(until)) {
            merged += weigh(other.getKey(), other.getValue());
            keyRanges.remove(other.getKey());
            from = Arrays.compareUnsigned(other.getKey(), from) < 0 ? other.getKey() : from;
            until = Arrays.compareUnsigned(other.getValue(), until) > 0 ? other.getValue() : until;
        }
        keyRanges.put(from, until);
        return weigh(from, until) - merged;
    }

    private static long weigh(byte[] from, byte[] until) {
        return RANGE_WEIGHT + from.length + until.length;
    }

    void missedName() {
        missedName = true;
    }

    boolean hasMissedName() {
        return missedName;
    }

    boolean hasReadKeys() {
        return !keyRanges.isEmpty() || !unsorted.isEmpty();
    }

    boolean covers(byte[] key) {
        sortRanges();
        Map.Entry<byte[], byte[]> range = keyRanges.floorEntry(key);
        return range != null && Arrays.compareUnsigned(key, range.getValue()) < 0;
    }

    /** Whether something read would have been different after the change, index entries apart. */
    boolean isOutdatedBy(ElementChange change) {
        ElementRecord element = change.element();
        boolean read = element instanceof EdgeRecord edge
                ? edges.has(edge.id()) || outgoing.has(edge.source()) || incoming.has(edge.target())
                : vertices.has(element.id()) || (change.after() == null && endPoints.has(element.id()));
        for (IntIterator labels = labels(element.kind()).iterator(); !read && labels.hasNext(); ) {
            int label = labels.nextInt();
            read = isMember(change.before(), label) != isMember(change.after(), label);
        }
        return read;
    }

    private IntSet labels(ElementKind kind) {
        return kind == ElementKind.VERTEX ? vertexLabels : edgeLabels;
    }

    private static boolean isMember(@Nullable ElementRecord element, int label) {
        return element != null && (label == GraphReader.ANY_LABEL || element.hasLabel(label));
    }
}
