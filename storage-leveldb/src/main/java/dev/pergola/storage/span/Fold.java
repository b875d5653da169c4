package dev.pergola.storage.span;

import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.page.ElementPage;
import dev.pergola.storage.page.IndexPage;
import dev.pergola.storage.page.PackedSpan;
import dev.pergola.storage.page.Page;
import dev.pergola.storage.page.PageCache;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** New pages for a span, made from a snapshot on any thread, and then installed by the writer in a later table. */
public final class Fold {
    private final Span old;
    private final long sequence;
    private final List<PackedSpan> packed;
    private final boolean store;
    private final KeyBatch oldPages = new KeyBatch();
    private final KeyBatch newPages = new KeyBatch();
    private List<Span> installed = List.of();

    private Fold(Span old, long sequence, List<PackedSpan> packed, boolean store) {
        this.old = old;
        this.sequence = sequence;
        this.packed = packed;
        this.store = store;
    }

    /**
     * Folds the span that covers a key, or returns null if there is none.
     *
     * @param store whether the new pages are stored too, or only cached
     */
    public static @Nullable Fold of(
            byte[] key, SpanTable table, PageSource pages, KeyView view, long sequence, boolean store) {
        Span[] group = table.groupOf(key);
        if (group == null) {
            return null;
        }
        int position = Span.covering(group, key);
        List<PackedSpan> packed = SpanFolder.fold(group, position, pages, table.geometry());
        return replacing(group[position], packed, view, sequence, store);
    }

    /**
     * Folds a span of an index with further entries, and stores it. They ascend, the span covers and lacks them all,
     * and their keys go into the batch that installs it.
     */
    public static Fold adding(List<IndexEntry> entries, SpanTable table, PageSource pages, long sequence) {
        Span[] group = Objects.requireNonNull(table.groupOf(entries.get(0).key()));
        int position = Span.covering(group, entries.get(0).key());
        List<PackedSpan> packed = SpanFolder.fold(group, position, entries, pages, table.geometry());
        return replacing(group[position], packed, pages.view(), sequence, true);
    }

    private static Fold replacing(Span old, List<PackedSpan> packed, KeyView view, long sequence, boolean store) {
        Fold fold = new Fold(old, sequence, packed, store);
        if (store || fold.isEmpty()) {
            byte[] prefix = Keys.pagePrefix(fold.old.firstKey());
            view.scan(prefix, Keys.afterPrefix(prefix)).forEach(page -> fold.oldPages.delete(page.key()));
        }
        for (int i = 0; store && i < packed.size(); i++) {
            for (KeyValue page : packed.get(i).storedPages()) {
                fold.newPages.put(page.key(), page.value());
            }
        }
        return fold;
    }

    /** The span that was folded, without its delta, which no budget counts any more. The caller sees to its pages. */
    public Span old() {
        return old.withoutDelta();
    }

    /** Roughly the bytes of heap that the new pages hold, outside the cache until they are installed. */
    public long weight() {
        return packed.stream().mapToLong(PackedSpan::weight).sum();
    }

    /** How much work it was: the rows that it packed, each once for its head and once for each column. */
    public long cells() {
        return packed.stream()
                .mapToLong(span -> span.head() instanceof ElementPage elements
                        ? elements.rows() * (1L + elements.columnCount())
                        : ((IndexPage) span.head()).rows())
                .sum();
    }

    /** The bytes that installing it writes. */
    public long storedBytes() {
        return newPages.bytes();
    }

    /**
     * The table with the new pages as the base, and as the delta only what has changed since the fold's snapshot. It is
     * valid once the batch is written. If the span has been folded or dropped meanwhile, nothing changes.
     */
    public SpanTable install(SpanTable table, KeyBatch batch) {
        Span[] group = table.groupOf(old.firstKey());
        int position = group == null ? 0 : Span.covering(group, old.firstKey());
        if (group == null || group[position].base != old.base) {
            return table;
        }
        Span[] pieces = new Span[packed.size()];
        Arrays.setAll(
                pieces, i -> new Span(packed.get(i).firstKey(), store ? SpanBase.Origin.STORED : SpanBase.Origin.KEYS));
        for (Change change : group[position].delta().changes()) {
            if (change.sequence() > sequence) {
                int piece = Span.covering(pieces, change.key());
                pieces[piece] = pieces[piece].with(change, table.geometry());
            }
        }
        batch.addAll(oldPages);
        // A group's first span stays for as long as it has others: it marks where the group starts.
        if (isEmpty() && pieces[0].delta().size() == 0 && (position > 0 || group.length == 1)) {
            batch.delete(Keys.span(old.firstKey()));
        } else {
            installed = List.of(pieces);
            batch.addAll(newPages);
            for (int i = store ? 0 : 1; i < pieces.length; i++) {
                batch.put(Keys.span(pieces[i].firstKey()), PackedSpan.description(pieces[i].isSealed()));
            }
        }
        List<Span> spans = new ArrayList<>(Arrays.asList(group));
        spans.remove(position);
        spans.addAll(position, installed);
        return table.with(old.firstKey(), spans.isEmpty() ? null : spans.toArray(Span[]::new));
    }

    /** After {@link #install}: caches the new pages, and returns the spans that took the old one's place. */
    public List<Span> cachePages(PageCache cache) {
        for (int i = 0; i < installed.size(); i++) {
            cache.admitWithColumns(packed.get(i).head(), installed.get(i).base, 0);
        }
        return installed;
    }

    private boolean isEmpty() {
        Page head = packed.get(0).head();
        return head instanceof IndexPage index ? index.rows() == 0 : ((ElementPage) head).isEmpty();
    }
}
