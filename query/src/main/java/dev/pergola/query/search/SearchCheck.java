package dev.pergola.query.search;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.search.SearchPoint;
import it.unimi.dsi.fastutil.longs.LongIterator;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.apache.lucene.document.Document;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/** Compares the files of one search index with the records, once they have caught up. It blocks. */
public final class SearchCheck {
    private final IndexDefinition index;
    private final GraphReader graph;
    private final SearchPoint point;
    private final Runnable stopIfCancelled;

    /** The graph is a snapshot, whose keys and pages have been found sound. */
    public SearchCheck(IndexDefinition index, GraphReader graph, Runnable stopIfCancelled) {
        this.index = index;
        this.graph = graph;
        this.point = SearchPoint.of(graph, index);
        this.stopIfCancelled = stopIfCancelled;
    }

    /** What is wrong, or null. */
    public @Nullable String fault() {
        try (Edition edition = awaitEdition()) {
            return edition == null ? null : faultOf(edition);
        }
    }

    /** Builds the files anew if something is wrong with them, and says whether it did. */
    public boolean mend() {
        for (boolean mended = false; ; mended = true) {
            try (Edition edition = awaitEdition()) {
                if (mended || edition == null || faultOf(edition) == null) {
                    return mended;
                }
                Objects.requireNonNull(IndexKeeper.at(point)).distrust(edition);
            }
        }
    }

    /** Null if the index has been dropped. */
    private @Nullable Edition awaitEdition() {
        IndexKeeper keeper = IndexKeeper.at(point);
        Edition edition = null;
        while (edition == null && keeper != null && !keeper.isDropped()) {
            CompletableFuture<?> round = keeper.catchUp();
            while (!IndexKeeper.awaitBriefly(round)) {
                stopIfCancelled.run();
            }
            edition = keeper.acquire();
        }
        return edition;
    }

    private @Nullable String faultOf(Edition edition) {
        LongSet changed = new LongOpenHashSet();
        edition.entry.forEachDifference(Objects.requireNonNull(point.logged()), changed::add);
        String subject = "the " + index.type() + " index " + index.name();
        LongSummaryStatistics indexed;
        try {
            indexed = fingerprintsIn(edition, changed);
        } catch (IOException
                | IllegalArgumentException
                | IllegalStateException
                | IndexOutOfBoundsException
                | InternalError damage) {
            return subject + " has a file that cannot be read: " + damage.getMessage();
        }
        LongSummaryStatistics expected = fingerprintsOfRecords(changed);
        if (indexed.getCount() != expected.getCount()) {
            return subject + " holds " + indexed.getCount() + " elements where it should hold " + expected.getCount();
        }
        return indexed.getSum() == expected.getSum() ? null : subject + " holds other values than the records";
    }

    private LongSummaryStatistics fingerprintsIn(Edition edition, LongSet except) throws IOException {
        LongSummaryStatistics all = new LongSummaryStatistics();
        for (LeafReaderContext leaf : edition.reader.leaves()) {
            stopIfCancelled.run();
            LeafReader reader = leaf.reader();
            reader.checkIntegrity();
            Bits live = reader.getLiveDocs();
            NumericDocValues fingerprints = DocValues.getNumeric(reader, Documents.FINGERPRINT);
            for (int document = 0; document < reader.maxDoc(); document++) {
                if ((live == null || live.get(document))
                        && !except.contains(edition.segments.get(leaf.ord).vertexOf(document))) {
                    all.accept(fingerprints.advanceExact(document) ? fingerprints.longValue() : 0);
                }
            }
        }
        return all;
    }

    private LongSummaryStatistics fingerprintsOfRecords(LongSet except) {
        LongSummaryStatistics all = new LongSummaryStatistics();
        Documents documents = new Documents(index, graph);
        for (LongIterator vertices = documents.candidates(); vertices.hasNext(); ) {
            stopIfCancelled.run();
            long vertex = vertices.nextLong();
            Document document = except.contains(vertex) ? null : documents.of(vertex);
            if (document != null) {
                all.accept(
                        document.getField(Documents.FINGERPRINT).numericValue().longValue());
            }
        }
        return all;
    }
}
