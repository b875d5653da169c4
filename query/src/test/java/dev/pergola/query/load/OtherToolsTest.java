package dev.pergola.query.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Files as other programs write them. */
class OtherToolsTest extends ImportFixture {
    @Test
    void readsTheWeightsInNetworkXsEdgeLists() {
        assertThat(imports.show(imports.graph("g.edgelist", "1 2 {'weight': 0.5}\n2 1 {}\n")))
                .isEqualTo("Node {id=1}\nNode {id=2}\n1 g 2 {weight=0.5}\n2 g 1 {}\n");
        assertThat(imports.refusal(imports.graph("g.edgelist", "1 2 {}\n2 1 {'weight': 1, 'color': 'red'}\n")))
                .contains("line 2", "GraphML");
    }

    @Test
    void refusesColumnsAsPandasWritesThemByDefault() {
        assertThat(imports.refusal(
                        imports.graph("e.json", "{\"source\":{\"0\":1,\"1\":2},\"target\":{\"0\":2,\"1\":3}}")))
                .contains("orient='records'");
        assertThat(imports.refusal(imports.graph("v.json", "{\"id\":[1,2],\"name\":[\"a\",\"b\"]}")))
                .contains("orient='records'");
    }

    @Test
    void namesTheFormsThatItDoesNotRead() {
        assertThat(imports.refusal(imports.graph("t.json", """
                {"id":1,"label":"person","outE":{"knows":[{"id":7,"inV":2}]},"properties":{}}
                """))).contains("GraphSON");
        assertThat(imports.refusal(imports.graph("a.csv", """
                "_id","_labels","id","_start","_end","_type"
                "0",":Person","7",,,
                ,,,"0","0","KNOWS"
                """))).contains("APOC", "bulkImport");
    }

    @Test
    void readsApocsRels() {
        assertThat(imports.show(imports.graph("a.json", """
                {"nodes":[{"type":"node","id":"0","labels":["User"],"properties":{}}],
                 "rels":[{"type":"relationship","label":"KNOWS","properties":{},"start":{"id":"0"},"end":{"id":"0"}}]}
                """))).isEqualTo("User {id=0}\n0 KNOWS 0 {}\n");
    }

    @Test
    void keepsVerticesWhoseTypeHappensToBeNodeOrEdge() {
        assertThat(imports.show(ImportRequest.builder().vertices(imports.vertices("Router=r.json", """
                [{"id":1,"type":"node"},{"id":2,"type":"edge"}]
                """))))
                .isEqualTo("Router {id=1, type=node}\nRouter {id=2, type=edge}\n");
    }

    @Test
    void readsHeadersInFilesOfTheirOwnAndTheLabelInAHeader() {
        write("n/movies-header.csv", "id:ID(M){label:Movie};year:int\n");
        write("n/movies-part1.csv", "1;1999\n");
        write("n/movies-part2.csv", "2;2003\n");
        write("n/SEQUEL.csv", "1,2,4\n");
        write("n/SEQUEL_header.csv", ":START_ID(M),:END_ID(M),years:int\n");
        assertThat(imports.show(ImportRequest.builder().graph(imports.path("n"))))
                .isEqualTo("Movie {id=1, year=1999}\nMovie {id=2, year=2003}\n1 SEQUEL 2 {years=4}\n");
    }

    @Test
    void refusesTheSecondHeaderOfJoinedFiles() {
        assertThat(imports.refusal(imports.graph("e.csv", "from,to\nfrom,b\nfrom,to\nb,c\n")))
                .startsWith("e.csv line 3: this row repeats the header.");
    }

    @Test
    void pointsOutASpreadsheetsTruthValuesInOtherLanguages() {
        String text = "id;ok\n1;WAHR\n2;FALSCH\n";
        assertThat(imports.show(imports.request(text))).contains("ok=WAHR", "--type ok=boolean");
        assertThat(imports.show(imports.request(text).columnType("ok", "boolean")))
                .isEqualTo("V {id=1, ok=true}\nV {id=2, ok=false}\n");
    }

    @Test
    void pointsOutAmountsThatStayText() {
        assertThat(imports.show(imports.request("id,price,share\n1,$12.50,5%\n")))
                .contains("'$12.50' in the column price", "'5%' in the column share");
    }

    @Test
    void readsNeo4jsZonedTimesAndReportsAZoneInTheHeader() {
        assertThat(imports.show(imports.request(
                        "id,at:datetime{timezone:Asia/Tokyo}\n1,2024-01-31T10:00+01:00[Europe/Berlin]\n")))
                .contains("at=2024-01-31T09:00:00Z", "is not applied");
    }

    @Test
    void saysHowItReadPointsThatMayPartThousandsBetweenTabs() {
        assertThat(imports.show(imports.request("id\tn\n1\t1.234\n2\t2.500\n"))).contains("n=2.5", "--decimal comma");
    }

    @Test
    void rejectedRowsKeepTheMeaningThatTheirFileGaveThem() {
        Path rejects = imports.path("rejects.csv");
        imports.show(imports.request("id;paid;day\n1;1.234,5;31/01/2024\n1;2.500;01/02/2024\n")
                .rejects(rejects));
        assertThat(imports.show(ImportRequest.builder().vertices(VertexFile.parse("V=" + rejects))))
                .isEqualTo("V {day=2024-02-01T00:00:00Z, id=1, paid=2500.0}\n");
    }

    private void write(String name, String text) {
        imports.write(name, text.getBytes(UTF_8));
    }
}
