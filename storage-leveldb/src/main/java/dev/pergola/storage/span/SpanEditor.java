package dev.pergola.storage.span;

import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.page.PackedSpan;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the next version of a span table. Each group is copied once, however many changes it gets. */
public final class SpanEditor {
    /** No element has this ID. */
    public static final long NOBODY = 0;

    private static final class Draft {
        private final Span[] spans;
        private final long number;
        private long addedWeight;
        private boolean changed;

        Draft(long number, Span[] spans) {
            this.number = number;
            this.spans = spans;
        }
    }

    private final SpanTable start;
    private final PageSource pages;
    private final Map<Family, Long2ObjectOpenHashMap<Draft>> drafts = new EnumMap<>(Family.class);
    private final List<byte[]> outdated = new ArrayList<>();

    public SpanEditor(SpanTable start, PageSource pages) {
        this.start = start;
        this.pages = pages;
    }

    /** Returns the new version of the span that the change fell in. */
    public Span apply(Change change) {
        Draft draft = draft(change.key());
        int position = Span.covering(draft.spans, change.key());
        Span before = draft.spans[position];
        if (!before.isMarkedOutdated()) {
            outdated.add(before.firstKey());
        }
        Span after = before.with(change, start.geometry());
        draft.spans[position] = after;
        draft.changed = true;
        draft.addedWeight += after.delta().weight() - before.delta().weight();
        return after;
    }

    /** The element that has an index key, with the changes so far, or {@link #NOBODY}. */
    public long ownerOf(byte[] key) {
        return pages.ownerOf(draft(key).spans, key);
    }

    /** Ends the editing. A batch that stores the changes must be given, so that it also outdates the stored pages. */
    public SpanTable finish(@Nullable KeyBatch batch) {
        if (batch != null) {
            outdated.forEach(firstKey -> batch.put(Keys.span(firstKey), PackedSpan.description(false)));
        }
        SpanTable table = start;
        for (Map.Entry<Family, Long2ObjectOpenHashMap<Draft>> family : drafts.entrySet()) {
            Long2ObjectOpenHashMap<Draft> groups = family.getValue();
            LongArrayList numbers = new LongArrayList(groups.size());
            long addedWeight = 0;
            for (Draft draft : groups.values()) {
                if (draft.changed) {
                    numbers.add(draft.number);
                    addedWeight += draft.addedWeight;
                }
            }
            long[] ascending = numbers.toLongArray();
            Arrays.sort(ascending);
            table = table.with(family.getKey(), ascending, number -> groups.get(number).spans, addedWeight);
        }
        return table;
    }

    private Draft draft(byte[] key) {
        Family family = Family.of(key);
        long number = family.groupOf(key, start.geometry());
        Long2ObjectOpenHashMap<Draft> groups =
                drafts.computeIfAbsent(family, unused -> new Long2ObjectOpenHashMap<>(4));
        Draft draft = groups.get(number);
        if (draft == null) {
            Span[] group = start.group(family, number);
            draft = new Draft(
                    number,
                    group != null
                            ? group.clone()
                            : new Span[] {new Span(Family.groupStart(key, 0, start.geometry()), SpanBase.Origin.EMPTY)
                            });
            groups.put(number, draft);
        }
        return draft;
    }
}
