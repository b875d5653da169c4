package dev.pergola.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.storage.folder.DatabaseFolder;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The import and export commands on a folder that a server holds, and their routes as other clients use them. */
@Timeout(120)
class FilesThroughServerTest {
    private static final String TOKEN = "test-token";

    @TempDir
    static Path root;

    private static Path db;
    private static Process server;
    private static String url;

    /** In another process, since a command in the server's own would share its open database instead. */
    @BeforeAll
    static void serve() throws IOException {
        db = root.resolve("db");
        try (Pergola before = Pergola.open(db)) {
            before.execute("CREATE GRAPH large; INSERT (:A {blob: $blob})", Map.of("blob", new byte[13 << 20]));
        }
        server = launch("serve", db, "--port=0");
        url = server.inputReader()
                .lines()
                .filter(line -> line.startsWith("Serving "))
                .findFirst()
                .orElseThrow()
                .substring("Serving ".length());
    }

    @AfterAll
    static void stop() throws InterruptedException {
        server.destroyForcibly().waitFor();
    }

    @AfterEach
    void keepsNoUpload() throws IOException {
        try (Stream<Path> left = Files.walk(db)) {
            assertThat(left.filter(path -> path.startsWith(DatabaseFolder.scratchOf(db)) && Files.isRegularFile(path)))
                    .isEmpty();
        }
    }

    @Test
    void importsATableAndPrintsItsDecimalsAndDates() throws IOException {
        Path prices = Files.writeString(
                root.resolve("prices.csv"), "shop,day,price\n1,2024-02-29,-12345678901234567890.10\n");
        assertThat(Outcome.of("import", db, "--table", "price", "--key", "shop,day", "--type", "price=decimal", prices)
                        .out())
                .startsWith("Imported 1 row into price");
        assertThat(Outcome.of("import", db, "--table", "price", prices).failed(1, "import_error"))
                .contains("prices.csv line 2");
        assertThat(Outcome.of("query", db, "--format", "csv", "SELECT * FROM price")
                        .out())
                .isEqualTo("shop,day,price\n1,2024-02-29,-12345678901234567890.10\n");
        assertThat(Outcome.of("query", db, "DELETE FROM price").err()).contains("Deleted 1 row.");
    }

    @Test
    void importsExportsAndImportsTheExportAgain() throws IOException {
        Path towns = Files.writeString(root.resolve("the towns.csv"), "no;name\n1;Bonn\n2;=Ulm\n2;twice\n");
        Path roads = Files.writeString(root.resolve("roads.csv"), "b;a\n2;1\n");
        Path rejects = root.resolve("rejects.csv");
        List<Object> command = List.of(
                "import",
                db,
                "--graph",
                "g",
                "--nodes",
                "Town=" + towns,
                "--edges",
                "A:Town:Town=" + roads,
                "--id=no",
                "--source=a",
                "--target=b");

        assertThat(Outcome.of(command.toArray()).failed(1, "import_error")).contains("the towns.csv line 4");
        Object[] rejecting =
                Stream.concat(command.stream(), Stream.of("--rejects", rejects)).toArray();
        Outcome imported = Outcome.of(rejecting);
        assertThat(imported.out()).startsWith("Imported 2 vertices and 1 edge").contains("name: text");
        assertThat(imported.err()).doesNotContain(db.toString());
        assertThat(rejects).content().contains("twice");
        assertThat(Outcome.of(rejecting).out()).contains("imported already", "--again");

        for (String format : List.of("json", "graphml", "csv")) {
            Path out = root.resolve("export-" + format);
            assertThat(Outcome.of("export", db, "--graph", "g", "--format", format, "--out", out))
                    .isEqualTo(new Outcome(0, "", "Exported 2 vertices and 1 edge.\n"));
            Outcome.of("import", db, "--graph", "from_" + format, out).quiet();
            assertThat(Outcome.of(
                                    "query",
                                    db,
                                    "--graph",
                                    "from_" + format,
                                    "--format",
                                    "csv",
                                    "MATCH (:Town {no: 1})-[:A]->(b) RETURN b.name")
                            .quiet())
                    .isEqualTo("b.name\n'=Ulm\n");
        }
        Outcome.of("export", db, "--graph", "absent", "--format", "json", "--out", root.resolve("no"))
                .failed(1, "graph_not_found");
        assertThat(root.resolve("no")).doesNotExist();
    }

    @Test
    void anExportThatFailsOnTheServerTellsWhyAndLeavesNoFile() throws IOException {
        Outcome.of("export", db, "--graph", "large", "--format", "csv", "--out", root.resolve("large"))
                .failed(1, "limit_exceeded");
        assertThat(root.resolve("large")).doesNotExist();
    }

    @Test
    void importsAndExportsAtAUrl() throws IOException {
        Path rivers = Files.writeString(root.resolve("rivers.csv"), "id,name\n1,Inn\n");
        Path out = root.resolve("rivers.json");

        assertThat(launch("import", url, "--graph", "rivers", "--nodes", "River=" + rivers)
                        .inputReader()
                        .lines())
                .anyMatch(line -> line.startsWith("Imported 1 vertex"));
        assertThat(launch("export", url, "--graph", "rivers", "--format", "json", "--out", out)
                        .inputReader()
                        .lines())
                .contains("Exported 1 vertex and 0 edges.");
        assertThat(out).content().contains("River", "Inn");
    }

    @Test
    void aBodyOfAnySizeIsOneFile() throws Exception {
        String large = "from,to,note\n" + ("1,2," + "x".repeat(1000) + "\n").repeat(9000);
        assertThat(post("/import?graph=plain&edge-label=E", "text/csv", large).body())
                .contains("\"edgesByLabel\":{\"E\":9000}");
    }

    @Test
    void namesInARequestAreNeverPathsOnTheServer() throws Exception {
        Path existing = Files.writeString(root.resolve("existing.csv"), "id\nsecret\n");
        String form = Stream.of(existing.toString(), "../../../../existing.csv")
                .map(name -> "--b\r\nContent-Disposition: form-data; name=\"nodes\"; filename=\"" + name
                        + "\"\r\n\r\nid\n" + name.length() + "\n\r\n")
                .collect(Collectors.joining("", "", "--b--\r\n"));

        assertThat(post("/import?graph=names", "multipart/form-data; boundary=b", form)
                        .body())
                .contains("\"vertices\":2");

        assertThat(post("/export?graph=names", "text/plain", "").body())
                .contains("existing")
                .doesNotContain("secret");
        for (String route : List.of("/import?rejects=", "/import?file=", "/export?out=")) {
            assertThat(post(route + existing, "text/csv", "id\n1\n").statusCode())
                    .isEqualTo(400);
        }
        assertThat(post("/import?graph=cut", "multipart/form-data; boundary=b", form.substring(0, form.length() - 9))
                        .statusCode())
                .isEqualTo(400);
        assertThat(existing).hasContent("id\nsecret");
    }

    /** In a process of its own, which has the token in its environment. */
    private static Process launch(Object... arguments) throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        Main.class.getName())
                .redirectErrorStream(true);
        Stream.of(arguments).map(String::valueOf).forEach(command.command()::add);
        command.environment()
                .putAll(Map.of("PERGOLA_TOKEN", TOKEN, "CLASSPATH", System.getProperty("java.class.path")));
        return command.start();
    }

    private static HttpResponse<String> post(String route, String type, String body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + route))
                .header("Authorization", "Bearer " + TOKEN)
                .header("Content-Type", type)
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    }
}
