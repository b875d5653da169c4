package dev.pergola.query.search;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.graph.GraphStore;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.search.SearchLog;
import dev.pergola.storage.search.SearchPoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Gives a graph's search indexes their files. Lucene is not loaded until one of them needs it. */
public final class SearchIndexes {
    private SearchIndexes() {}

    /** For a store that has just been opened. It also deletes what a kill has left of dropped indexes. */
    public static void keep(GraphStore store, Path folder) {
        try (Snapshot newest = store.acquire()) {
            for (String name : Files.isDirectory(folder) ? DurableFiles.names(folder) : List.<String>of()) {
                if (ready(newest.reader()).stream().noneMatch(index -> name.equals(Integer.toString(index.id())))) {
                    DurableFiles.deleteTree(folder.resolve(name));
                }
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(SearchIndexes.class).warn("Could not tidy {}.", folder, e);
        }
        store.followSearchIndexes(log -> IndexKeeper.start(store, log, folder));
    }

    /** By ID. */
    public static List<IndexDefinition> ready(GraphReader graph) {
        return graph.schema().searchIndexes().stream()
                .filter(index -> index.state() == IndexDefinition.State.READY)
                .toList();
    }

    /** The number of vertices in the index's files, and of changes that they lack. Both NULL until they are open. */
    public static List<@Nullable Long> progressOf(IndexDefinition index, GraphReader graph) {
        SearchPoint point = SearchPoint.of(graph, index);
        SearchLog.Entry logged = point.logged();
        IndexKeeper keeper = IndexKeeper.at(point);
        try (Edition edition = keeper == null ? null : keeper.acquire()) {
            return edition == null || logged == null
                    ? Collections.nCopies(2, null)
                    : List.of(
                            (long) edition.reader.numDocs(),
                            Math.max(0, logged.changesSince(edition.entry))
                                    + point.uncommitted().size());
        }
    }
}
