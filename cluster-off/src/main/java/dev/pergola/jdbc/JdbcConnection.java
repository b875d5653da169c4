package dev.pergola.jdbc;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Row;
import dev.pergola.Rows;
import dev.pergola.Session;
import java.lang.reflect.Method;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves {@link Connection} with one session. Calls from several threads take turns. */
final class JdbcConnection implements Facade.Target {
    private static final Facade<Connection, JdbcConnection> FACADE =
            new Facade<>(Connection.class, JdbcConnection.class, JdbcConnection::family);

    /** How often a batch in a transaction of its own is tried, while it loses to other transactions. */
    private static final int BATCH_TRIES = 10;

    private final Address address;
    private final QueryOptions options;
    private final Pergola database;
    private final Session session;
    private final Connection facade = FACADE.of(this);
    private final ReentrantLock turn = new ReentrantLock();
    private final Set<JdbcStatement> statements = ConcurrentHashMap.newKeySet();
    private final Properties clientInfo = new Properties();
    private volatile boolean autoCommit = true;
    private volatile boolean readOnly;
    private volatile boolean closed;

    JdbcConnection(Address address) throws SQLException {
        this.address = address;
        this.options = address.options();
        this.database = address.open();
        try {
            this.session = database.session();
            String graph = address.graph();
            if (graph != null) {
                session.execute("USE " + JdbcStatement.quoted(graph));
            }
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    private static Facade.@Nullable Call<JdbcConnection> family(Method method) {
        return switch (method.getName()) {
            case "createStatement" ->
                (connection, arguments) -> {
                    checkCursor(arguments, 0);
                    return connection.track(new JdbcStatement(connection)).facade();
                };
            case "prepareStatement" ->
                (connection, arguments) -> {
                    checkCursor(arguments, 1);
                    GeneratedKeys keys = GeneratedKeys.askedBy(arguments);
                    return connection
                            .track(new JdbcPreparedStatement(connection, (String) arguments[0], keys))
                            .facade();
                };
            // There are no catalogs or schemas, and JDBC has such a driver ignore these.
            case "getCatalog", "getSchema", "setCatalog", "setSchema", "setNetworkTimeout" ->
                (connection, arguments) -> null;
            default -> null;
        };
    }

    private static void checkCursor(Object[] arguments, int first) throws SQLException {
        if (arguments.length >= first + 2
                && !(arguments[first].equals(ResultSet.TYPE_FORWARD_ONLY)
                        && arguments[first + 1].equals(ResultSet.CONCUR_READ_ONLY))) {
            throw SqlErrors.unsupported("results that scroll or can be updated");
        }
    }

    private JdbcStatement track(JdbcStatement statement) {
        statements.add(statement);
        return statement;
    }

    void forget(JdbcStatement statement) {
        statements.remove(statement);
    }

    Connection facade() {
        return facade;
    }

    QueryOptions options() {
        return options;
    }

    /** Runs a text until its first rows, in the connection's transaction if it is to have one. */
    Rows query(String text, Map<String, ?> parameters, QueryOptions limits) {
        turn.lock();
        try {
            if (!autoCommit && session.state() == Session.State.AUTO_COMMIT) {
                begin();
            }
            return session.query(text, parameters, limits);
        } finally {
            turn.unlock();
        }
    }

    /** The names and types that one query's result would have. It neither runs the query nor starts a transaction. */
    List<Row> columnsOf(String query) {
        turn.lock();
        try {
            return session.execute("EXPLAIN COLUMNS " + query, Map.of(), options)
                    .rows();
        } finally {
            turn.unlock();
        }
    }

    /** Runs queries that commit together: in the connection's transaction, or else in one of their own. */
    <T> T atomically(Supplier<T> queries) {
        turn.lock();
        try {
            return autoCommit && session.state() == Session.State.AUTO_COMMIT ? committed(queries) : queries.get();
        } finally {
            turn.unlock();
        }
    }

    private <T> T committed(Supplier<T> queries) {
        for (int tries = 1; ; tries++) {
            begin();
            try {
                T result = queries.get();
                end("COMMIT");
                return result;
            } catch (PergolaException e) {
                if (!e.retryable() || tries == BATCH_TRIES) {
                    throw e;
                }
            } finally {
                rollBackRegardless();
            }
        }
    }

    /** An interrupt that stopped the work must not stop its rollback too. */
    private void rollBackRegardless() {
        boolean interrupted = Thread.interrupted();
        try {
            end("ROLLBACK");
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void begin() {
        session.execute(readOnly ? "START TRANSACTION READ ONLY" : "START TRANSACTION");
    }

    private void end(String statement) {
        turn.lock();
        try {
            if (session.state() != Session.State.AUTO_COMMIT) {
                session.execute(statement, Map.of(), options);
            }
        } finally {
            turn.unlock();
        }
    }

    private void requireManualCommit() throws SQLException {
        if (autoCommit && session.state() == Session.State.AUTO_COMMIT) {
            throw SqlErrors.of(
                    SqlErrors.BAD_TRANSACTION_STATE, "There is no transaction. Call setAutoCommit(false) first.");
        }
    }

    @Override
    public void checkOpen() throws SQLException {
        if (closed) {
            throw SqlErrors.of(SqlErrors.CONNECTION_CLOSED, "The connection is closed. Open another.");
        }
    }

    @Override
    public @Nullable Object wrapped(Class<?> type) {
        return type == Pergola.class ? database : null;
    }

    @Override
    public String toString() {
        return "Connection to " + address.url();
    }

    public void setAutoCommit(boolean wanted) {
        if (wanted && !autoCommit) {
            end("COMMIT");
        }
        autoCommit = wanted;
    }

    public boolean getAutoCommit() {
        return autoCommit;
    }

    public void commit() throws SQLException {
        requireManualCommit();
        end("COMMIT");
    }

    public void rollback() throws SQLException {
        requireManualCommit();
        rollBackRegardless();
    }

    public void setReadOnly(boolean wanted) throws SQLException {
        if (wanted != readOnly && session.state() != Session.State.AUTO_COMMIT) {
            throw SqlErrors.of(
                    SqlErrors.BAD_TRANSACTION_STATE, "A transaction is open. End it before calling setReadOnly.");
        }
        readOnly = wanted;
    }

    public boolean isReadOnly() {
        return readOnly;
    }

    /** Every level is served by the strictest. */
    public void setTransactionIsolation(int level) throws SQLException {
        if (!JdbcMetaData.isIsolationLevel(level)) {
            throw SqlErrors.unsupported("the isolation level " + level);
        }
    }

    public int getTransactionIsolation() {
        return Connection.TRANSACTION_SERIALIZABLE;
    }

    public void setHoldability(int holdability) throws SQLException {
        if (holdability != getHoldability()) {
            throw SqlErrors.unsupported("results that close at a commit");
        }
    }

    public int getHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    public DatabaseMetaData getMetaData() {
        return new JdbcMetaData(this, address.url(), new Catalog(database)).facade();
    }

    public Array createArrayOf(String typeName, Object[] items) throws SQLException {
        return JdbcArray.of((List<?>) Conversions.toParameter(Arrays.asList(items)));
    }

    public String nativeSQL(String text) {
        return text;
    }

    public @Nullable SQLWarning getWarnings() {
        return null;
    }

    public void clearWarnings() {}

    public Map<String, Class<?>> getTypeMap() {
        return Map.of();
    }

    public int getNetworkTimeout() {
        return 0;
    }

    public void setClientInfo(String name, @Nullable String value) {
        clientInfo.compute(name, (key, old) -> value);
    }

    public void setClientInfo(Properties properties) {
        clientInfo.clear();
        clientInfo.putAll(properties);
    }

    public @Nullable String getClientInfo(String name) {
        return clientInfo.getProperty(name);
    }

    public Properties getClientInfo() {
        return (Properties) clientInfo.clone();
    }

    public boolean isValid(int seconds) throws SQLException {
        SqlErrors.notNegative(seconds, "timeout");
        try {
            return !closed && database.graphs() != null;
        } catch (PergolaException e) {
            return false;
        }
    }

    public boolean isClosed() {
        return closed;
    }

    public void abort(Executor executor) {
        closed = true;
        executor.execute(this::close);
    }

    /** Rolls back an open transaction, and cancels what is running. */
    public void close() {
        closed = true;
        try (database;
                session) {
            statements.forEach(JdbcStatement::close);
        }
    }
}
