package dev.pergola.query.search;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.search.SearchLog;
import it.unimi.dsi.fastutil.longs.LongIterator;
import it.unimi.dsi.fastutil.longs.LongRBTreeSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.lucene.document.Document;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The folder of one index while it is open for writing. Serves one thread. After a failure it can only be closed. */
final class IndexFiles implements Closeable {
    /** Raise it when terms or fields change: files of another layout are built anew. */
    private static final int LAYOUT = 4;

    private static final String CONTENT = "content";
    private static final String SEQUENCE = "sequence";

    /** On a new JDK, Lucene remarks on standard error which of its features it uses. */
    private static final Logger REMARKS = Logger.getLogger("org.apache.lucene");

    static {
        if (REMARKS.getLevel() == null) {
            REMARKS.setLevel(Level.SEVERE);
        }
    }

    private final SearchLog log;
    private final Directory directory;
    private final WriterSettings settings;
    private final IndexWriter writer;

    /** What the writer holds. Null before the first build, and in the middle of a change. */
    private SearchLog.@Nullable Entry held;

    private SearchLog.@Nullable Entry committed;

    private IndexFiles(
            Directory directory, SearchLog log, SearchLog.@Nullable Entry committed, BooleanSupplier stopping)
            throws IOException {
        this.log = log;
        this.directory = directory;
        this.settings = new WriterSettings(log.index(), stopping);
        this.writer = new IndexWriter(directory, settings.config());
        this.held = committed;
        this.committed = committed;
        if (committed != null) {
            log.release(committed);
        }
    }

    /** Opens the folder, and empties it unless its files are sound, trusted, and can be brought up to date. */
    static IndexFiles open(Path folder, SearchLog log, boolean trusted, BooleanSupplier stopping) throws IOException {
        SearchLog.Entry committed = trusted && Files.isDirectory(folder) ? verify(folder, log) : null;
        if (committed == null) {
            DurableFiles.deleteTree(folder);
        }
        // The database's own lock keeps other processes out.
        return new IndexFiles(FSDirectory.open(folder, NoLockFactory.INSTANCE), log, committed, stopping);
    }

    /** Reads every byte, since Lucene checks little else as it searches. */
    private static SearchLog.@Nullable Entry verify(Path folder, SearchLog log) {
        try (Directory directory = FSDirectory.open(folder, NoLockFactory.INSTANCE)) {
            if (!DirectoryReader.indexExists(directory)) {
                return null;
            }
            try (DirectoryReader reader = DirectoryReader.open(directory)) {
                Edition.verify(reader);
                Map<String, String> notes = reader.getIndexCommit().getUserData();
                return contentOf(log.index()).equals(notes.get(CONTENT))
                        ? log.find(Long.parseLong(notes.get(SEQUENCE)))
                        : null;
            }
        } catch (IOException | RuntimeException damage) {
            LoggerFactory.getLogger(IndexFiles.class)
                    .warn(
                            "The search index {} is damaged, and is built anew: {}",
                            log.index().name(),
                            damage.toString());
            return null;
        }
    }

    /** Makes the files hold what the graph does, which stands at this entry. */
    void advance(GraphReader graph, SearchLog.Entry entry) throws IOException {
        SearchLog.Entry from = held;
        held = null;
        Documents documents = new Documents(log.index(), graph);
        LongIterator vertices = documents.candidates();
        if (from != null) {
            LongSet changed = new LongRBTreeSet();
            entry.forEachDifference(from, changed::add);
            vertices = changed.iterator();
        }
        while (vertices.hasNext()) {
            settings.stopIfAsked();
            long vertex = vertices.nextLong();
            Document document = documents.of(vertex);
            if (document != null) {
                writer.updateDocument(from == null ? null : Documents.keyOf(vertex), document);
            } else if (from != null) {
                writer.deleteDocuments(Documents.keyOf(vertex));
            }
        }
        held = entry;
    }

    /** A new edition, or null if it would be the same as the earlier one, which is of these files. */
    @Nullable
    Edition edition(@Nullable Edition earlier) throws IOException {
        SearchLog.Entry entry = Objects.requireNonNull(held);
        if (earlier != null && earlier.entry.equals(entry) && earlier.reader.isCurrent()) {
            return null;
        }
        DirectoryReader reader = DirectoryReader.open(writer);
        try {
            return new Edition(reader, entry, earlier);
        } catch (IOException | RuntimeException | Error failure) {
            reader.close();
            throw failure;
        }
    }

    boolean wasEverCommitted() {
        return committed != null;
    }

    /** Whether a commit, now or after the merges that are running, has something to store. */
    boolean isUnsettled() {
        return !Objects.equals(held, committed) || writer.hasUncommittedChanges() || settings.isMerging();
    }

    /** Makes what the writer holds durable, unless it is in the middle of a change. */
    void commit() throws IOException {
        SearchLog.Entry entry = held;
        if (entry != null && (!entry.equals(committed) || writer.hasUncommittedChanges())) {
            writer.setLiveCommitData(Map.of(CONTENT, contentOf(log.index()), SEQUENCE, Long.toString(entry.sequence()))
                    .entrySet());
            writer.commit();
            committed = entry;
            log.release(entry);
        }
    }

    /** Gives up what has not been committed. Editions stay readable. */
    @Override
    public void close() throws IOException {
        settings.stop();
        try (directory) {
            writer.rollback();
        }
    }

    private static String contentOf(IndexDefinition index) {
        return LAYOUT + " " + index.name() + " " + index.label() + " " + index.properties() + " "
                + Objects.requireNonNull(index.search()).toMap();
    }
}
