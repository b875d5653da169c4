package dev.pergola.query.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BareListTest extends ImportFixture {
    private static final String VERTICES = "Node {id=1}\nNode {id=2}\nNode {id=3}\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# Directed graph, \"from\" to\n# FromNodeId\tToNodeId\n1\t2\t0.5\n2\t3\n",
                "% asym\r\n1  2 0.5 \r\n\r\n# late\r\n 2 3",
                "source target weight\r1 2 0.5\r2 3\r",
                "%%MatrixMarket matrix coordinate real general\n% note\n3 3 2\n1 2 0.5\n2 3\n"
            })
    void readsAnEdgeListAlone(String text) {
        assertThat(imports.show(imports.graph("web.txt", text)))
                .isEqualTo(VERTICES + "1 web 2 {weight=0.5}\n2 web 3 {}\n");
    }

    @Test
    void saysThatItTookADelimitedFileForAList() {
        assertThat(imports.show(imports.graph("trust.csv", "1,2,4,1289241911\n2,3,-1,1289241942\n")))
                .contains("2 trust 3 {column4=1289241942, weight=-1}", "there is no header");
    }

    @Test
    void readsVerticesAndEdgesInEitherOrder() {
        ImportRequest.Builder request = imports.graph("g.e", "1 2\n")
                .graph(Path.of(imports.write("g.v", new byte[] {'1', '\n', '2', '\n', '3'})));
        assertThat(imports.show(request.edgeLabel("R"))).isEqualTo(VERTICES + "1 R 2 {}\n");
    }

    @Test
    void needsToBeToldOfAListOfNames() {
        assertThat(imports.refusal(imports.graph("n.txt", "ann bob\n"))).contains("--format edgelist");
        assertThat(imports.show(imports.graph("n.txt", "ann bob\n")
                        .format(InputFormat.EDGELIST)
                        .nodeLabel("P")))
                .isEqualTo("P {id=ann}\nP {id=bob}\nann n bob {}\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1 2 3 1\n2\n", "# lists\n1: 2, 3, 1\n2:\n", "1 : 2 3 1\n2 :\n", "1,2,3,1\n2,,,\n"})
    void readsAdjacencyLists(String text) {
        assertThat(imports.show(imports.graph("a", text).format(InputFormat.ADJACENCY)))
                .isEqualTo(VERTICES + "1 a 1 {}\n1 a 2 {}\n1 a 3 {}\n");
    }

    @Test
    void doesNotTakeAdjacencyListsForEdges() {
        assertThat(imports.refusal(imports.graph("a", "1 2 3\n2 1 3 4\n3\n")))
                .contains("line 2", "line 3", "--format adjacency");
        assertThat(imports.refusal(imports.graph("a", "1 2 3 4 5\n2 1\n3 1 2\n")))
                .contains("line 2", "--format adjacency");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "u v cost\n1 2 5\n2 3 6\n",
                "# c\nnode1,node2,cost\n1,2,5\n2,3,6\n",
                "cost\tsrc\tdst\n5\t1\t2\n6\t2\t3\n"
            })
    void takesWordsAboveNumbersForAHeader(String text) {
        assertThat(imports.show(imports.graph("r.edges", text)))
                .startsWith(VERTICES + "1 r 2 {cost=5}\n2 r 3 {cost=6}\n");
    }

    @Test
    void saysWhatItMadeOfAFirstLineThatMayBeAHeader() {
        assertThat(imports.show(imports.graph("r.edges", "head tail w\nann bob 1\n")))
                .contains("ann r bob {w=1}", "line 1: 'head tail w' is taken for a header")
                .doesNotContain("id=head");
        assertThat(imports.show(imports.graph("r.edges", "head tail\nann bob\n")))
                .contains("head r tail", "line 1: 'head tail' is read as data", "put # before it");
        assertThat(imports.show(imports.graph("r.v", "vertex\n1\n2\n3\n"))).startsWith(VERTICES + "r.v line 1");
        assertThat(imports.show(imports.graph("r.v", "name\nann\n"))).contains("may be a header");
        assertThat(imports.show(imports.graph("a", "vertex neighbours\n1 2 3\n").format(InputFormat.ADJACENCY)))
                .startsWith(VERTICES + "1 a 2 {}\n1 a 3 {}\na line 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a b\n1 2\n2 a\n", "a b\nc d\nd b\n", "a b 1\nc d 2\n", "a b\n"})
    void keepsAFirstLineThatIsPlainlyAnEdge(String text) {
        assertThat(imports.show(imports.graph("r.edges", text)))
                .contains("a r b")
                .doesNotContain("header");
    }
}
