package dev.pergola.query.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One table, as people and their programs save it. */
class SavedFilesTest extends ImportFixture {
    private static final String CLEAN = "id,name,score\n1,Zoë,1.5\n2,\"Lee, Ann\",20.25\n";

    static Stream<String> forms() {
        return Stream.of(
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.strip(),
                "```csv\n" + CLEAN + "```\n",
                "id;name;score\n1;Zoë;1,5\n2;Lee, Ann;20,25\n",
                "id\tname\tscore\n1\tZoë\t1.5\n2\tLee, Ann\t20.25\n",
                "id|name|score\n1|Zoë|1.5\n2|Lee, Ann|20.25\n",
                "\"id\";\"name\";\"score\"\n\"1\";\"Zoë\";\"1.5\"\n\"2\";\"Lee, Ann\";\"20.25\"",
                "ID , name , score \n 1 , Zoë\u00A0, 1.5\n2, \"Lee, Ann\" , 20.25\n",
                "sep=,\nPeople, as of today\n\n" + CLEAN,
                CLEAN.replace("\n2", "\n\n  \n,,\n2") + ",,\n\n",
                CLEAN.replace("\n", ",\n"),
                "score,name,id\n1.5,Zoë,1.0\n2.025e1,\"Lee, Ann\",2.0\n");
    }

    @ParameterizedTest
    @MethodSource("forms")
    void readsAnotherFormAsTheCleanFile(String text) {
        assertClean(imports.request(text));
    }

    @Test
    void followsAByteOrderMark() {
        for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
            assertClean(saved(("\uFEFF" + CLEAN).getBytes(charset)));
        }
    }

    @Test
    void asksForTheEncodingOfOtherBytes() {
        byte[] latin = CLEAN.getBytes(ISO_8859_1);
        assertThat(imports.refusal(saved(latin))).contains("v.csv line 2", "not UTF-8", "--encoding");
        assertClean(saved(latin).encoding(ISO_8859_1));
        assertThat(imports.refusal(saved("id,a\n1,b\n".getBytes(UTF_16LE)))).contains("--encoding UTF-16LE");
        byte[] late = ("id\n" + "1\n".repeat(20_000) + "é\n").getBytes(ISO_8859_1);
        assertThat(imports.refusal(saved(late))).startsWith("v.csv line 20002: these bytes are not UTF-8");
    }

    @Test
    void asksForAnUnusualDelimiter() {
        String text = "id^name^score\n1^Zoë^1.5\n2^Lee, Ann^20.25\n";
        assertThat(imports.refusal(imports.request("id^name\n1^Zoë\n"))).contains("--delimiter");
        assertClean(imports.request(text).delimiter('^'));
    }

    @Test
    void keepsAwkwardText() {
        String text = "id,a,b\n1,\"C:\\temp\\\",next\n2,\"two\r\nlines, \"\"quoted\"\" 😀\",=1+1\n3,5\" disk,#no\n";
        try (ImportedGraph graph = imports.load(imports.request(text))) {
            assertThat(graph.column("a")).containsExactly("C:\\temp\\", "two\r\nlines, \"quoted\" 😀", "5\" disk");
            assertThat(graph.column("b")).containsExactly("next", "=1+1", "#no");
        }
    }

    @Test
    void saysWhatItLeftOutOrFilledIn() {
        try (ImportedGraph graph = imports.load(imports.request("Title\n,id,a\n0,1,x\n1,2\n"))) {
            assertThat(graph.vertexLines()).containsExactly("V {a=x, id=1}", "V {id=2}");
            assertThat(imports.local(graph.warnings()))
                    .contains("line 2: column 1 has no name", "row above it is left out", "line 4: this row has fewer");
        }
    }

    @Test
    void warnsOfTotalsBelowTextIds() {
        try (ImportedGraph graph = imports.load(imports.request("id,n\na,1\nb,2\nTotal,3\n"))) {
            assertThat(graph.warnings()).contains("v.csv line 4: the last row looks like a row of totals");
        }
    }

    private static ImportRequest.Builder saved(byte[] bytes) {
        return ImportRequest.builder().vertices(VertexFile.parse(imports.write("V=v.csv", bytes)));
    }

    private static void assertClean(ImportRequest.Builder request) {
        try (ImportedGraph graph = imports.load(request)) {
            assertThat(graph.column("id")).containsExactly(1L, 2L);
            assertThat(graph.column("name")).containsExactly("Zoë", "Lee, Ann");
            assertThat(graph.column("score")).containsExactly(1.5, 20.25);
            assertThat(graph.schema.properties().size()).isEqualTo(3);
        }
    }
}
