package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary.Outcome;
import dev.pergola.query.load.InputFormat;
import dev.pergola.query.load.VertexFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A repeat is known by the tables that are imported, and not by how they were named or found. */
class RepeatedImportTest extends FreshDatabase {
    private Path data;

    @BeforeEach
    void importFolder() throws IOException {
        data = Files.createDirectory(folder.resolve("data"));
        Files.writeString(data.resolve("Person.csv"), "id\n1\n2\n");
        Files.writeString(data.resolve("knows.csv"), "from,to\n1,2\n");
        load(wholeFolder());
    }

    @Test
    void filesThatAreLeftOutDoNotCount() throws IOException {
        Files.writeString(data.resolve("notes.txt"), "Imported on Monday");
        Files.writeString(data.resolve("package.json"), "{\"version\": 1}");
        assertThat(load(wholeFolder())).isEqualTo(Outcome.REPEATED);
    }

    @Test
    void norDoOptionsThatSayWhatWasFoundAnyway() throws IOException {
        Path people = data.resolve("Person.csv");
        Path knows = data.resolve("knows.csv");
        assertThat(load(ImportRequest.builder().vertices(VertexFile.of(people)).edges(EdgeFile.of(knows))))
                .isEqualTo(Outcome.REPEATED);
        assertThat(load(ImportRequest.builder()
                        .vertices(VertexFile.of(Files.move(people, data.resolve("a")), "Person"))
                        .edges(new EdgeFile(Files.move(knows, data.resolve("b")), "KNOWS", "Person", "Person"))
                        .format(InputFormat.CSV)
                        .delimiter(',')))
                .isEqualTo(Outcome.REPEATED);
    }

    @Test
    void edgesThatCameWithOtherFilesAreNotDoubledUnlessAsked() throws IOException {
        Path likes = Files.copy(data.resolve("knows.csv"), data.resolve("likes.csv"));
        assertThat(assertFails("import_error", () -> load(wholeFolder())).getMessage())
                .contains("knows.csv: an earlier import", "--again")
                .doesNotContain("likes.csv");
        assertThat(load(ImportRequest.builder().graph(likes))).isEqualTo(Outcome.IMPORTED);
        assertThat(assertFails("import_error", () -> load(wholeFolder().dryRun(true)))
                        .getMessage())
                .contains("knows.csv", "likes.csv");
        assertThat(edges()).isEqualTo(2);
        load(wholeFolder().again(true));
        assertThat(edges()).isEqualTo(4);
        fixture.assertSound();
    }

    @Test
    void edgesAreKnownWithOrWithoutTheirVertexFiles() throws IOException {
        EdgeFile knows = new EdgeFile(data.resolve("knows.csv"), "knows", "Person", "Person");
        assertFails("import_error", () -> load(ImportRequest.builder().edges(knows)));

        Path ids = data.resolve("Person.csv");
        for (String label : new String[] {"Town", "Port"}) {
            EdgeFile near = new EdgeFile(knows.path(), "near", label, label);
            assertThat(load(ImportRequest.builder()
                            .vertices(VertexFile.of(ids, label))
                            .edges(near)))
                    .isEqualTo(Outcome.IMPORTED);
            assertFails("import_error", () -> load(ImportRequest.builder().edges(near)));
        }
        assertThat(edges()).isEqualTo(3);
    }

    @Test
    void swappedEndLabelsMakeAnotherImport() throws IOException {
        Path shop = Files.createDirectory(folder.resolve("shop"));
        Files.copy(data.resolve("Person.csv"), shop.resolve("Customer.csv"));
        Files.copy(data.resolve("Person.csv"), shop.resolve("Product.csv"));
        Files.copy(data.resolve("knows.csv"), shop.resolve("bought.csv"));
        assertThat(load(bought(shop, "Customer", "Product"))).isEqualTo(Outcome.IMPORTED);
        assertThat(load(bought(shop, "Product", "Customer"))).isEqualTo(Outcome.IMPORTED);
        assertThat(load(bought(shop, "Customer", "Product"))).isEqualTo(Outcome.REPEATED);
        assertThat(load(bought(shop, "Product", "Customer"))).isEqualTo(Outcome.REPEATED);
        assertThat(db.execute("MATCH (:Product {id: 1})-[e]->(:Customer {id: 2}) RETURN e")
                        .rows())
                .hasSize(1);
        assertThat(edges()).isEqualTo(3);
    }

    @Test
    void soDoEndLabelsThatOverrideTheHeaders() throws IOException {
        Path shop = Files.createDirectory(folder.resolve("shop"));
        Files.writeString(shop.resolve("Customer.csv"), "id:ID(Customer)\n1\n2\n");
        Files.writeString(shop.resolve("Product.csv"), "id:ID(Product)\n1\n2\n");
        Files.writeString(shop.resolve("bought.csv"), ":START_ID(Customer),:END_ID(Product)\n1,2\n");
        assertThat(load(ImportRequest.builder().graph(shop))).isEqualTo(Outcome.IMPORTED);
        assertThat(load(bought(shop, "Customer", "Product"))).isEqualTo(Outcome.REPEATED);
        assertThat(load(bought(shop, "Product", "Customer"))).isEqualTo(Outcome.IMPORTED);
        assertThat(edges()).isEqualTo(3);
    }

    @Test
    void aFileWithNoEdgesMayComeEveryDay() throws IOException {
        Files.writeString(data.resolve("knows.csv"), "from,to\n");
        for (int day = 3; day < 5; day++) {
            Files.writeString(data.resolve("Person.csv"), "id\n" + day + "\n");
            assertThat(load(wholeFolder())).isEqualTo(Outcome.IMPORTED);
        }
    }

    private ImportRequest.Builder wholeFolder() {
        return ImportRequest.builder().graph(data);
    }

    private static ImportRequest.Builder bought(Path shop, String source, String target) {
        return ImportRequest.builder()
                .vertices(VertexFile.of(shop.resolve("Customer.csv")))
                .vertices(VertexFile.of(shop.resolve("Product.csv")))
                .edges(new EdgeFile(shop.resolve("bought.csv"), "bought", source, target));
    }

    private Outcome load(ImportRequest.Builder request) {
        return db.importFiles(request.build()).outcome();
    }

    private int edges() {
        return db.execute("MATCH ()-[e]->() RETURN e").rows().size();
    }
}
