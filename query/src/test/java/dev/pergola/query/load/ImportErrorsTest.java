package dev.pergola.query.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ImportErrorsTest extends ImportFixture {

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("", "v.csv: the file is empty."),
                arguments("name,kind\nAnn,id\n", "v.csv line 1: the header 'name, kind' has no ID column."),
                arguments("from,to\n1,2\n", "pass it with --edges"),
                arguments("id,a,a\n", "v.csv line 1: two columns are named a."),
                arguments("a:ID,b:ID\n", "v.csv line 1: more than one column is marked as the id."),
                arguments("id,a\n1,\"x\ny\"\n,z\n", "v.csv line 4: the ID is empty."),
                arguments("id,a\n1,\"open\n2,b\n", "v.csv line 2: a quote opens in this row and is never closed."),
                arguments("id,a\n1,\"a\"b\n", "v.csv line 2: text follows a closing quote."),
                arguments("id,a:int\n1,\"1\n\u001B\"\n", "v.csv line 2: '1\\u000A\\u001B' does not fit the column a"),
                arguments("id,a\n1,2\n2,3\nTotal,5\n", "v.csv line 4: 'Total' looks like a row of"),
                arguments("id," + "n".repeat(2000) + "\n", "past the limit of 1024 characters"),
                arguments("id\n" + "x".repeat(70_000) + "\n", "v.csv line 2: A key of"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("faults")
    void namesThePlaceAndTheCause(String text, String expected) {
        assertThat(imports.refusal(imports.request(text))).contains(expected).endsWith("Nothing was imported.");
    }

    @Test
    void reportsFaultsOfEveryKindTogetherAndInOrder() {
        String message = imports.refusal(imports.request("id,n:int\np1,1\np2,x\np1,3\np4,4,5\n")
                .edges(imports.edges("knows.csv", "source,target\np2,p4\np1,p913\n,p1\n")));
        assertThat(message.lines().map(line -> line.replaceAll("\\. .*", ".")))
                .containsExactly(
                        "v.csv line 3: 'x' does not fit the column n, whose type is integer.",
                        "v.csv line 4: the ID 'p1' is also that of v.csv line 2.",
                        "v.csv line 5: the row has 3 fields, and the header has 2.",
                        "knows.csv line 3: target 'p913' is in no vertex file.",
                        "knows.csv line 4: the source is empty.",
                        "Nothing was imported.");
    }

    @Test
    void stopsAtTheFirstTwenty() {
        String message = imports.refusal(
                imports.request("id\n1\n").edges(imports.edges("e.csv", "from,to\n" + "1,2\n1,1,1\n".repeat(20_000))));
        assertThat(message.lines().toList())
                .hasSize(21)
                .endsWith("Those are the first 20 errors. Nothing was imported.")
                .element(19)
                .asString()
                .startsWith("e.csv line 21: ");
    }

    @Test
    void findsAnIdThatTwoFilesGiveToOneLabel() {
        assertThat(imports.refusal(imports.request("id\n1\n2\n").vertices(imports.vertices("W:V=w.csv", "id\n2\n"))))
                .startsWith("w.csv line 2: this V has the same id as the one at v.csv line 3");
    }

    @Test
    void namesEveryFileThatCannotBeOpened() {
        assertThat(imports.refusal(ImportRequest.builder()
                        .vertices(VertexFile.of(Path.of("absent.csv")))
                        .edges(EdgeFile.of(Path.of("gone.csv")))))
                .contains("absent.csv: there is no such file.", "gone.csv: there is no such file.");
    }

    @Test
    void refusesAColumnOfNamesAsLabels() {
        String rows =
                IntStream.range(0, 1001).mapToObj(i -> i + ",n" + i + "\n").collect(Collectors.joining());
        assertThat(imports.refusal(ImportRequest.builder().vertices(imports.vertices("v.csv", "Id,Label\n" + rows))))
                .contains("v.csv line 1002", "limit of 1000 labels", "--nodes Label=FILE");
    }

    @Test
    void takesARecordBelowTheLimitAndRefusesOnesPastIt() {
        String half = "x".repeat(8 << 20);
        try (ImportedGraph graph = imports.load(imports.request("id,a,b\n1," + half + "," + half.substring(100)))) {
            assertThat(graph.column("a").get(0).equals(half)).isTrue();
        }
        for (String cells : new String[] {half + "," + half, "\"" + half + half + half, "é".repeat(8 << 20)}) {
            assertThat(imports.refusal(imports.request("id,a,b\n1," + cells)))
                    .startsWith("v.csv line 2: the record is past the limit of 16 MiB.");
        }
    }
}
