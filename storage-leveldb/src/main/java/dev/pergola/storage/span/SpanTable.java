package dev.pergola.storage.span;

import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.page.PackedSpan;
import dev.pergola.storage.page.PageCache;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** One version of every span of a graph. A group that is not here has no keys. Immutable, its arrays included. */
public final class SpanTable {
    private final PageGeometry geometry;
    private final RadixArray<Span[]> vertices;
    private final RadixArray<Span[]> out;
    private final RadixArray<Span[]> in;
    private final RadixArray<Span[]> indexes;
    private final long deltaWeight;

    private SpanTable(
            PageGeometry geometry,
            RadixArray<Span[]> vertices,
            RadixArray<Span[]> out,
            RadixArray<Span[]> in,
            RadixArray<Span[]> indexes,
            long deltaWeight) {
        this.geometry = geometry;
        this.vertices = vertices;
        this.out = out;
        this.in = in;
        this.indexes = indexes;
        this.deltaWeight = deltaWeight;
    }

    /** The spans that a keyspace describes. No page is read. */
    public static SpanTable load(KeyView view, PageGeometry geometry) {
        RadixArray<Span[]> none = new RadixArray<>();
        SpanTable table = new SpanTable(geometry, none, none, none, none, 0);
        List<Span> group = new ArrayList<>();
        for (KeyValue entry : view.family(Keys.SPAN)) {
            byte[] firstKey = Arrays.copyOfRange(entry.key(), 1, entry.key().length);
            byte[] groupStart = Family.groupStart(firstKey, 0, geometry);
            if (group.isEmpty() || !Arrays.equals(group.get(0).firstKey(), groupStart)) {
                table = table.withLoaded(group);
                group.clear();
                if (!Arrays.equals(firstKey, groupStart)) {
                    group.add(new Span(groupStart, SpanBase.Origin.KEYS));
                }
            }
            boolean exact = PackedSpan.isExact(entry.value());
            group.add(new Span(firstKey, exact ? SpanBase.Origin.STORED : SpanBase.Origin.KEYS));
        }
        return table.withLoaded(group);
    }

    public PageGeometry geometry() {
        return geometry;
    }

    /** Roughly the bytes of heap that all deltas hold. */
    public long deltaWeight() {
        return deltaWeight;
    }

    /** The spans of a range of vertices, or of the index with this ID, in order. */
    public Span @Nullable [] group(Family family, long group) {
        return groups(family).get(group);
    }

    /** The first group from this one on that has spans, or -1. */
    public long nextGroup(Family family, long from) {
        return groups(family).nextIndex(from);
    }

    /** The span that covers a key, if its group has any. */
    public @Nullable Span covering(byte[] key) {
        Span[] group = groupOf(key);
        return group == null ? null : group[Span.covering(group, key)];
    }

    public void forEach(Consumer<Span> action) {
        for (Family family : Family.values()) {
            for (long next = nextGroup(family, 0); next >= 0; next = nextGroup(family, next + 1)) {
                Span[] group = group(family, next);
                if (group != null) {
                    Arrays.stream(group).forEach(action);
                }
            }
        }
    }

    /** This table, with an empty span for the group that a key belongs to if that has none. */
    public SpanTable withGroupOf(byte[] key) {
        return groupOf(key) != null
                ? this
                : with(key, new Span[] {new Span(Family.groupStart(key, 0, geometry), SpanBase.Origin.EMPTY)});
    }

    /** This table without the group that a key belongs to. */
    public SpanTable withoutGroupOf(byte[] key) {
        return with(key, null);
    }

    /** This table with the span that covers a key, or a new one, to be packed from its keys once the batch is written. */
    public SpanTable withSpanFromKeys(byte[] key, KeyBatch batch, PageCache cache) {
        Span[] old = groupOf(key);
        Span[] group = old == null ? new Span[1] : old.clone();
        int position = old == null ? 0 : Span.covering(old, key);
        byte[] firstKey = old == null ? Family.groupStart(key, 0, geometry) : old[position].firstKey();
        if (old != null) {
            cache.discard(old[position].base, 0);
        }
        group[position] = new Span(firstKey, SpanBase.Origin.KEYS);
        batch.put(Keys.span(firstKey), PackedSpan.description(false));
        return with(key, group);
    }

    /** Frees the cache of every page of this version. */
    public void discardPages(PageCache cache) {
        forEach(span -> span.discardPages(cache));
    }

    /** Whether some version of the span, on the same pages, is in this table. */
    public boolean hasBaseOf(Span span) {
        Span here = covering(span.firstKey());
        return here != null && here.base == span.base;
    }

    Span @Nullable [] groupOf(byte[] key) {
        Family family = Family.of(key);
        return group(family, family.groupOf(key, geometry));
    }

    /** This table with other spans for the group that a key belongs to. */
    SpanTable with(byte[] key, Span @Nullable [] group) {
        return with(key, group, weigh(group) - weigh(groupOf(key)));
    }

    private SpanTable with(byte[] key, Span @Nullable [] group, long addedWeight) {
        Family family = Family.of(key);
        return with(family, groups(family).with(family.groupOf(key, geometry), group), addedWeight);
    }

    /** This table with other spans for the groups with these ascending numbers. */
    SpanTable with(Family family, long[] numbers, LongFunction<Span[]> groups, long addedWeight) {
        return numbers.length == 0 ? this : with(family, groups(family).withAll(numbers, groups), addedWeight);
    }

    private SpanTable with(Family family, RadixArray<Span[]> changed, long addedWeight) {
        return new SpanTable(
                geometry,
                family == Family.VERTICES ? changed : vertices,
                family == Family.OUT ? changed : out,
                family == Family.IN ? changed : in,
                family == Family.INDEXES ? changed : indexes,
                deltaWeight + addedWeight);
    }

    private SpanTable withLoaded(List<Span> group) {
        return group.isEmpty() ? this : with(group.get(0).firstKey(), group.toArray(Span[]::new), 0);
    }

    private RadixArray<Span[]> groups(Family family) {
        return switch (family) {
            case VERTICES -> vertices;
            case OUT -> out;
            case IN -> in;
            case INDEXES -> indexes;
        };
    }

    private static long weigh(Span @Nullable [] group) {
        long weight = 0;
        for (int i = 0; group != null && i < group.length; i++) {
            weight += group[i].delta().weight();
        }
        return weight;
    }
}
