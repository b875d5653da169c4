package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.PergolaException;
import dev.pergola.Result;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import dev.pergola.query.load.ImportSummary.Outcome;
import dev.pergola.query.load.VertexFile;
import dev.pergola.storage.graph.Snapshot;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Imports into a graph that has data. */
@Timeout(120)
class BatchedImportTest extends FreshDatabase {
    private static final String PEOPLE = "MATCH (p:Person) RETURN p.id, p.name, p.age ORDER BY p.name";
    private static final String EDGES = "MATCH (a)-[]->(b) RETURN a.id, b.id ORDER BY a.id, b.id";

    @Test
    void updatesVerticesByIdAndLinksThemWithNewOnes() {
        load(people("id,name,age\n1,Ann,30\n2,Bob,40\n"));

        ImportSummary summary = load(request()
                .vertices(VertexFile.of(file("more.csv", "id,name,age\n2,Bo,\n3,Cy,5\n"), "Person", "Admin"))
                .edges(knows("from,to\n1,3\n3,2\n3,2\n")));

        assertThat(List.of(summary.vertices(), summary.storedVertices(), summary.edges()))
                .containsExactly(2L, 1L, 3L);
        assertThat(rows(PEOPLE)).isEqualTo("[1, Ann, 30][2, Bo, 40][3, Cy, 5]");
        assertThat(rows(EDGES)).isEqualTo("[1, 3][3, 2][3, 2]");
        assertThat(fixture.count("Admin")).isEqualTo(2);
        assertThat(db.jobs().list()).isEmpty();
        fixture.assertSound();
    }

    @Test
    void idsTakeTheStoredTypeAndGetTheirIndex() {
        db.execute("INSERT (:Person {id: '1', name: 'Ann'}), (:Town {id: 10})");

        load(people("id,name\n1,Anne\n2,Bob\n"));
        ImportSummary towns = load(request().vertices(VertexFile.of(file("t.csv", "id\n10\n11\nx\n"), "Town")));

        assertThat(db.execute("MATCH (n) RETURN n.id").rows().stream().map(row -> row.get(0)))
                .containsExactlyInAnyOrder("1", "2", 10L, 11L, "x");
        assertThat(towns.warnings()).anyMatch(warning -> warning.contains("t.csv line 4: the stored IDs"));
        assertFails("unique_violation", () -> db.execute("INSERT (:Person {id: '2'})"));
    }

    @Test
    void anEdgeFileAloneFindsStoredVerticesAndCreatesNoneUnlessAsked() {
        load(people("code:ID,name\na,Ann\nb,Bob\n"));

        assertThat(refusal(request().edges(knows("from,to\na,b\na,z\n")))).contains("line 3: target 'z'");
        assertThat(rows(EDGES)).isEmpty();

        load(request().edges(knows("from,to\na,b\n")));
        load(request().edges(knows("from,to\nb,z\n")).createVertices(true));
        assertThat(rows("MATCH (:Person {code: 'a'})-[]->()-[]->(c) RETURN c.id"))
                .isEqualTo("[z]");
    }

    @Test
    void anIdThatSeveralStoredVerticesHaveNeedsTheEndLabels() {
        db.execute("INSERT (:Customer {id: 1}), (:Product {id: 1}), (:Twin {id: 2}), (:Twin {id: 2})");
        Path bought = file("bought.csv", "from,to\n1,1\n");

        assertThat(refusal(request().edges(EdgeFile.of(bought)))).contains("more than one", "BOUGHT:Customer:Product");
        assertThat(refusal(request().vertices(VertexFile.of(file("t.csv", "id\n3\n"), "Twin"))))
                .contains("more than one Twin with id = 2");

        load(request().edges(new EdgeFile(bought, "BOUGHT", "Customer", "Product")));
        assertThat(rows("MATCH (:Customer)-[:BOUGHT]->(:Product) RETURN count(*)"))
                .isEqualTo("[1]");
    }

