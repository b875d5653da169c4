package dev.pergola.query.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.storage.model.Direction;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where IDs, labels and end points come from. */
class HeadersTest extends ImportFixture {

    @Test
    void readsGremlinHeaders() {
        try (ImportedGraph graph = imports.load(ImportRequest.builder()
                .vertices(imports.vertices("v.csv", "~id,~label,label,n:Int\na,X;Y,x,1\nb,,y,\n"))
                .edges(imports.edges("e.csv", "~id,~from,~to,~label,type\n7,a,b,R,t\n")))) {
            assertThat(graph.vertexLines()).containsExactly("X:Y {id=a, label=x, n=1}", "v {id=b, label=y}");
            assertThat(graph.edgeLines(Direction.OUT, "id")).containsExactly("a R b {id=7, type=t}");
        }
    }

    @Test
    void looksEndsUpInTheirIdSpaces() {
        try (ImportedGraph graph = imports.load(ImportRequest.builder()
                .vertices(imports.vertices("Person.csv", "key:ID(P)|name|x:IGNORE\n1|Ann|x\n"))
                .vertices(imports.vertices("Post:Message=m.csv", ":ID(M)|name|:LABEL\n1|Hello|Pinned\n"))
                .edges(imports.edges("Person_has_read_Post.csv", ":START_ID(P)|:END_ID(M)\n1|1\n")))) {
            assertThat(graph.vertexLines())
                    .containsExactly("Person {key=1, name=Ann}", "Post:Message:Pinned {id=1, name=Hello}");
            assertThat(graph.edgeLines(Direction.IN, "name")).containsExactly("Ann has_read Hello {}");
            assertThat(graph.seek("person_key", 1L)).containsExactly(1L);
            assertThat(graph.seek("post_id", 1L)).containsExactly(2L);
        }
    }

    @Test
    void showsTheWayOutOfIdsThatTwoFilesShare() {
        String edges = "from,to,type\n1,1,cash\n";
        assertThat(imports.refusal(shop().edges(imports.edges("BOUGHT=e.csv", edges))))
                .startsWith("Product.csv line 2: the ID 1 is also that of Customer.csv line 2.")
                .contains("--edges BOUGHT:Customer:Product=FILE");
        try (ImportedGraph graph = imports.load(shop().edges(imports.edges("BOUGHT:customer:Product=e.csv", edges)))) {
            assertThat(graph.edgeLines(Direction.OUT, "name")).containsExactly("Ann BOUGHT Tea {type=cash}");
        }
    }

    @Test
    void matchesIdsByTheTypeOfTheirVertices() {
        try (ImportedGraph graph = imports.load(imports.request("id\n007\n7\n1.1\n1.10\n")
                .edges(imports.edges("WORKS_AT_HOME.csv", "src,dst\n7,007\n1.10,1.1\n")))) {
            assertThat(graph.column("id")).containsExactly("007", "7", "1.1", "1.10");
            assertThat(graph.edgeLines(Direction.OUT, "id"))
                    .containsExactly("7 WORKS_AT_HOME 007 {}", "1.10 WORKS_AT_HOME 1.1 {}");
        }
    }

    @Test
    void createsTheVerticesOfAnEdgeFileAlone() {
        try (ImportedGraph graph = imports.load(ImportRequest.builder()
                .edges(imports.edges("e.csv", "from,to,source\n5,5,web\n5,3,\n"))
                .edges(imports.edges("IN:Town:Land=in.csv", "from,to\n5,5\n5,x\n")))) {
            assertThat(graph.vertexLines())
                    .containsExactly("Node {id=5}", "Node {id=3}", "Town {id=5}", "Land {id=5}", "Land {id=x}");
            assertThat(graph.column("id")).containsExactly(5L, 3L, 5L, "5", "x");
            assertThat(graph.edgeLines(Direction.OUT, "id")).hasSize(4).contains("5 e 5 {source=web}");
            assertThat(graph.seek("node_id", 3L)).containsExactly(2L);
        }
    }

