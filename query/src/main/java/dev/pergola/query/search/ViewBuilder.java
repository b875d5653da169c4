package dev.pergola.query.search;

import dev.pergola.query.budget.Meter;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.SearchOptions;
import dev.pergola.storage.search.SearchLog;
import dev.pergola.storage.search.SearchPoint;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongIterator;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.apache.lucene.document.Document;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.jspecify.annotations.Nullable;

/** Makes the {@link View} of one search, a bounded amount of work at a time, and holds its edition until it is closed. */
final class ViewBuilder implements AutoCloseable {
    /** A search reads this many changes from their records rather than wait for the index to take them. */
    private static final int MAX_CHANGES_BEHIND = 256;

    /** A larger view is not kept for the next search, since nobody would answer for its memory. */
    private static final int MAX_CHANGES_KEPT = 2 * MAX_CHANGES_BEHIND;

    private static final int VERTICES_PER_STEP = 32;
    private static final int WORK_PER_VERTEX = 256;
    private static final long BYTES_PER_VERTEX = 96;

    private final Documents documents;
    private final SearchPoint point;
    private final @Nullable IndexKeeper keeper;
    private final Meter meter;
    private final LongSet hidden = new LongOpenHashSet(0);
    private final List<View.RecentVector> vectors = new ArrayList<>();
    private @Nullable CompletableFuture<?> awaited;
    private @Nullable Edition edition;
    private @Nullable LongIterator recent;
    private @Nullable IndexWriter texts;
    private long textBytes;
    private long charged;

    ViewBuilder(IndexDefinition index, GraphReader graph, Meter meter) {
        this.documents = new Documents(index, graph);
        this.point = SearchPoint.of(graph, index);
        this.keeper = IndexKeeper.at(point);
        this.meter = meter;
    }

    /** Null until the view is ready. */
    @Nullable
    View step() throws IOException {
        if (recent == null) {
            if (!chooseEdition()) {
                return null;
            }
            View kept = edition == null ? null : edition.lastView;
            if (kept != null
                    && Objects.equals(kept.logged(), point.logged())
                    && point.uncommitted().isEmpty()) {
                return kept;
            }
            recent = recentVertices();
        }
        for (int count = 0; count < VERTICES_PER_STEP && recent.hasNext(); count++) {
            add(recent.nextLong());
        }
        return recent.hasNext() ? null : finish();
    }

    /** After a failure, has the files built anew if they are damaged. False if the cause lies elsewhere. */
    boolean blameEdition() {
        if (keeper == null || edition == null || !edition.isDamaged()) {
            return false;
        }
        keeper.distrust(edition);
        return true;
    }

    @Override
    public void close() {
        meter.release(charged);
        charged = 0;
        if (edition != null) {
            edition.close();
            edition = null;
        }
    }

    /** An index that is not committed yet, or has been dropped since the snapshot, has none. */
    private boolean chooseEdition() {
        SearchLog.Entry logged = point.logged();
        if (keeper == null || logged == null || keeper.isDropped()) {
            return true;
        } else if (awaited != null && !IndexKeeper.awaitBriefly(awaited)) {
            meter.checkClock();
            return false;
        }
        edition = keeper.acquire();
        if (edition != null && logged.changesSince(edition.entry) <= MAX_CHANGES_BEHIND) {
            return true;
        }
        close();
        awaited = keeper.catchUp();
        return false;
    }

    private LongIterator recentVertices() {
        SearchLog.Entry logged = point.logged();
        if (edition == null || logged == null) {
            return documents.candidates();
        }
        long changes = Math.abs(logged.changesSince(edition.entry))
                + point.uncommitted().size();
        charge(2 * Long.BYTES * changes);
        hidden.addAll(point.uncommitted());
        logged.forEachDifference(edition.entry, hidden::add);
        meter.work(changes);
        long[] inOrder = hidden.toLongArray();
        Arrays.sort(inOrder);
        return LongArrayList.wrap(inOrder).iterator();
    }

    private void add(long vertex) throws IOException {
        meter.work(WORK_PER_VERTEX);
        if (documents.index().search() instanceof SearchOptions.Vectors options) {
            float[] vector = documents.vectorOf(vertex, options);
            if (vector != null) {
                charge(BYTES_PER_VERTEX + (long) Float.BYTES * vector.length);
                vectors.add(new View.RecentVector(vertex, vector));
            }
            return;
        }
        Document document = documents.of(vertex);
        if (document != null) {
            if (texts == null) {
                texts = inMemory();
            }
            texts.addDocument(document);
            // What has been flushed has left the buffer, but is still on the heap.
            long buffered = texts.ramBytesUsed();
            charge(BYTES_PER_VERTEX + Math.max(0, buffered - textBytes));
            textBytes = buffered;
        }
    }

    /** It starts no thread and opens no file, so it need not be closed. */
    private IndexWriter inMemory() throws IOException {
        Directory memory = new ByteBuffersDirectory();
        return new IndexWriter(
                memory,
                new IndexWriterConfig(Words.of(documents.index(), Words.Use.DOCUMENT))
                        .setMergePolicy(NoMergePolicy.INSTANCE)
                        .setMergeScheduler(new SerialMergeScheduler())
                        .setUseCompoundFile(false));
    }

    private View finish() throws IOException {
        List<IndexReader> readers = new ArrayList<>();
        List<Segment> segments = new ArrayList<>();
        if (edition != null) {
            readers.add(edition.reader);
            segments.addAll(edition.segments);
        }
        int stored = segments.size();
        if (texts != null) {
            DirectoryReader reader = DirectoryReader.open(texts);
            readers.add(reader);
            for (LeafReaderContext leaf : reader.leaves()) {
                segments.add(new Segment(leaf.reader()));
            }
        }
        // One reader for both, so that their scores rest on the same counts of words.
        IndexSearcher searcher = new IndexSearcher(new MultiReader(readers.toArray(IndexReader[]::new)));
        searcher.setQueryCache(null);
        View view = new View(point.logged(), searcher, segments, stored, hidden, vectors);
        if (edition != null && point.uncommitted().isEmpty() && hidden.size() <= MAX_CHANGES_KEPT) {
            edition.lastView = view;
        }
        return view;
    }

    private void charge(long bytes) {
        charged += bytes;
        meter.reserve(bytes);
    }
}
