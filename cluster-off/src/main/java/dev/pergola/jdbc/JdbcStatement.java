package dev.pergola.jdbc;

import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Row;
import dev.pergola.Rows;
import dev.pergola.Summary;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.model.ColumnType;
import java.lang.reflect.Method;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Serves {@link Statement}, for one thread at a time. Any thread may cancel or close it. */
sealed class JdbcStatement implements Facade.Target permits JdbcPreparedStatement {
    private static final Facade<Statement, JdbcStatement> FACADE =
            new Facade<>(Statement.class, JdbcStatement.class, JdbcStatement::family);

    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w*");
    private static final long NO_COUNT = -1;

    final JdbcConnection connection;
    final Cancellation cancellation = new Cancellation();

    private final List<String> batch = new ArrayList<>();
    private @Nullable Statement facade;
    private QueryOptions options;
    private int timeoutSeconds;
    private long maxRows;
    private int fetchSize;
    private boolean poolable;
    private boolean closesOnCompletion;
    private volatile boolean closed;

    private volatile @Nullable JdbcResultSet result;
    private long updateCount = NO_COUNT;
    private List<String> keyColumns = List.of();
    private List<@Nullable ColumnType> keyTypes = List.of();
    private final List<Row> keys = new ArrayList<>();
    private @Nullable SQLWarning warnings;

    JdbcStatement(JdbcConnection connection) {
        this.connection = connection;
        this.options = connection.options();
    }

    private static Facade.@Nullable Call<JdbcStatement> family(Method method) {
        return executing(method, (statement, arguments) -> {
            String text = (String) arguments[0];
            GeneratedKeys wanted = GeneratedKeys.askedBy(arguments);
            statement.run(wanted.addedTo(text), Map.of(), wanted.applyTo(text));
            return null;
        });
    }

    /** The methods that run a text differ only in what they then return. */
    static <T extends JdbcStatement> Facade.@Nullable Call<T> executing(Method method, Facade.Call<T> run) {
        Facade.Call<JdbcStatement> outcome =
                switch (method.getName()) {
                    case "execute" -> (statement, arguments) -> statement.result != null;
                    case "executeQuery" -> (statement, arguments) -> statement.requireRows();
                    case "executeUpdate" -> (statement, arguments) -> narrow(statement.requireCount());
                    case "executeLargeUpdate" -> (statement, arguments) -> statement.requireCount();
                    default -> null;
                };
        return outcome == null
                ? null
                : (statement, arguments) -> {
                    run.on(statement, arguments);
                    return outcome.on(statement, arguments);
                };
    }

