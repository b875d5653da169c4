package dev.pergola.storage.backup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.graph.CommitOutcome;
import dev.pergola.storage.graph.GraphStore;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.graph.Transaction;
import dev.pergola.storage.keyspace.Engine;
import dev.pergola.storage.keyspace.lsm.Stores;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.page.PageCache;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** An open database whose graphs are opened when they are first asked for. */
final class LiveDatabase implements AutoCloseable {
    final DatabaseFolder folder;
    private final Map<String, GraphStore> stores = new ConcurrentHashMap<>();

    LiveDatabase(Path path, Engine engineIfNew) {
        folder = DatabaseFolder.open(path, engineIfNew);
    }

    GraphStore store(String graph) {
        return stores.computeIfAbsent(
                graph,
                name -> GraphStore.open(folder.generation(name).open(), new PageCache(1 << 20), PageGeometry.TINY));
    }

    /** One commit: two vertices that hold the text, and an edge between them. */
    void addPair(String graph, String text) {
        try (Transaction transaction = store(graph).begin()) {
            if (transaction.reader().schema().properties().size() == 0) {
                transaction.declareNames(transaction
                        .reader()
                        .schema()
                        .withLabels(ElementKind.VERTEX, List.of("V"))
                        .withLabels(ElementKind.EDGE, List.of("E"))
                        .withProperties(List.of("text")));
            }
            PropertyMap properties = PropertyMap.EMPTY.with(0, text);
            long source = transaction.createVertex(IntList.of(0), properties);
            transaction.createEdge(0, source, transaction.createVertex(IntList.of(0), properties), PropertyMap.EMPTY);
            assertThat(store(graph).commit(List.of(transaction.propose())).get(0))
                    .isInstanceOf(CommitOutcome.Committed.class);
        }
    }

    DatabaseImage capture() {
        return DatabaseImage.capture(folder, graph -> store(graph).acquire());
    }

    BackupSummary backUp(Path target) {
        try (DatabaseImage image = capture()) {
            return Backup.write(image, target, BackupProgress.NONE, () -> false);
        }
    }

    /** Every key of each graph, and of the journal under the empty name. */
    Map<String, Map<String, String>> contents() {
        Map<String, Map<String, String>> contents = new TreeMap<>(Map.of("", Stores.contents(folder.journal())));
        for (String graph : folder.graphs()) {
            try (Snapshot snapshot = store(graph).acquire()) {
                contents.put(graph, Stores.contents(snapshot.view()));
            }
        }
        return contents;
    }

    @Override
    public void close() {
        stores.values().forEach(GraphStore::close);
        folder.close();
    }
}
