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
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A session that lasts from one input to the next. A missing database is created by the first text that writes or starts a transaction. */
public final class Connection implements AutoCloseable {
    private record Open(Pergola database, Session session) {}

    private final Function<Settings, Pergola> opener;
    private final QueryOptions options;
    private @Nullable Open open;

    public Connection(Function<Settings, Pergola> opener, QueryOptions options) {
        this.opener = opener;
        this.options = options;
        try {
            open(() -> false);
        } catch (PergolaException e) {
            if (e.errorCode() != ErrorCode.DATABASE_NOT_FOUND) {
                throw e;
            }
        }
    }

    boolean hasDatabase() {
        return open != null;
    }

    /** Runs a text. An interrupt cancels it. */
    void run(String text, Map<String, ?> parameters, Consumer<Rows> eachResult) {
        open(() -> mayWrite(text)).session().queryEach(text, parameters, options.withGraph(graph()), eachResult);
    }

    /** The row of {@code DESCRIBE GRAPH}, read outside any transaction. */
    Row describeGraph() {
        try (Rows rows = open(() -> false)
                .database()
                .query("DESCRIBE GRAPH", Map.of(), QueryOptions.DEFAULT.withGraph(graph()))) {
            return rows.toList().get(0);
        }
    }

    @Nullable
    String graph() {
        String used = open == null ? null : open.session().graph();
        return used != null ? used : options.graph();
    }

    Session.State state() {
        return open == null ? Session.State.AUTO_COMMIT : open.session().state();
    }

    /** Rolls back an open transaction. */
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
            Pergola database = opener.apply(Settings.DEFAULT.withCreateIfMissing(create.getAsBoolean()));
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
