package dev.pergola.query.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The JSON here has apostrophes for quotes. */
class JsonImportTest extends ImportFixture {
    private static final String GRAPH = "Person {id=1, name=Ann}\nPerson {id=2, name=Bob}\n1 KNOWS 2 {since=2020}\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'nodes': [{'id': 1, 'label': 'Person', 'name': 'Ann'}, {'id': 2, 'label': 'Person', 'name': 'Bob'}],"
                        + " 'edges': [{'from': 1, 'to': 2, 'type': 'KNOWS', 'since': 2020}]}",
                "{'relationships': [{'type': 'KNOWS', 'startNode': 1, 'endNode': 2, 'properties': {'since': 2020}}],"
                        + " 'nodes': [{'id': 1, 'labels': ['Person'], 'properties': {'name': 'Ann'}},"
                        + " {'properties': {'name': 'Bob', 'age': null}, 'labels': ['Person'], 'id': 2}]}",
                "{'graph': {'Nodes': [{'ID': 1, 'labels': 'Person', 'name': 'Ann'}, {'ID': 2.0, 'labels': 'Person', 'name': 'Bob'},],"
                        + " /* edited */ 'links': [{'source': 1, 'target': '2', 'label': 'KNOWS', 'since': 2020}]}}",
                "{'source': 1, 'target': 2, 'label': 'KNOWS', 'since': 2020}\n\n{'id': 1, 'label': 'Person', 'name': 'Ann'}\r\n"
                        + "{'id': 2, 'label': 'Person', 'name': 'Bob'}",
                "[{'type': 'node', 'id': 1, 'labels': ['Person'], 'properties': {'name': 'Ann'}},"
                        + " {'type': 'node', 'id': 2, 'labels': ['Person'], 'properties': {'name': 'Bob'}},"
                        + " {'type': 'relationship', 'label': 'KNOWS', 'start': {'id': 1}, 'end': {'id': 2}, 'properties': {'since': 2020}}]"
            })
    void readsEachShapeAsOneGraph(String text) {
        assertThat(imports.show(json(text))).isEqualTo(GRAPH);
    }

    @Test
    void readsNodeLinkWithNamesAsPropertiesAndSaysWhatIsLeftOut() {
        String text = """
                {'directed': false, 'graph': {'name': 'code'},
                 'nodes': [{'id': 'a', 'label': 'a.py'}, {'id': 'b', 'label': 'b.py'}],
                 'links': [{'source': 'a', 'target': 'b', '_src': 'b', '_tgt': 'a', 'relation': 'calls', 'confidence': 'INFERRED'},
                           {'source': 'a', 'target': 'a'}],
                 'hyperedges': [{'nodes': ['a']}], 'unused': []}""";
        assertThat(imports.show(json(text).nodeLabel("File"))).isEqualTo("""
                File {id=a, label=a.py}
                File {id=b, label=b.py}
                a g a {}
                b calls a {confidence=INFERRED}
                g.json line 1: the file calls its edges undirected. Each is stored once, with a direction; -[]- follows it both ways.
                g.json line 1: the key 'graph.name' is left out.
                g.json line 5: the key 'hyperedges' is left out.
                """);
    }

    @Test
    void takesARecordWithLinksForNoGraph() {
        assertThat(imports.show(json("{'links': [{'a': 1}], 'id': 1}"))).isEqualTo("g {id=1, links=[{a=1}]}\n");
    }

    @Test
    void findsNodesWithoutIdsByPositionOrByName() {
        String nodes = "{'nodes': [{'name': 'x'}, {'name': 'y'}], 'links': ";
        assertThat(imports.show(json(nodes + "[{'source': 1, 'target': 0}]}")))
                .contains("Node {id=1, name=y}", "1 g 0 {}", "each gets its position");
        assertThat(imports.show(json(nodes + "[{'source': 'y', 'target': 'x'}]}")))
                .contains("its name serves as one");
    }

    @Test
    void keepsTheTypesThatJsonGives() {
        String text = """
                {'id': '1', 'n': 1, 'zip': '10115', 'day': '2024-01-31', 'odd': 1, 'deep': {'a': [1, null]}, 'big': 1e400000}
                {'id': '2', 'n': 2.5, 'zip': '20095', 'day': {'$datetime': '2024-02-01'}, 'odd': 'n/a', 'deep': [], 'e': ''}
                {'id': '3', 'n': NaN, 'odd': 3, 'big': 123456789012345678901234567890}""";
        assertThat(imports.refusal(json(text))).contains("line 1", "does not fit a 64-bit float");
        try (ImportedGraph graph = imports.load(json(text.replace(", 'big': 1e400000", "")))) {
            assertThat(graph.column("id")).containsExactly("1", "2", "3");
            assertThat(graph.column("n")).containsExactly(1.0, 2.5, Double.NaN);
            assertThat(graph.column("zip")).containsExactly("10115", "20095", null);
            assertThat(graph.column("day"))
                    .containsExactly(
                            Instant.parse("2024-01-31T00:00:00Z"), Instant.parse("2024-02-01T00:00:00Z"), null);
            assertThat(graph.column("odd")).containsExactly(1L, "n/a", 3L);
            assertThat(graph.column("deep")).containsExactly(Map.of("a", Arrays.asList(1L, null)), List.of(), null);
            assertThat(graph.column("e")).containsExactly(null, "", null);
            assertThat(graph.column("big")).containsExactly(null, null, "123456789012345678901234567890");
            assertThat(graph.warnings())
                    .contains("line 2: 'n/a' in the column odd is not an integer", "--type zip=int");
        }
    }

    @Test
    void takesATypeFromTheRequest() {
        String text = "[{'id': 1, 'day': '03/04/2024', 'n': '7'}]";
        assertThat(imports.refusal(json(text))).contains("--date-order", "--type day=string");
        assertThat(imports.show(json(text).columnType("day", "string").columnType("N", "float")))
                .isEqualTo("g {day=03/04/2024, id=1, n=7.0}\n");
        assertThat(imports.refusal(json(text).columnType("dya", "string"))).contains("no file has a column named dya");
    }

    @Test
    void tellsElementsOnOneLineApartByTheirColumns() {
        String text = "{'nodes':[{'id':1},{'id':1},7,{'a':1},{'id':2,'a':1,'a':2},{'id':3,'a':'\\ud800'}],\n"
                + "'edges':[{'source':1,'target':9},{'source':1}]}";
        assertThat(imports.refusal(json(text)).lines().map(line -> line.replaceAll("\\. .*", "")))
                .containsExactly(
                        "g.json line 1, column 20: the ID 1 is also that of g.json line 1",
                        "g.json line 1, column 29: this is not a JSON object",
                        "g.json line 1, column 31: the ID is empty",
                        "g.json line 1, column 39: 'a' is given twice",
                        "g.json line 1, column 60: A text has half of a surrogate pair at character 1, so it is not Unicode",
                        "g.json line 2: target 9 is in no vertex file.",
                        "g.json line 2, column 34: the target is empty",
                        "Nothing was imported.");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "{'nodes': [{'id': 1}|ends too early",
                "{'nodes': [{id: 1}]}|line 1: this is not JSON",
                "{'nodes': []} {'nodes': []}|--format ndjson",
                "{'data': [1]}|no object has an id",
                "```json|code fence"
            })
    void namesTheCauseOfARefusal(String text, String cause) {
        assertThat(imports.refusal(json(text))).contains(cause);
    }

    @Test
    void refusesWhatIsPastALimit() {
        assertThat(imports.refusal(json("{'id': 1, 'a': " + "[".repeat(201) + "]".repeat(201) + "}")))
                .contains("200 levels");
        assertThat(imports.refusal(json("{'nodes': [\n{'id': 1, 'a': '" + "x".repeat(33 << 20) + "'}]}")))
                .contains("line 2: one element is past the limit of 32 MiB");
    }

    @Test
    void readsAnExportWhoseKeysWereSorted() {
        String text =
                "{'nodes': [{'id': 5, 'labels': [], 'properties': {'day': '2024-01-31', 'm': {'$$blob': {'$float': 'NaN'}}}}], 'pergola': 1}";
        try (ImportedGraph graph = imports.load(json(text))) {
            assertThat(graph.vertexLines()).containsExactly(" {day=2024-01-31, m={$blob=NaN}}");
        }
    }

    private static ImportRequest.Builder json(String text) {
        return imports.graph("g.json", text.replace('\'', '"'));
    }
}
