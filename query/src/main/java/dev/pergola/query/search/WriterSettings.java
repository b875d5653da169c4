package dev.pergola.query.search;

import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.SearchOptions;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.KnnVectorsReader;
import org.apache.lucene.codecs.KnnVectorsWriter;
import org.apache.lucene.codecs.hnsw.FlatVectorsFormat;
import org.apache.lucene.codecs.lucene912.Lucene912Codec;
import org.apache.lucene.codecs.lucene99.Lucene99FlatVectorsFormat;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsWriter;
import org.apache.lucene.index.ConcurrentMergeScheduler;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.util.InfoStream;
import org.apache.lucene.util.hnsw.HnswGraphBuilder;

/** How Lucene writes one index, and the means to stop it. */
final class WriterSettings {
    private static final double MAX_TEXT_BUFFER_MB = 32;

    /** A search walks the graph of each segment, and a merge builds graphs again, so segments of vectors start large. */
    private static final double MAX_VECTOR_BUFFER_MB = 1024;

    private static final int HEAP_SHARE = 8;
    private static final int SEGMENTS_PER_TIER = 4;

    private final IndexDefinition index;
    private final BooleanSupplier stopping;
    private volatile boolean stopped;

    private final ConcurrentMergeScheduler merges = new ConcurrentMergeScheduler() {
        /** A failed merge closes the writer, so the keeper hears of it at its next write. */
        @Override
        protected void handleMergeException(Throwable failure) {}
    };

    WriterSettings(IndexDefinition index, BooleanSupplier stopping) {
        this.index = index;
        this.stopping = stopping;
    }

    IndexWriterConfig config() {
        double heapShare = (double) (Runtime.getRuntime().maxMemory() >> 20) / HEAP_SHARE;
        merges.disableAutoIOThrottle();
        IndexWriterConfig config = new IndexWriterConfig(Words.of(index, Words.Use.DOCUMENT))
                .setCommitOnClose(false)
                .setRAMBufferSizeMB(Math.min(MAX_TEXT_BUFFER_MB, heapShare))
                .setMergeScheduler(merges)
                .setMergePolicy(new TieredMergePolicy().setSegmentsPerTier(SEGMENTS_PER_TIER));
        if (index.search() instanceof SearchOptions.Vectors options) {
            config.setRAMBufferSizeMB(Math.min(MAX_VECTOR_BUFFER_MB, heapShare))
                    .setCodec(codecFor(options))
                    .setInfoStream(new StopAtProgress());
        }
        return config;
    }

    boolean isMerging() {
        return merges.mergeThreadCount() > 0;
    }

    void stop() {
        stopped = true;
    }

    void stopIfAsked() {
        if (stopped || stopping.getAsBoolean()) {
            throw new CancellationException();
        }
    }

    /**
     * Lucene's own format, under its own name so that any reader finds it, but linked by {@link Closeness} and without
     * its limit of 1,024 dimensions.
     */
    private static Lucene912Codec codecFor(SearchOptions.Vectors options) {
        KnnVectorsFormat hnsw = new Lucene99HnswVectorsFormat();
        FlatVectorsFormat flat = new Lucene99FlatVectorsFormat(new Closeness(options.similarity()));
        KnnVectorsFormat wider = new KnnVectorsFormat(hnsw.getName()) {
            @Override
            public KnnVectorsWriter fieldsWriter(SegmentWriteState state) throws IOException {
                return new Lucene99HnswVectorsWriter(
                        state, options.connections(), options.buildCandidates(), flat.fieldsWriter(state), 1, null);
            }

            @Override
            public KnnVectorsReader fieldsReader(SegmentReadState state) throws IOException {
                return hnsw.fieldsReader(state);
            }

            @Override
            public int getMaxDimensions(String field) {
                return SearchOptions.Vectors.MAX_DIMENSIONS;
            }
        };
        return new Lucene912Codec() {
            @Override
            public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
                return wider;
            }
        };
    }

    /** A merge of vectors runs for minutes without asking whether it was aborted, but it does report its progress. */
    private final class StopAtProgress extends InfoStream {
        @Override
        public boolean isEnabled(String component) {
            return component.equals(HnswGraphBuilder.HNSW_COMPONENT);
        }

        @Override
        public void message(String component, String message) {
            if (stopped) {
                throw new CancellationException();
            }
        }

        @Override
        public void close() {}
    }
}
