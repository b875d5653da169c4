package dev.pergola.soak.journey;

import dev.pergola.Pergola;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.VertexFile;
import java.nio.file.Path;
import java.util.List;

/**
 * A journey on a native graph, which Neo4j can run too. Its files have the headers of neo4j-admin, which both importers
 * read: {@code id:ID} with integers that are unique over all files, {@code :START_ID}, {@code :END_ID}, {@code :TYPE},
 * {@code :LABEL}, and types such as {@code since:long}.
 */
public interface NativeJourney extends Journey {
    List<VertexFile> vertexFiles(Path folder);

    List<EdgeFile> edgeFiles(Path folder);

    /** Statements to run after the import, which has made a unique index on {@code id} for each first label. */
    List<String> indexes();

    /** The same for Neo4j, whose importer makes no index. */
    List<String> cypherIndexes();

    @Override
    default void load(Pergola database, Path folder) {
        ImportRequest.Builder request = ImportRequest.builder();
        vertexFiles(folder).forEach(request::vertices);
        edgeFiles(folder).forEach(request::edges);
        database.importFiles(request.build());
        indexes().forEach(database::execute);
        database.execute("ANALYZE GRAPH");
    }

    @Override
    default Progress progress() {
        return Progress.IN_GRAPH;
    }
}
