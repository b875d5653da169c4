package dev.pergola.soak.bench;

import dev.pergola.soak.data.Dataset;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Statements through JDBC. Each is prepared once. */
final class JdbcSession implements Contender.Session {
    private record Prepared(PreparedStatement statement, List<String> parameters) {}

    private static final Pattern PARAMETER = Pattern.compile("\\$(\\w+)");

    private final Connection connection;
    private final Function<Statement, String> textOf;
    private final Map<Statement, Prepared> prepared = new EnumMap<>(Statement.class);
    private final Map<Statement, Integer> columnCounts = new EnumMap<>(Statement.class);

    JdbcSession(Connection connection, Function<Statement, String> textOf) {
        this.connection = connection;
        this.textOf = textOf;
    }

    static JdbcSession onPergola(Dataset dataset, Path store) throws IOException {
        try {
            return new JdbcSession(
                    DriverManager.getConnection("jdbc:pergola:" + store), Statement.textsOn(dataset, Statement::text));
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void run(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
        try {
            Prepared query = prepared.get(statement);
            if (query == null) {
                query = prepare(textOf.apply(statement));
                prepared.put(statement, query);
            }
            for (int i = 0; i < query.parameters().size(); i++) {
                query.statement()
                        .setObject(i + 1, parameters.get(query.parameters().get(i)));
            }
            if (statement.writes()) {
                values.accept(query.statement().executeLargeUpdate());
                return;
            }
            try (ResultSet rows = query.statement().executeQuery()) {
                if (!columnCounts.containsKey(statement)) {
                    columnCounts.put(statement, rows.getMetaData().getColumnCount());
                }
                int columns = columnCounts.get(statement);
                while (rows.next()) {
                    for (int column = 1; column <= columns; column++) {
                        values.accept(rows.getObject(column));
                    }
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private Prepared prepare(String text) throws SQLException {
        return new Prepared(
                connection.prepareStatement(PARAMETER.matcher(text).replaceAll("?")),
                PARAMETER.matcher(text).results().map(name -> name.group(1)).toList());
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
