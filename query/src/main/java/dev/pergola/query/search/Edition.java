package dev.pergola.query.search;

import dev.pergola.storage.search.SearchLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.LeafReaderContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** An index exactly as one entry of its log left it. Thread-safe, and counted: each retain is matched by one close. */
final class Edition implements AutoCloseable {
    final DirectoryReader reader;
    final SearchLog.Entry entry;

    /** One for each of the reader's leaves. */
    final List<Segment> segments = new ArrayList<>();

    /** The last view that was made of it. The next search most often has the same snapshot. */
    volatile @Nullable View lastView;

    private final IdentityHashMap<Object, Segment> byCore = new IdentityHashMap<>();

    /** Takes the reader over. It shares the segments that an earlier edition has too. */
    Edition(DirectoryReader reader, SearchLog.Entry entry, @Nullable Edition earlier) throws IOException {
        this.reader = reader;
        this.entry = entry;
        for (LeafReaderContext leaf : reader.leaves()) {
            Object core = leaf.reader().getCoreCacheHelper().getKey();
            Segment known = earlier == null ? null : earlier.byCore.get(core);
            Segment segment = known != null ? known : new Segment(leaf.reader());
            byCore.put(core, segment);
            segments.add(segment);
        }
    }

    /** Reads every byte of the reader's files, and throws if one differs from its checksum. */
    static void verify(DirectoryReader reader) throws IOException {
        for (LeafReaderContext leaf : reader.leaves()) {
            leaf.reader().checkIntegrity();
        }
    }

    boolean isDamaged() {
        try {
            verify(reader);
            return false;
        } catch (IOException | RuntimeException | InternalError damage) {
            return true;
        }
    }

    boolean tryRetain() {
        return reader.tryIncRef();
    }

    @Override
    public void close() {
        try {
            reader.decRef();
        } catch (IOException e) {
            LoggerFactory.getLogger(Edition.class).warn("Could not release the files of a search index.", e);
        }
    }
}
