package dev.pergola.cli.shell;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Row;
import dev.pergola.Rows;
import dev.pergola.Session;
import dev.pergola.Settings;
import dev.pergola.query.syntax.ParsedStatement;
import dev.pergola.query.syntax.QueryParser;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.error.ErrorCode;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session on a folder. A missing database is created by the first text that writes or starts a transaction. */
final class FolderConnection implements Connection {
    private record Open(Pergola database, Session session) {}

    private final Path folder;
    private final QueryOptions options;
    private @Nullable Open open;

    FolderConnection(Path folder, QueryOptions options) {
        this.folder = folder;
        this.options = options;
        try {
            open(() -> false);
        } catch (PergolaException e) {
            if (e.errorCode() != ErrorCode.DATABASE_NOT_FOUND) {
                throw e;
            }
        }
    }

    @Override
    public void run(String text, Map<String, ?> parameters, Consumer<Rows> eachResult, Consumer<String> notes) {
        open(() -> mayWrite(text)).session().queryEach(text, parameters, options.withGraph(graph()), eachResult);
    }

    @Override
    public Row describeGraph() {
        try (Rows rows = open(() -> false)
                .database()
                .query("DESCRIBE GRAPH", Map.of(), QueryOptions.DEFAULT.withGraph(graph()))) {
            return rows.toList().get(0);
        }
    }

    @Override
    public @Nullable String graph() {
        String used = open == null ? null : open.session().graph();
        return used != null ? used : options.graph();
    }

    @Override
    public Session.State state() {
        return open == null ? Session.State.AUTO_COMMIT : open.session().state();
    }

    @Override
    public void close() {
        if (open != null) {
            try {
                open.session().close();
            } finally {
                open.database().close();
            }
        }
    }

    private Open open(BooleanSupplier create) {
        if (open == null) {
            Pergola database = Pergola.open(folder, Settings.DEFAULT.withCreateIfMissing(create.getAsBoolean()));
            open = new Open(database, database.session());
        }
        return open;
    }

    private static boolean mayWrite(String text) {
        return QueryParser.parse(text).stream()
                .map(ParsedStatement::statement)
                .anyMatch(statement -> statement.writes() || statement instanceof Statement.StartTransaction);
    }
}
