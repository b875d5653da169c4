package dev.pergola.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pergola.Pergola;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a real process shows: the jar, its streams, signals, and a server beside a command. */
class ProcessIT {
    private static final String ENDLESS = "--param 'n="
            + LongStream.range(0, 1000).boxed().toList() + "' 'FOR a IN $n FOR b IN $n FOR c IN $n FOR d IN $n RETURN ";

    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void start() throws IOException {
        Outcome.of("query", folder.resolve("db"), "INSERT (:Town {name: 'Köln'})")
                .done();
        shell = new Shell(folder);
    }

    @AfterEach
    void stop() throws IOException {
        shell.close();
    }

    @Test
    void theJarAloneRunsTheDemoWithoutWarningsAndRemovesItsFolder() throws IOException {
        String demo = shell.run("mkdir tmp; LC_ALL=C java -Djava.io.tmpdir=tmp -jar \"$JAR\" demo")
                .quiet();
        assertThat(demo).contains("Tisza | 966", "Zürich | North Sea");
        assertThat(folder.resolve("tmp")).isDirectoryNotContaining("glob:**/pergola-demo*");
    }

    @Test
    void importsAndQueriesTheAirRoutes() throws IOException {
        Path shared = Shell.ROOT.resolve("../shared");
        assumeTrue(Files.isDirectory(shared.resolve("data/air-routes")), "the air routes data is absent");
        Files.createSymbolicLink(folder.resolve("shared"), shared);
        shell.run("mkdir project; cd project; ln -s ../pergola").quiet();
        assertThat(shell.run("./pergola import air --nodes ../shared/data/air-routes/air-routes-latest-nodes.csv"
                                + " --edges ../shared/data/air-routes/air-routes-latest-edges.csv")
                        .quiet())
                .startsWith("Imported 3,749 vertices and 57,645 edges");
        assertThat(shell.run("./pergola query air \"MATCH (:airport {code: 'AUS'})-[:route]->{2}(b)"
                                + " RETURN count(DISTINCT b)\"")
                        .quiet())
                .endsWith(" 1044\n");
    }

    @Test
    void theCLocaleLosesNoCharacters() throws IOException {
        String query = " query db \"MATCH (t {name: 'Köln'}) RETURN t.name\" --format csv";
        assertThat(shell.run("LC_ALL=C pergola" + query).quiet()).isEqualTo("t.name\nKöln\n");
        Outcome bare = shell.run("LC_ALL=C java -jar \"$JAR\"" + query);
        assertThat(bare.out() + bare.err()).containsAnyOf("Köln", "Set LC_ALL=C.UTF-8");
    }

    @Test
    void aClosedPipeEndsAQueryQuietlyButAFullDiskOrASkippedWriteIsAnError() throws IOException {
        shell.run("set -o pipefail");
        assertThat(shell.run("pergola query db --format csv " + ENDLESS + "d' | head -n 3")
                        .quiet())
                .isEqualTo("d\n0\n1\n");
        shell.run("pergola query db " + ENDLESS + "d; INSERT ()' | head -n 1").failed(1, "cancelled");
        assumeTrue(Files.exists(Path.of("/dev/full")));
        shell.run("pergola query db 'RETURN 1' >/dev/full").failed(1, "disk_full");
    }

    @Test
    void anInterruptCancelsTheQuery() throws IOException {
        // Without job control, bash starts a background command with the interrupt ignored.
        shell.start(
                "set -m; pergola query db --file - 2>errors <<<'RETURN 1 AS started; FOR a IN $n FOR b IN $n"
                        + " FOR c IN $n FOR d IN $n RETURN sum(a + b + c + d)' --param \"n=[$(seq -s, 1000)]\" &",
                printed -> printed.contains("started"));
        assertThat(shell.run("kill -INT $!; wait $!").status()).isEqualTo(1);
        assertThat(folder.resolve("errors")).content().startsWith("cancelled: ");
    }

    @Test
    void aTerminalGetsAProgressBarForAJob() throws IOException {
        assumeTrue(shell.run("script -qec true /dev/null").status() == 0, "util-linux script is absent");
        Outcome.of("query", folder.resolve("pair"), "INSERT (:A)-[:R]->(:A)").done();
        assertThat(shell.run("script -qec 'pergola jobs pair start j --properties' /dev/null")
                        .done())
                .containsPattern("Job +\\d+% \\[")
                .contains("j: algorithms on main, done");
    }

    @Test
    void aTerminalGetsAProgressBarAndNoControlCharactersOfTheData() throws IOException {
        assumeTrue(shell.run("script -qec true /dev/null").status() == 0, "util-linux script is absent");
        Files.writeString(folder.resolve("a.csv"), "id\na\033[2Jb\n");
        String query = "pergola query new --format csv 'MATCH (a) RETURN a.id'";
        assertThat(shell.run("script -qec \"pergola import new --nodes a.csv && " + query + "\" /dev/null")
                        .done())
                .contains("Importing", "Imported 1 vertex", "a\\u001b[2Jb")
                .doesNotContain("\033[2J");
        assertThat(shell.run(query).quiet()).isEqualTo("a.id\na\033[2Jb\n");
    }

    @Test
    void aQueryGoesThroughTheServerThatHoldsItsFolder() throws IOException {
        String started = shell.start("pergola serve db --port 0 &", printed -> printed.matches("(?s).*Serving .*\n"));
        String url = started.replaceFirst("(?s).*Serving ", "").strip();
        Path database = folder.resolve("db");
        assertThat(url).matches("http://127.0.0.1:\\d+/v1/db/db");
        assertThat(started)
                .doesNotContain(
                        Files.readString(database.resolve("admin-token")).strip());

        assertThat(Outcome.of("query", database, "INSERT (:Town {name: $name})", "--param", "name=Bonn"))
                .isEqualTo(new Outcome(0, "", "Created 1 vertex.\n"));
        Outcome.of("query", database, "RETRUN 1").failed(1, "syntax_error");
        assertThat(Outcome.of("check", database).quiet()).isEqualTo("main: 2 vertices and 0 edges, no damage.\n");
        assertThat(Outcome.of("backup", database, folder.resolve("backup")).quiet())
                .startsWith("Backed up 1 graph");
        String towns = "MATCH (t:Town) RETURN t.name, t ORDER BY t.name";
        String remote = shell.run("PERGOLA_TOKEN=$(<db/admin-token) pergola query " + url + " '" + towns + "'")
                .quiet();
        assertThat(shell.run("pergola serve other --port " + url.replaceAll(".*:(\\d+)/.*", "$1"))
                        .failed(1, "io_error"))
                .hasLineCount(1);
        assertThat(folder.resolve("other")).doesNotExist();

        byte[] serverFile = Files.readAllBytes(database.resolve("server.json"));
        shell.run("kill -TERM $!; wait $!").done();
        assertThat(database.resolve("server.json")).doesNotExist();
        assertThat(Outcome.of("query", database, towns).quiet())
                .contains("Bonn")
                .isEqualTo(remote);

        // As if the server had been killed, and an application had then opened the folder.
        Files.write(database.resolve("server.json"), serverFile);
        try (Pergola application = Pergola.open(database)) {
            assertThat(application.graphs()).containsExactly("main");
            shell.run("pergola query db 'RETURN 1'").failed(1, "database_locked");
        }
    }
}
