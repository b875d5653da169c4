package dev.pergola.storage.graph;

import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.keyspace.lsm.Stores;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.page.PageCache;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.util.List;

/** Stores on real keyspaces, with the labels L0 to L2 for vertices and edges, and the properties p0 to p3. */
final class Graphs {
    private static final List<String> LABELS = List.of("L0", "L1", "L2");

    private Graphs() {}

    /** An empty graph that has the names. */
    static GraphStore create(Path folder, PageCache cache, PageGeometry geometry) {
        GraphStore store = GraphStore.open(Stores.create(folder), cache, geometry);
        long vertex;
        try (Transaction transaction = store.begin()) {
            transaction.declareNames(transaction
                    .reader()
                    .schema()
                    .withLabels(ElementKind.VERTEX, LABELS)
                    .withLabels(ElementKind.EDGE, LABELS)
                    .withProperties(List.of("p0", "p1", "p2", "p3")));
            vertex = transaction.createVertex(IntList.of(), PropertyMap.EMPTY);
            commit(store, transaction);
        }
        try (Transaction transaction = store.begin()) {
            transaction.deleteVertex(vertex);
            commit(store, transaction);
        }
        return store;
    }

    static GraphStore reopen(Path folder, PageCache cache) {
        return GraphStore.open(keyspace(folder), cache, PageGeometry.DEFAULT);
    }

    static Keyspace keyspace(Path folder) {
        return Stores.open(folder);
    }

    /** For an index that is sorted in memory. */
    static IndexBuild declare(GraphStore store, IndexRequest request) {
        return store.createIndex(request, Path.of(System.getProperty("java.io.tmpdir")));
    }

    static void build(GraphStore store, IndexRequest request) {
        IndexBuild build = declare(store, request);
        while (!build.step()) {
            // Nothing is committed meanwhile.
        }
    }

    /** Throws the error of a rejection. */
    static void commit(GraphStore store, Transaction transaction) {
        Proposal proposal = transaction.propose();
        if (proposal != null && store.commit(List.of(proposal)).get(0) instanceof CommitOutcome.Rejected rejected) {
            throw rejected.error();
        }
    }

    static IndexRequest index(String name, ElementKind kind, int label, int property, boolean unique) {
        return new IndexRequest(
                name,
                kind,
                new IndexRequest.Name("L" + label, false),
                List.of(new IndexRequest.Name("p" + property, false)),
                unique);
    }
}