    @Test
    void checksUniqueIndexesBeforeAnythingChangesAndRejectsTheirRowsIfAsked() {
        db.execute("CREATE UNIQUE INDEX names ON VERTEX Person (name); CREATE UNIQUE INDEX refs ON EDGE KNOWS (ref);"
                + "INSERT (:Person {id: 1, name: 'Ann'})-[:KNOWS {ref: 1}]->(:Person {id: 2, name: 'Bob'})");
        ImportRequest.Builder request =
                people("id,name\n1,Ann\n3,Bob\n4,Cy\n5,Cy\n").edges(knows("from,to,ref\n1,4,1\n1,4,2\n1,4,2\n1,5,3\n"));

        assertThat(refusal(request))
                .contains("people.csv line 3: Person with name = 'Bob' already exists", "people.csv line 5")
                .contains("knows.csv line 2", "knows.csv line 4", "knows.csv line 5: target 5");
        assertThat(rows(EDGES)).isEqualTo("[1, 2]");

        load(request.rejects(folder.resolve("rejects.csv")));
        assertThat(rows(PEOPLE)).isEqualTo("[1, Ann, null][2, Bob, null][4, Cy, null]");
        assertThat(rows(EDGES)).isEqualTo("[1, 2][1, 4]");
        fixture.assertSound();
    }

    @Test
    void aZoneGivenWithTheRequestSettlesItsAbbreviation() {
        load(people("id,at\n1,2024-01-31 20:00 IST\n").zone("IST", "+05:30"));
        assertThat(rows("MATCH (p) RETURN p.at")).isEqualTo("[2024-01-31T14:30:00Z]");
    }

    @Test
    void aDryRunCountsAndChangesNothing() {
        ImportRequest.Builder request = people("id,name\n1,Ann\n2,Bob\n").dryRun(true);
        assertThat(load(request).vertices()).isEqualTo(2);
        assertThat(db.graphs()).isEmpty();

        db.execute("INSERT (:Person {id: 1})");
        assertThat(load(request)).matches(run -> run.outcome() == Outcome.CHECKED && run.storedVertices() == 1);
        assertThat(rows(PEOPLE) + rows("SHOW INDEXES")).isEqualTo("[1, null, null]");
    }

    @Test
    void repeatingEitherKindOfImportChangesNothingUnlessAsked() {
        ImportRequest.Builder first = people("id\n1\n2\n").edges(knows("from,to\n1,2\n"));
        ImportRequest.Builder second = request().edges(EdgeFile.of(file("back.csv", "from,to\n2,1\n")));
        load(first);
        load(second);
        close();
        open();

        assertThat(List.of(load(first), load(second))).allMatch(run -> run.outcome() == Outcome.REPEATED);
        assertThat(rows(EDGES)).isEqualTo("[1, 2][2, 1]");

        load(first.again(true));
        assertThat(rows(EDGES)).isEqualTo("[1, 2][1, 2][2, 1]");

        db.execute("MATCH (n) DETACH DELETE n");
        assertThat(load(first.again(false)).outcome()).isEqualTo(Outcome.IMPORTED);
    }

