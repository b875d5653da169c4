package dev.pergola.jdbc;

import dev.pergola.query.syntax.ScriptText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.RowIdLifetime;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Serves {@link DatabaseMetaData}. Fixed answers are in {@code features.properties}, and listings in the catalog. */
record JdbcMetaData(JdbcConnection connection, String url, Catalog catalog) implements Facade.Target {
    private static final Facade<DatabaseMetaData, JdbcMetaData> FACADE =
            new Facade<>(DatabaseMetaData.class, JdbcMetaData.class, JdbcMetaData::family);

    private static final Properties FEATURES = features();

    DatabaseMetaData facade() {
        return FACADE.of(this);
    }

    private static Facade.@Nullable Call<JdbcMetaData> family(Method method) {
        String name = method.getName();
        Class<?> type = method.getReturnType();
        if (type == ResultSet.class) {
            String like = name.endsWith("portedKeys") ? "getCrossReference" : name;
            List<String> columns = List.of(FEATURES.getProperty(like).split(" +", -1));
            return (metaData, arguments) -> JdbcResultSet.listing(
                    columns,
                    metaData.catalog.rowsOf(name, arguments).stream()
                            .<List<?>>map(row -> Catalog.inOrder(row, columns))
                            .toList());
        }
        String answer =
                switch (name) {
                    case "getDriverMajorVersion", "getDatabaseMajorVersion" -> "" + PergolaDriver.MAJOR_VERSION;
                    case "getDriverMinorVersion", "getDatabaseMinorVersion" -> "" + PergolaDriver.MINOR_VERSION;
                    case "getDriverVersion", "getDatabaseProductVersion" ->
                        PergolaDriver.MAJOR_VERSION + "." + PergolaDriver.MINOR_VERSION;
                    case "getSQLKeywords" -> String.join(",", ScriptText.keywords());
                    default -> FEATURES.getProperty(name, type.isPrimitive() ? "0" : null);
                };
        return answer == null ? null : (metaData, arguments) -> Conversions.to(type, answer);
    }

    private static Properties features() {
        try (InputStream file = JdbcMetaData.class.getResourceAsStream("features.properties")) {
            Properties features = new Properties();
            features.load(file);
            return features;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static boolean isIsolationLevel(int level) {
        return Integer.bitCount(level) == 1 && level > 0 && level <= Connection.TRANSACTION_SERIALIZABLE;
    }

    public Connection getConnection() {
        return connection.facade();
    }

    public String getURL() {
        return url;
    }

    public boolean supportsTransactionIsolationLevel(int level) {
        return isIsolationLevel(level);
    }

    public boolean supportsResultSetType(int type) {
        return type == ResultSet.TYPE_FORWARD_ONLY;
    }

    public boolean supportsResultSetConcurrency(int type, int concurrency) {
        return supportsResultSetType(type) && concurrency == ResultSet.CONCUR_READ_ONLY;
    }

    public boolean supportsResultSetHoldability(int holdability) {
        return holdability == connection.getHoldability();
    }

    public RowIdLifetime getRowIdLifetime() {
        return RowIdLifetime.ROWID_UNSUPPORTED;
    }

    @Override
    public void checkOpen() throws SQLException {
        connection.checkOpen();
    }
}
