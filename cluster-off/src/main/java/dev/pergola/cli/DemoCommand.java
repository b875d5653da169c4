package dev.pergola.cli;

import dev.pergola.Pergola;
import dev.pergola.Rows;
import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.ResultFormat;
import dev.pergola.http.server.ServerOptions;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import dev.pergola.query.load.VertexFile;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Import a small sample into a temporary folder and ask it a few questions.")
final class DemoCommand implements Runnable {
    private record Question(String words, String query) {}

    private static final List<Question> QUESTIONS = List.of(
            new Question("Which are the longest tributaries of the Danube?", """
                    MATCH (r:River)-[:FLOWS_INTO]->(:River {id: 'Danube'})
                    RETURN r.id AS river, r.km AS km ORDER BY km DESC LIMIT 3
                    """),
            new Question("Which sea does the water of these cities reach?", """
                    MATCH (c:City)-[:LIES_ON]->()-[:FLOWS_INTO]->{1,4}(s:Sea)
                    WHERE c.country = 'Switzerland'
                    RETURN DISTINCT c.id AS city, s.id AS sea ORDER BY city
                    """),
            new Question("How many of the cities drain into each sea?", """
                    MATCH (c:City)-[:LIES_ON]->()-[:FLOWS_INTO]->{1,4}(s:Sea)
                    RETURN s.id AS sea, count(DISTINCT c) AS cities ORDER BY cities DESC, sea LIMIT 3
                    """),
            new Question("How many rivers and seas lie between Zürich and Prague, by water?", """
                    MATCH p = ANY SHORTEST (:City {id: 'Zürich'})-[]-{1,10}(:City {id: 'Prague'})
                    RETURN path_length(p) - 1 AS waters
                    """));

    private final Console console;

    @Option(names = "--serve", description = "Instead of asking, serve the sample and open the workbench on it.")
    boolean serve;

    @Option(names = "--port", paramLabel = "PORT", description = "With --serve; any free one unless it is set.")
    int port;

    @Option(names = "--no-browser", description = "With --serve, only print the link.")
    boolean noBrowser;

    DemoCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        try {
            Path folder = Files.createTempDirectory("pergola-demo-");
            Path rivers = folder.resolve("rivers");
            try (Pergola database = Pergola.open(rivers)) {
                ImportSummary sample = database.importFiles(unpackSample(folder));
                console.print("Imported a sample of Europe's rivers, seas and cities: " + sample.vertices()
                        + " vertices and " + sample.edges() + " edges.\n");
                if (serve) {
                    console.flush();
                    DemoServer.run(rivers, database, ServerOptions.DEFAULT.with("port", port), !noBrowser, console);
                    return;
                }
                QUESTIONS.forEach(question -> answer(question, database));
                console.print("\nFor your own data: pergola import DB --nodes FILE --edges FILE, "
                        + "then pergola query DB 'TEXT'.\n");
            } finally {
                DurableFiles.deleteTree(folder);
            }
        } catch (IOException e) {
            throw Console.failure("keep the sample in", Path.of(System.getProperty("java.io.tmpdir")), e);
        }
    }

    private void answer(Question question, Pergola database) {
        console.print("\n" + question.words() + "\n\n" + question.query().indent(4) + "\n");
        try (Rows rows = database.query(question.query())) {
            ResultFormat.TABLE.print(rows, console, false);
        }
    }

    private static ImportRequest unpackSample(Path folder) throws IOException {
        return ImportRequest.builder()
                .vertices(VertexFile.of(unpack("rivers.csv", folder), "River"))
                .vertices(VertexFile.of(unpack("seas.csv", folder), "Sea"))
                .vertices(VertexFile.of(unpack("cities.csv", folder), "City"))
                .edges(EdgeFile.of(unpack("flows_into.csv", folder), "FLOWS_INTO"))
                .edges(EdgeFile.of(unpack("lies_on.csv", folder), "LIES_ON"))
                .build();
    }

    private static Path unpack(String name, Path folder) throws IOException {
        Path file = folder.resolve(name);
        try (InputStream content = Objects.requireNonNull(DemoCommand.class.getResourceAsStream("demo/" + name))) {
            Files.copy(content, file);
        }
        return file;
    }
}