    static String quoted(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    /** A plain name stays unquoted, so that its case does not matter. */
    static String name(String name) {
        return PLAIN_NAME.matcher(name).matches() ? name : quoted(name);
    }

    final Statement facade() {
        if (facade == null) {
            facade = newFacade();
        }
        return facade;
    }

    Statement newFacade() {
        return FACADE.of(this);
    }

    final void run(String text, Map<String, ?> parameters, boolean returnsKeys) {
        reset();
        cancellation.enter();
        try {
            Rows rows = connection.query(text, parameters, options);
            if (returnsKeys || rows.columns().isEmpty()) {
                updateCount = finish(rows, returnsKeys);
            } else {
                result = new JdbcResultSet(this, rows, maxRows);
            }
        } finally {
            cancellation.leave();
        }
    }

    /** Runs one item of a batch, and returns its count. Rows that are not keys are dropped. */
    final long runToEnd(String text, Map<String, ?> parameters, boolean returnsKeys) {
        return finish(connection.query(text, parameters, options), returnsKeys);
    }

    private long finish(Rows rows, boolean returnsKeys) {
        try (rows) {
            if (returnsKeys) {
                keyColumns = rows.columns();
                keyTypes = rows.columnTypes();
            }
            while (rows.next()) {
                if (returnsKeys) {
                    keys.add(rows.row());
                }
            }
            warnOf(rows.summary());
            ChangeCounts changes = rows.summary().changes();
            return changes.rows()
                    + changes.verticesCreated()
                    + changes.verticesChanged()
                    + changes.verticesDeleted()
                    + changes.edgesCreated()
                    + changes.edgesChanged()
                    + changes.edgesDeleted();
        }
    }

    /** Forgets the outcome of the last run. */
    final void reset() {
        dropResult();
        keyColumns = List.of();
        keyTypes = List.of();
        keys.clear();
        warnings = null;
    }

    final void warnOf(Summary summary) {
        for (String text : summary.warnings()) {
            SQLWarning warning = new SQLWarning(text, "01000");
            if (warnings == null) {
                warnings = warning;
            } else {
                warnings.setNextWarning(warning);
            }
        }
    }

    final void resultClosed(JdbcResultSet which) {
        if (closesOnCompletion && which == result) {
            close();
        }
    }

    static BatchUpdateException batchFailed(PergolaException failure, String place, long[] counts) {
        SQLException error = SqlErrors.of(failure);
        BatchUpdateException batchError =
                new BatchUpdateException(error.getMessage() + " " + place, error.getSQLState(), 0, counts, error);
        batchError.setNextException(error);
        return batchError;
    }

    private void dropResult() {
        JdbcResultSet open = result;
        result = null;
        updateCount = NO_COUNT;
        if (open != null) {
            open.close();
        }
    }

    private ResultSet requireRows() throws SQLException {
        JdbcResultSet open = result;
        if (open == null) {
            throw SqlErrors.of(SqlErrors.NO_ROWS, "The statement ran, but returns no rows. Use executeUpdate for it.");
        }
        return open.facade();
    }

    private long requireCount() throws SQLException {
        if (result != null) {
            dropResult();
            throw SqlErrors.of(
                    SqlErrors.UNEXPECTED_ROWS, "The statement ran, but returns rows. Use executeQuery for it.");
        }
        return updateCount;
    }

    private static int narrow(long count) {
        return (int) Math.min(count, Integer.MAX_VALUE);
    }

    @Override
    public void checkOpen() throws SQLException {
        connection.checkOpen();
        if (closed) {
            throw SqlErrors.of(SqlErrors.OBJECT_CLOSED, "The statement is closed. Make another.");
        }
    }

    public void addBatch(String text) throws SQLException {
        batch.add(text);
    }

    public void clearBatch() {
        batch.clear();
    }

    public int[] executeBatch() throws SQLException {
        return Arrays.stream(executeLargeBatch())
                .mapToInt(JdbcStatement::narrow)
                .toArray();
    }

    /** The texts may be of any kind, so each runs as it would alone. The first that fails ends the batch. */
    public long[] executeLargeBatch() throws SQLException {
        reset();
        long[] counts = new long[batch.size()];
        int done = 0;
        cancellation.enter();
        try {
            for (; done < counts.length; done++) {
                counts[done] = runToEnd(batch.get(done), Map.of(), false);
            }
            return counts;
        } catch (PergolaException e) {
            throw batchFailed(e, "That was item " + (done + 1) + " of the batch.", Arrays.copyOf(counts, done));
        } finally {
            cancellation.leave();
            batch.clear();
        }
    }

    public @Nullable ResultSet getResultSet() {
        JdbcResultSet open = result;
        return open == null ? null : open.facade();
    }

    public int getUpdateCount() {
        return narrow(updateCount);
    }

    public long getLargeUpdateCount() {
        return updateCount;
    }

    public boolean getMoreResults() {
        dropResult();
        return false;
    }

    public boolean getMoreResults(int current) throws SQLException {
        if (current == Statement.KEEP_CURRENT_RESULT) {
            throw SqlErrors.unsupported("several open results of one statement");
        }
        return getMoreResults();
    }

    public ResultSet getGeneratedKeys() {
        return JdbcResultSet.listing(
                keyColumns, keyTypes, keys.stream().<List<?>>map(Row::values).toList());
    }

    public void cancel() {
        cancellation.cancel();
        JdbcResultSet open = result;
        if (open != null) {
            open.cancel();
        }
    }

    public void setQueryTimeout(int seconds) throws SQLException {
        timeoutSeconds = (int) SqlErrors.notNegative(seconds, "timeout");
        options = seconds == 0 ? connection.options() : connection.options().withTimeout(Duration.ofSeconds(seconds));
    }

    public int getQueryTimeout() {
        return timeoutSeconds;
    }

    public void setMaxRows(int rows) throws SQLException {
        setLargeMaxRows(rows);
    }

    public void setLargeMaxRows(long rows) throws SQLException {
        maxRows = SqlErrors.notNegative(rows, "number of rows");
    }

    public int getMaxRows() {
        return narrow(maxRows);
    }

    public long getLargeMaxRows() {
        return maxRows;
    }

    public void setFetchSize(int rows) throws SQLException {
        fetchSize = (int) SqlErrors.notNegative(rows, "fetch size");
    }

    public int getFetchSize() {
        return fetchSize;
    }

    public void setFetchDirection(int hint) {}

    public int getFetchDirection() {
        return ResultSet.FETCH_FORWARD;
    }

    public void setMaxFieldSize(int bytes) throws SQLException {
        if (bytes != 0) {
            throw SqlErrors.unsupported("cutting values short");
        }
    }

    public int getMaxFieldSize() {
        return 0;
    }

    /** Braces belong to GQL, so there is no escape syntax to turn on. */
    public void setEscapeProcessing(boolean enable) {}

    public int getResultSetType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    public int getResultSetConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    public int getResultSetHoldability() {
        return connection.getHoldability();
    }

    public void setPoolable(boolean wanted) {
        poolable = wanted;
    }

    public boolean isPoolable() {
        return poolable;
    }

    public void closeOnCompletion() {
        closesOnCompletion = true;
    }

    public boolean isCloseOnCompletion() {
        return closesOnCompletion;
    }

    public @Nullable SQLWarning getWarnings() {
        return warnings;
    }

    public void clearWarnings() {
        warnings = null;
    }

    public Connection getConnection() {
        return connection.facade();
    }

    public boolean isClosed() {
        return closed;
    }

    public void close() {
        closed = true;
        cancellation.cancel();
        dropResult();
        connection.forget(this);
    }
}
