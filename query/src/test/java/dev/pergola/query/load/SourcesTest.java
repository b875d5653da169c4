package dev.pergola.query.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Folders, compressed files and pipes. */
class SourcesTest extends ImportFixture {

    static Stream<byte[]> oneEdge() {
        return Stream.concat(
                Stream.of(
                                "source,target\n1,2\n",
                                "1 2\n",
                                "\uFEFF {\"nodes\": [{\"id\": 1}, {\"id\": 2}], \"links\": [{\"source\": 1, \"target\": 2}]}",
                                "{\"id\": 1}\n{\"id\": 2}\n{\"src\": 1, \"dst\": 2}\n",
                                "<graphml><graph><node id='1'/><node id='2'/><edge source='1' target='2'/></graph></graphml>")
                        .map(text -> text.getBytes(UTF_8)),
                Stream.of(Workbooks.of(Map.of("Sheet1", List.of(List.of("from", "to"), List.of(1, 2))))));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("oneEdge")
    void tellsEachFormatFromItsContentGzippedOrPiped(byte[] content) throws IOException {
        String graph = "Node {id=1}\nNode {id=2}\n1 %s 2 {}\n";
        assertThat(imports.show(imports.graph("R.dat.GZ", gzip(content)))).isEqualTo(graph.replace("%s", "R"));
        for (byte[] piped : List.of(content, gzip(content))) {
            assertThat(imports.show(ImportRequest.builder()
                            .graph(ImportRequest.STANDARD_INPUT)
                            .standardInput(new ByteArrayInputStream(piped))))
                    .isEqualTo(graph.replace("%s", "EDGE"));
        }
    }

    @Test
    void refusesAGzippedFileThatWasCutShort() throws IOException {
        byte[] whole = gzip(IntStream.range(0, 20_000)
                .mapToObj(i -> i + " 1\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8));
        assertThat(imports.refusal(imports.graph("e.txt.gz", Arrays.copyOf(whole, whole.length - 100))))
                .contains("cut short");
    }

    @Test
    void readsANamedPipe() throws Exception {
        Path pipe = imports.path("Town.csv");
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/mkfifo")));
        assertThat(new ProcessBuilder("/usr/bin/mkfifo", pipe.toString())
                        .start()
                        .waitFor())
                .isZero();
        CompletableFuture<?> written =
                CompletableFuture.runAsync(() -> imports.write("Town.csv", "id\n1\n".getBytes(UTF_8)));
        assertThat(imports.show(ImportRequest.builder().vertices(VertexFile.of(pipe))))
                .isEqualTo("Town {id=1}\n");
        written.join();
    }

    @Test
    void sortsAFoldersFilesByTheirHeaders() throws IOException {
        Map.of(
                        "City.TSV", "id\tname\nc\tKöln\n",
                        "A_livesIn_City.csv", "id;from;to\n9;a;c\n",
                        "more/Shift.csv", "~id,from,to\ns,8,16\n",
                        "notes.txt", "Exported on Monday",
                        "package.json", "{\"version\": 1}",
                        "logo.png", "?",
                        ".DS_Store", "?")
                .forEach((name, text) -> imports.write("data (1)/" + name, text.getBytes(UTF_8)));
        imports.write("data (1)/A.csv.gz", gzip("id\na\n".getBytes(UTF_8)));
        assertThat(imports.show(ImportRequest.builder().graph(imports.path("data (1)"))))
                .startsWith("A {id=a}\nCity {id=c, name=Köln}\nShift {from=8, id=s, to=16}\na livesIn c {id=9}\n")
                .contains(
                        "logo.png: this file is left out",
                        "notes.txt line 1: this file is left out",
                        "package.json: this")
                .doesNotContain("DS_Store");
        imports.write("data (1)/prices.csv", "item,price\n".getBytes(UTF_8));
        assertThat(imports.refusal(ImportRequest.builder().graph(imports.path("data (1)"))))
                .contains("prices.csv line 1", "no ID column");
    }

    @Test
    void readsAnArchiveAsTheFolderThatItUnpacksTo() throws IOException {
        byte[] zip = zip(
                "../../g/R.csv", "from,to\n1,2\n", "./A.csv", "id\n1\n2\n", "__MACOSX/._A.csv", "?", "g/.B.csv", "?");
        String graph = "A {id=1}\nA {id=2}\n1 R 2 {}\n";
        assertThat(imports.show(imports.graph("g.zip", zip))).isEqualTo(graph);
        assertThat(imports.show(ImportRequest.builder()
                        .graph(ImportRequest.STANDARD_INPUT)
                        .standardInput(new ByteArrayInputStream(gzip(zip)))))
                .isEqualTo(graph);
        assertThat(imports.refusal(imports.graph("g.zip", zip("d/A.csv", "id\n1\n1\n"))))
                .contains("g.zip/d/A.csv line 3");
    }

    @Test
    void refusesAnArchiveThatIsCutShortOrChanged() throws IOException {
        byte[] zip = zip("A.csv", "id\n1\n2\n");
        assertThat(imports.refusal(imports.graph("g.zip", Arrays.copyOf(zip, zip.length - 30))))
                .contains("cut short");
        zip[new String(zip, ISO_8859_1).indexOf("\n2\n") + 1] = '3';
        assertThat(imports.refusal(imports.graph("g.zip", zip))).contains("damaged");
    }

    @Test
    void saysWhatToDoWithAnArchiveWhoseNamesAreNotUtf8() throws IOException {
        byte[] zip = new String(zip("Stadt.csv", "id\n1\n"), ISO_8859_1)
                .replace("Stadt", "St\u0084dt")
                .getBytes(ISO_8859_1);
        assertThat(imports.refusal(imports.graph("g.zip", zip))).contains("not UTF-8", "unpack it");
    }

    private static byte[] zip(String... namesAndTexts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (int i = 0; i < namesAndTexts.length; i += 2) {
                zip.putNextEntry(new ZipEntry(namesAndTexts[i]));
                zip.write(namesAndTexts[i + 1].getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }
}