    @Test
    void createsMissingEndsOnRequest() {
        try (ImportedGraph graph = imports.load(imports.request("id\n1\n")
                .edges(imports.edges("e.csv", "from,to\n1,2\n"))
                .createVertices(true)
                .nodeLabel("Unknown"))) {
            assertThat(graph.vertexLines()).containsExactly("V {id=1}", "Unknown {id=2}");
        }
    }

    @Test
    void parsesArguments() {
        assertThat(VertexFile.parse("Post:Message=a=b.csv"))
                .isEqualTo(VertexFile.of(Path.of("a=b.csv"), "Post", "Message"));
        assertThat(VertexFile.parse("data/year=2024/a.csv").labels()).isEmpty();
        assertThat(EdgeFile.parse("R:A:B=e.csv")).isEqualTo(new EdgeFile(Path.of("e.csv"), "R", "A", "B"));
        assertThatThrownBy(() -> EdgeFile.parse("R:A=e.csv")).hasMessageContaining("LABEL:Source:Target=FILE");
        assertThatThrownBy(() -> VertexFile.parse("=v.csv")).hasMessageContaining("lacks a label");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,Ann\n", "1,Ann\n2,Bob\n", "1,Ann\n2,Ann\n3,Bob\n4,Cy\n5,Di\n6,Ed\n"})
    void doubtsLabelsThatLookLikeCaptionsInAFileOfAnySize(String rows) {
        assertThat(imports.show(imports.graph("n.csv", "Id,Label\n" + rows)))
                .contains("a label of their own", "--nodes Label=FILE");
    }

    @Test
    void readsGephisCaptionsAndDirectionsAsProperties() {
        ImportRequest.Builder request = imports.graph("Person.csv", "Id,Label,timeset\n1,Ann,\n2,Bob,\n")
                .edges(imports.edges("knows.csv", "Source,Target,Type\n1,2,Undirected\n"));
        assertThat(imports.show(request))
                .isEqualTo("Person {Label=Ann, id=1}\nPerson {Label=Bob, id=2}\n1 knows 2 {Type=Undirected}\n");
    }

    @Test
    void reportsAnOddCellAmongGephisDirectionsWithItsLine() {
        for (String last : List.of("Directed", "Undirected")) {
            String rows = "Source,Target,Type\n1,2,Directed\n2,3,Directd\n3,1," + last + "\n";
            assertThat(imports.show(imports.graph("e.csv", rows)))
                    .contains("1 e 2 {Type=Directed}", "2 e 3 {Type=Directd}", "e.csv line 3: 'Directd' is neither");
            assertThat(imports.show(imports.graph(
                            "e.csv", rows.replace("Type", ":TYPE").replace("Source,Target", ":START_ID,:END_ID"))))
                    .contains("2 Directd 3 {}");
        }
    }

    @Test
    void directorsOfFilmsAreNotGephis() {
        assertThat(imports.show(imports.graph("e.csv", "from,to,type\n1,2,DIRECTED\n")))
                .contains("1 DIRECTED 2 {}");
        assertThat(imports.show(imports.graph("e.csv", "Source,Target,Type\n1,2,Directed\n3,2,Wrote\n")))
                .contains("1 Directed 2 {}", "3 Wrote 2 {}");
        assertThat(imports.show(imports.graph("e.csv", "Source,Target,Type\n1,2,directed\n3,2,undirected\n")))
                .contains("1 e 2 {Type=directed}");
    }

    @Test
    void doubtsOnlyManyEdgeLabelsThatEachComeOnce() {
        String rows =
                IntStream.range(0, 10).mapToObj(i -> "1,2,road " + i + "\n").collect(Collectors.joining());
        assertThat(imports.show(imports.graph("e.csv", "from,to,label\n" + rows)))
                .contains("--edges LABEL=FILE");
        assertThat(imports.show(imports.graph("e.csv", "from,to,label\n" + rows + rows)))
                .doesNotContain("--edges");
    }

    private static ImportRequest.Builder shop() {
        return ImportRequest.builder()
                .vertices(imports.vertices("Customer.csv", "id,name\n1,Ann\n"))
                .vertices(imports.vertices("Product.csv", "id,name\n1,Tea\n"));
    }
}