    @Test
    void anotherOrderOfTheFilesOrANewBystanderIsStillARepeat() throws IOException {
        Path there = file("there.csv", "from,to\n1,2\n");
        Path back = file("back.csv", "from,to\n2,1\n");
        load(request().graph(there).graph(back));
        assertThat(load(request().graph(back).graph(there).createVertices(true)).outcome())
                .isEqualTo(Outcome.REPEATED);

        Path inner = Files.createDirectory(folder.resolve("inner"));
        Files.copy(folder.resolve(there), inner.resolve(there));
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(inner.resolve("back.csv.gz")))) {
            Files.copy(folder.resolve(back), out);
        }
        Files.writeString(inner.resolve("import.log"), "killed");
        assertThat(load(request().graph(inner)).outcome()).isEqualTo(Outcome.REPEATED);
        assertThat(rows(EDGES)).isEqualTo("[1, 2][2, 1]");
    }

    @Test
    void aFileThatIsNamedTwiceIsReadOnceUnlessItsLabelsDiffer() {
        EdgeFile knows = knows("from,to\n1,2\n");
        ImportSummary summary = load(request()
                .edges(knows)
                .edges(knows)
                .edges(EdgeFile.of(knows.path(), "LIKES"))
                .graph(knows.path()));
        assertThat(summary.edgesByLabel()).isEqualTo(Map.of("KNOWS", 1L, "LIKES", 1L));
        assertThat(summary.warnings()).isNotEmpty().allMatch(warning -> warning.contains("read only once"));
    }

    @Test
    void warnsOfATypeOrALabelThatTheGraphHasOtherwise() {
        load(people("id,zip,size\n1,01067,1\n"));
        assertThat(load(request().graph(file("more.csv", "id,:LABEL,zip,size\n2,person,10115,1.5\n")))
                        .warnings())
                .hasSize(2)
                .anyMatch(warning -> warning.contains("--type zip="))
                .anyMatch(warning -> warning.contains("'person' is spelled almost as 'Person'"));
    }

    @Test
    void writesBetweenTheCheckAndTheBatchesCostOnlyTheElementsTheyCollideWith() {
        load(people("id,name\n1,Ann\n2,Bob\n"));
        ImportRequest request = people("id,name,age\n3,Cy,3\n4,Di,4\n")
                .edges(knows("from,to\n1,3\n2,3\n1,4\n"))
                .build();
        AtomicBoolean once = new AtomicBoolean();

        PergolaException partly = assertFails(
                "import_error",
                () -> db.importFiles(null, request, (stage, part) -> {
                    if (stage.startsWith("Preparing") && !once.getAndSet(true)) {
                        db.execute(
                                "MATCH (b {id: 2}) DELETE b; INSERT (:Other {novel: 1})-[:NEW]->(:Person {id: 4, name: 'Zoe'})");
                    }
                }));

        assertThat(partly.getMessage()).contains("so 3 of its elements", "Person with id = 4 already exists");
        assertThat(rows(PEOPLE)).isEqualTo("[1, Ann, null][3, Cy, 3][4, Zoe, null]");
        assertThat(rows("MATCH (a)-[:KNOWS]->(b) RETURN a.id, b.id")).isEqualTo("[1, 3]");
        fixture.assertSound();
    }

    @Test
    void smallChangesToLargeVerticesGoInSeveralCommits() {
        db.execute(
                "FOR i IN $ids INSERT (:Person {id: i, name: $name})",
                Map.of("ids", Fixture.numbers(12), "name", "x".repeat(1 << 20)));
        long before = sequence();

        load(people(
                Fixture.numbers(12).stream().map(id -> id + ",1\n").collect(Collectors.joining("", "id,age\n", ""))));

        assertThat(rows("MATCH (p:Person) RETURN sum(p.age), sum(size(p.name))"))
                .isEqualTo("[12, " + (12 << 20) + "]");
        assertThat(sequence() - before).as("the start, and several commits").isGreaterThan(2);
    }

    @Test
    void edgesBetweenDistantVerticesKeepTheirEnds() {
        String ids = Fixture.numbers(70_000).stream().map(id -> id + "\n").collect(Collectors.joining());
        load(people("id\n" + ids));
        load(request().edges(knows("from,to\n69999,0\n0,69999\n40000,40000\n1,2\n")));
        assertThat(rows(EDGES)).isEqualTo("[0, 69999][1, 2][40000, 40000][69999, 0]");
    }

    private long sequence() {
        return ChosenGraphs.use(fixture.inside(), "main", graph -> {
            try (Snapshot snapshot = graph.store().acquire()) {
                return snapshot.sequence();
            }
        });
    }

    private ImportSummary load(ImportRequest.Builder request) {
        return db.importFiles(request.build());
    }

    private String refusal(ImportRequest.Builder request) {
        return assertFails("import_error", () -> load(request)).getMessage();
    }

    private ImportRequest.Builder request() {
        return ImportRequest.builder().baseFolder(folder);
    }

    private ImportRequest.Builder people(String text) {
        return request().vertices(VertexFile.of(file("people.csv", text), "Person"));
    }

    private EdgeFile knows(String text) {
        return EdgeFile.of(file("knows.csv", text), "KNOWS");
    }

    private Path file(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text).getFileName();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String rows(String query) {
        Result result = db.execute(query);
        return result.rows().stream()
                .map(row -> IntStream.range(0, result.columns().size())
                        .mapToObj(row::get)
                        .toList()
                        .toString())
                .collect(Collectors.joining());
    }
}
