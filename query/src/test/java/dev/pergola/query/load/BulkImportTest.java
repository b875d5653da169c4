package dev.pergola.query.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.CommitOutcome;
import dev.pergola.storage.graph.GraphStore;
import dev.pergola.storage.graph.IndexBuild;
import dev.pergola.storage.graph.IndexRequest;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.graph.Transaction;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.ValueKind;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the bulk loader writes, at sizes that cross pages, runs and batches. */
class BulkImportTest extends ImportFixture {

    @ParameterizedTest(name = "seed {0}, ID prefix ''{1}'', {2} bytes of memory, tiny pages {3}")
    @CsvSource({"1, '', 2000, true", "2, v, 30000, true", "3, '', 100000000, false", "4, ü, 30000, false"})
    void storesARandomGraph(long seed, String idPrefix, long memory, boolean tiny) {
        RandomGraph expected = new RandomGraph(new Random(seed), idPrefix, 300, 3000);
        PageGeometry geometry = tiny ? PageGeometry.TINY : PageGeometry.DEFAULT;
        try (ImportedGraph graph = imports.load(
                expected.request().memoryBytes(memory), geometry, null, ImportProgress.NONE, () -> false)) {
            assertThat(graph.vertexLines()).isEqualTo(expected.vertices);
            for (Direction direction : Direction.values()) {
                assertThat(graph.edgeLines(direction, "id").stream().sorted().toList())
                        .isEqualTo(expected.edges.stream().sorted().toList());
            }
            assertThat(graph.edges(Direction.OUT)).extracting(EdgeRecord::id).isSorted();
            assertThat(graph.count(ElementKind.EDGE, "R"))
                    .isEqualTo(expected.edges.stream()
                            .filter(edge -> edge.contains(" R "))
                            .count());
            int id = graph.schema.properties().find("id", true);
            for (VertexRecord vertex : graph.vertices()) {
                for (IndexDefinition index : graph.schema.indexes()) {
                    assertThat(graph.seek(index.name(), vertex.properties().get(id)))
                            .isEqualTo(vertex.hasLabel(index.label()) ? List.of(vertex.id()) : List.of());
                }
            }
            assertThat(graph.schema.indexes()).extracting(IndexDefinition::name).containsOnly("a_id", "b_id");
            assertThat(graph.schema.kindsHeld(
                            ElementKind.EDGE, graph.schema.properties().find("w", true)))
                    .isEqualTo(ValueKind.INTEGER.bit());
            assertThat(graph.schema
                            .labelProperties(ElementKind.EDGE)
                            .propertiesOf(0)
                            .toIntArray())
                    .containsExactly(graph.schema.properties().find("w", true));
            assertThat(graph.schema
                            .labelProperties(ElementKind.VERTEX)
                            .propertiesOf(0)
                            .toIntArray())
                    .contains(id)
                    .doesNotContain(graph.schema.properties().find("w", true));
        }
    }

