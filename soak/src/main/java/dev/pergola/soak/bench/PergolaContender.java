package dev.pergola.soak.bench;

import dev.pergola.Pergola;
import dev.pergola.Rows;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.VertexFile;
import dev.pergola.soak.data.Dataset;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;

/** Pergola, embedded, with its default settings. */
public final class PergolaContender implements Contender {
    @Override
    public Loaded load(Dataset dataset, Path files, Path store) throws IOException {
        long start = System.nanoTime();
        try (Pergola database = Pergola.open(store)) {
            ImportRequest.Builder request = ImportRequest.builder();
            dataset.vertexFiles()
                    .forEach(file -> request.vertices(new VertexFile(files.resolve(file.file()), file.labels())));
            dataset.edgeFiles().forEach(file -> request.edges(EdgeFile.of(files.resolve(file.file()), file.label())));
            database.importCsv(request.build());
        }
        return new Loaded(Duration.ofNanos(System.nanoTime() - start), PathUtils.sizeOfDirectory(store));
    }

    @Override
    public Session open(Dataset dataset, Path store) {
        Pergola database = Pergola.open(store);
        database.execute("MATCH (a:" + dataset.vertexFiles().get(0).labels().get(0) + " {id: 0}) RETURN a");
        return new Embedded(database);
    }

    private record Embedded(Pergola database) implements Session {
        @Override
        public void run(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
            if (statement.writes()) {
                values.accept(
                        database.execute(statement.text(), parameters).changes().edgesCreated());
                return;
            }
            try (Rows rows = database.query(statement.text(), parameters)) {
                int columns = rows.columns().size();
                while (rows.next()) {
                    for (int column = 0; column < columns; column++) {
                        values.accept(rows.get(column));
                    }
                }
            }
        }

        @Override
        public void close() {
            database.close();
        }
    }
}
