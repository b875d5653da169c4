package dev.pergola.soak.peers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.neo4j.cli.AdminTool;
import org.neo4j.cli.ExecutionContext;
import org.neo4j.configuration.GraphDatabaseSettings;

/** Neo4j's bulk importer. */
final class Neo4jImporter {
    private Neo4jImporter() {}

    /** Makes a store in a folder. The options name the files, as for neo4j-admin. */
    static void run(Path store, List<String> options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "database",
                "import",
                "full",
                GraphDatabaseSettings.DEFAULT_DATABASE_NAME,
                "--report-file=" + store.resolve("import.report")));
        arguments.addAll(options);
        int status = AdminTool.execute(
                new ExecutionContext(store, Neo4jContender.configure(store)), arguments.toArray(String[]::new));
        if (status != 0) {
            throw new IOException("Neo4j's importer ended with status " + status);
        }
    }
}