    @Test
    void takesCommitsAfterwardsAndKeepsIdsUnique() {
        try (ImportedGraph graph = imports.load(imports.request("id\n1\n2\n"))) {
            Consumer<Transaction> insert = tx -> tx.createVertex(IntList.of(0), PropertyMap.EMPTY.with(0, 3L));
            assertThat(commit(graph.store, insert)).isInstanceOf(CommitOutcome.Committed.class);
            assertThatThrownBy(() -> commit(graph.store, tx -> {
                        tx.createVertex(IntList.of(0), PropertyMap.EMPTY.with(0, 2L));
                        tx.reader();
                    }))
                    .isInstanceOfSatisfying(
                            CodedException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.UNIQUE_VIOLATION));
            try (Snapshot after = graph.store.acquire()) {
                assertThat(after.reader().vertexProperty(3, 0)).isEqualTo(3L);
                assertThat(after.reader().vertexProperty(2, 0)).isEqualTo(2L);
            }
        }
    }

    @Test
    void carriesOverNamesIndexesIdsAndTheSequenceOfAnEmptiedGraph() {
        try (GraphStore emptied = emptiedGraph();
                Snapshot before = emptied.acquire();
                ImportedGraph graph = load(before, "from,to,code\n1,2,x\n2,1,y\n")) {
            assertThat(graph.vertexLines()).containsExactly("Person {id=1, name=Ann}", "Person {id=2, name=Ann}");
            assertThat(graph.vertices()).extracting(VertexRecord::id).containsExactly(2L, 3L);
            assertThat(graph.reader.sequence()).isEqualTo(before.sequence() + 1);
            assertThat(graph.seek("by_name", "Ann")).containsExactly(2L, 3L);
            assertThat(graph.seek("by_code", "y")).containsExactly(2L);
            assertThat(graph.seek("person_id", 2L)).containsExactly(3L);
            try (Transaction transaction = graph.store.begin()) {
                assertThat(transaction.findRequest("emptying")).isNotNull();
            }
        }
    }

    @Test
    void namesBothLinesThatBreakAnIndexOfTheEmptiedGraph() {
        try (GraphStore emptied = emptiedGraph();
                Snapshot before = emptied.acquire()) {
            assertThatThrownBy(() -> load(before, "from,to,code\n2,1,x\n1,1,y\n1,2,x\n"))
                    .satisfies(e -> assertThat(imports.local(e.getMessage()))
                            .isEqualTo("e.csv line 4: this KNOWS has the same code as the one at e.csv line 2, which"
                                    + " the unique index by_code forbids. Nothing was imported."));
        }
    }

    @Test
    void reportsProgressThatRisesToOne() {
        List<Double> fractions = new ArrayList<>();
        ImportRequest.Builder request = new RandomGraph(new Random(5), "", 100, 40_000).request();
        imports.load(request, PageGeometry.DEFAULT, null, (stage, fraction) -> fractions.add(fraction), () -> false)
                .close();
        assertThat(fractions).isSorted().hasSizeGreaterThan(5).endsWith(1.0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Reading vertices", "Reading edges", "Writing the graph"})
    void stopsWhenCancelledOrInterrupted(String stage) {
        ImportRequest.Builder request = new RandomGraph(new Random(6), "", 100, 40_000).request();
        AtomicBoolean cancelled = new AtomicBoolean();
        Thread caller = Thread.currentThread();
        for (Runnable stop : List.<Runnable>of(caller::interrupt, () -> cancelled.set(true))) {
            AtomicBoolean stopped = new AtomicBoolean();
            ImportProgress progress = (reached, fraction) -> {
                if (reached.equals(stage) && !stopped.getAndSet(true)) {
                    stop.run();
                }
            };
            assertThatThrownBy(() -> imports.load(request, PageGeometry.DEFAULT, null, progress, cancelled::get))
                    .isInstanceOfSatisfying(
                            CodedException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CANCELLED));
            assertThat(Thread.interrupted()).isEqualTo(!cancelled.get());
        }
    }

    private static ImportedGraph load(Snapshot before, String edges) {
        ImportRequest.Builder request = ImportRequest.builder()
                .vertices(imports.vertices("person=v.csv", "id,NAME\n1,Ann\n2,Ann\n"))
                .edges(imports.edges("KNOWS=e.csv", edges));
        return imports.load(request, PageGeometry.TINY, before, ImportProgress.NONE, () -> false);
    }

    private static GraphStore emptiedGraph() {
        GraphStore store =
                GraphStore.open(imports.database().newGeneration().create(), new PageCache(1 << 20), PageGeometry.TINY);
        createIndex(store, "by_name", ElementKind.VERTEX, "Person", "name", false);
        createIndex(store, "by_code", ElementKind.EDGE, "KNOWS", "code", true);
        commit(store, tx -> {
            Schema schema = tx.reader().schema();
            tx.createVertex(IntList.of(schema.labels(ElementKind.VERTEX).find("Person", true)), PropertyMap.EMPTY);
        });
        commit(store, tx -> {
            tx.deleteVertex(1);
            tx.markRequest("emptying", new Blob(new byte[] {1}), 1L);
        });
        return store;
    }

    private static void createIndex(
            GraphStore store, String name, ElementKind kind, String label, String property, boolean unique) {
        IndexBuild build = store.createIndex(
                new IndexRequest(
                        name,
                        kind,
                        new IndexRequest.Name(label, true),
                        List.of(new IndexRequest.Name(property, true)),
                        unique),
                Path.of(System.getProperty("java.io.tmpdir")));
        boolean done = false;
        while (!done) {
            done = build.step();
        }
    }

    private static CommitOutcome commit(GraphStore store, Consumer<Transaction> change) {
        try (Transaction transaction = store.begin()) {
            change.accept(transaction);
            return store.commit(List.of(transaction.propose())).get(0);
        }
    }

    /** Files, and the lines that they should read back as. It has a hub, self-loops and parallel edges. */
    private static final class RandomGraph {
        final List<String> vertices = new ArrayList<>();
        final List<String> edges = new ArrayList<>();

        private final StringBuilder vertexText = new StringBuilder("id,label,name\n");
        private final StringBuilder edgeText = new StringBuilder("source,target,type,w\n");

        RandomGraph(Random random, String idPrefix, int vertexCount, int edgeCount) {
            for (int i = 0; i < vertexCount; i++) {
                String id = idPrefix + (i * 7919 % vertexCount);
                String labels = List.of("A", "B", "A;B", "B;C").get(random.nextInt(4));
                String name = random.nextBoolean() ? "" : "n" + random.nextInt(20);
                vertexText.append(id + "," + labels + "," + name + "\n");
                vertices.add(labels.replace(';', ':') + " {id=" + id + (name.isEmpty() ? "" : ", name=" + name) + "}");
            }
            for (int i = 0; i < edgeCount; i++) {
                String source = idPrefix + (random.nextInt(5) == 0 ? 0 : random.nextInt(vertexCount / 2));
                String target = random.nextInt(20) == 0 ? source : idPrefix + random.nextInt(vertexCount);
                String label = random.nextInt(3) == 0 ? "S" : "R";
                String weight = random.nextInt(4) == 0 ? "" : Integer.toString(random.nextInt(9) - 4);
                edgeText.append(source + "," + target + "," + label + "," + weight + "\n");
                edges.add(source + " " + label + " " + target + (weight.isEmpty() ? " {}" : " {w=" + weight + "}"));
            }
        }

        ImportRequest.Builder request() {
            return ImportRequest.builder()
                    .vertices(imports.vertices("v.csv", vertexText.toString()))
                    .edges(imports.edges("e.csv", edgeText.toString()));
        }
    }
}
