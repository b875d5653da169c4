package dev.pergola.query.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pergola.storage.bulk.BulkTarget;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.folder.Generation;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.PageGeometry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A database folder to import into, beside the files that a test writes. */
final class Imports implements AutoCloseable {
    private final Path folder;
    private final DatabaseFolder database;

    Imports(Path folder) {
        this.folder = folder;
        this.database = DatabaseFolder.open(folder.resolve("database"));
    }

    /** Writes a file. The argument is what the command line would take, such as {@code Person=people.csv}. */
    VertexFile vertices(String argument, String text) {
        return VertexFile.parse(write(argument, text.getBytes(UTF_8)));
    }

    EdgeFile edges(String argument, String text) {
        return EdgeFile.parse(write(argument, text.getBytes(UTF_8)));
    }

    String write(String argument, byte[] bytes) {
        int name = argument.indexOf('=') + 1;
        try {
            Path file = folder.resolve(argument.substring(name));
            Files.createDirectories(file.getParent());
            return argument.substring(0, name) + Files.write(file, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes a file, and names it without saying what it holds. */
    ImportRequest.Builder graph(String name, String text) {
        return graph(name, text.getBytes(UTF_8));
    }

    ImportRequest.Builder graph(String name, byte[] bytes) {
        return ImportRequest.builder().graph(Path.of(write(name, bytes)));
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    /** The vertices, then the edges between their IDs, and then the warnings, each on a line. */
    String show(ImportRequest.Builder request) {
        try (ImportedGraph graph = load(request)) {
            return local(Stream.of(graph.vertexLines(), graph.edgeLines(Direction.OUT, "id"), graph.summary.warnings())
                    .flatMap(List::stream)
                    .collect(Collectors.joining("\n", "", "\n")));
        }
    }

    ImportRequest.Builder request(String vertexText) {
        return ImportRequest.builder().vertices(vertices("V=v.csv", vertexText));
    }

    ImportedGraph load(ImportRequest.Builder request) {
        return load(request, PageGeometry.DEFAULT, null, ImportProgress.NONE, () -> false);
    }

    ImportedGraph load(
            ImportRequest.Builder request,
            PageGeometry geometry,
            Snapshot before,
            ImportProgress progress,
            BooleanSupplier cancelled) {
        Generation draft = database.newGeneration();
        Path scratch = database.newScratchFolder();
        try (GraphImport input = new GraphImport(request.build(), scratch, progress, cancelled)) {
            ImportSummary summary = input.load(new BulkTarget(scratch, geometry, before), draft);
            return new ImportedGraph(summary, draft.open(), geometry);
        } finally {
            assertThat(scratch).isEmptyDirectory();
        }
    }

    /** The message of the {@code import_error}, without the folder in its paths. */
    String refusal(ImportRequest.Builder request) {
        CodedException error =
                catchThrowableOfType(CodedException.class, () -> load(request).close());
        assertThat(error).as("the import's error").isNotNull();
        assertThat(error.code()).isEqualTo(ErrorCode.IMPORT_ERROR);
        return local(error.getMessage());
    }

    String local(String message) {
        return message.replace(folder + "/", "");
    }

    DatabaseFolder database() {
        return database;
    }

    @Override
    public void close() {
        database.close();
    }
}
