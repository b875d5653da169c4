package dev.pergola.soak.bench;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads through JDBC. Each statement is prepared once, and has at most the one parameter {@code $a}. */
final class JdbcSession implements Contender.Session {
    private record Prepared(PreparedStatement statement, boolean hasParameter, int columns) {}

    private final Connection connection;
    private final Function<Statement, String> textOf;
    private final Map<Statement, Prepared> prepared = new EnumMap<>(Statement.class);

    JdbcSession(Connection connection, Function<Statement, String> textOf) {
        this.connection = connection;
        this.textOf = textOf;
    }

    @Override
    public void run(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
        try {
            Prepared query = prepared.get(statement);
            if (query == null) {
                query = prepare(textOf.apply(statement));
                prepared.put(statement, query);
            }
            if (query.hasParameter()) {
                query.statement().setObject(1, parameters.get("a"));
            }
            try (ResultSet rows = query.statement().executeQuery()) {
                while (rows.next()) {
                    for (int column = 1; column <= query.columns(); column++) {
                        values.accept(rows.getObject(column));
                    }
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private Prepared prepare(String text) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(text.replace("$a", "?"));
        boolean hasParameter = text.contains("$a");
        if (hasParameter) {
            statement.setLong(1, 0);
        }
        try (ResultSet rows = statement.executeQuery()) {
            return new Prepared(statement, hasParameter, rows.getMetaData().getColumnCount());
        }
    }

    @Override
    public void close() throws IOException {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }
}
