package dev.pergola.jdbc;

import static java.util.Map.entry;

import dev.pergola.PergolaException;
import dev.pergola.Rows;
import dev.pergola.storage.model.ColumnType;
import java.lang.reflect.Method;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Serves {@link ResultSet}, forward only. Rows are computed as they are read. */
final class JdbcResultSet implements Facade.Target {
    private static final Facade<ResultSet, JdbcResultSet> FACADE =
            new Facade<>(ResultSet.class, JdbcResultSet.class, JdbcResultSet::family);

    /** How many rows may be read ahead to find a value, and so a type, for a column that has none declared. */
    private static final int ROWS_FOR_TYPES = 1000;

    /** What a getter of a primitive gives for NULL. */
    private static final Map<Class<?>, Object> ZEROS = Map.ofEntries(
            entry(boolean.class, false),
            entry(byte.class, (byte) 0),
            entry(short.class, (short) 0),
            entry(int.class, 0),
            entry(long.class, 0L),
            entry(float.class, 0f),
            entry(double.class, 0d));

    private static final Set<String> CURSOR_SETTINGS =
            Set.of("setFetchSize", "setFetchDirection", "clearWarnings", "getWarnings");

    private final @Nullable JdbcStatement statement;
    private final @Nullable Rows rows;
    private final List<String> columns;
    private final List<@Nullable ColumnType> declared;
    private final ResultSet facade = FACADE.of(this);
    private final Deque<List<?>> ahead = new ArrayDeque<>(1);
    private long rowsLeft;
    private @Nullable PergolaException failure;
    private @Nullable ResultSetMetaData metaData;
    private @Nullable List<?> current;
    private long position;
    private boolean afterLast;
    private boolean wasNull;
    private volatile boolean closed;

    /** A limit of 0 is none. */
    JdbcResultSet(JdbcStatement statement, Rows rows, long maxRows) {
        this.statement = statement;
        this.rows = rows;
        this.columns = rows.columns();
        this.declared = rows.columnTypes();
        this.rowsLeft = maxRows == 0 ? Long.MAX_VALUE : maxRows;
    }

    private JdbcResultSet(List<String> columns, List<@Nullable ColumnType> declared) {
        this.statement = null;
        this.rows = null;
        this.columns = columns;
        this.declared = declared;
    }

    /** Rows that are at hand. */
    static ResultSet listing(List<String> columns, List<List<?>> rows) {
        return listing(columns, Collections.nCopies(columns.size(), null), rows);
    }

    static ResultSet listing(List<String> columns, List<@Nullable ColumnType> declared, List<List<?>> rows) {
        JdbcResultSet listing = new JdbcResultSet(columns, declared);
        listing.ahead.addAll(rows);
        return listing.facade;
    }

    /** Each getter takes a column by position or name, and converts to its return type or to a class that it is given. */
    private static Facade.@Nullable Call<JdbcResultSet> family(Method method) {
        Class<?> returned = method.getReturnType();
        if (CURSOR_SETTINGS.contains(method.getName())) {
            return (result, arguments) -> null;
        } else if (!method.getName().startsWith("get") || method.getParameterCount() == 0) {
            return null;
        }
        return (result, arguments) -> {
            int column = arguments[0] instanceof Integer position ? position : result.findColumn((String) arguments[0]);
            Object value = result.valueAt(column);
            Object detail = arguments.length > 1 ? arguments[1] : null;
            Class<?> type = detail instanceof Class<?> wanted ? wanted : returned;
            if (value == null) {
                return ZEROS.get(type);
            } else if (type == Date.class && detail instanceof Calendar calendar) {
                return Conversions.startOf((LocalDate) Conversions.to(LocalDate.class, value), calendar);
            } else if (type == Time.class && detail instanceof Calendar calendar) {
                return Conversions.timeAt((LocalTime) Conversions.to(LocalTime.class, value), calendar.getTimeZone());
            } else if (type == Object.class && isNarrow(result.declared.get(column - 1))) {
                return Conversions.to(Integer.class, value);
            }
            return Conversions.to(type, value);
        };
    }

    /** JDBC gives the values of these types as an {@link Integer}. */
    private static boolean isNarrow(@Nullable ColumnType type) {
        return type != null && (type.base() == ColumnType.Base.INTEGER || type.base() == ColumnType.Base.SMALLINT);
    }

    ResultSet facade() {
        return facade;
    }

    /** The next read fails as cancelled. */
    void cancel() {
        if (rows != null) {
            rows.close();
        }
    }

    private @Nullable Object valueAt(int column) throws SQLException {
        if (current == null || afterLast) {
            throw SqlErrors.of(
                    SqlErrors.NO_CURRENT_ROW, "The result is on no row. Read it only after next() has returned true.");
        }
        Object value = current.get(SqlErrors.fromZero(column, columns.size(), "column"));
        wasNull = value == null;
        return value;
    }

    /** Reads one more row ahead, if there is one. A failure waits until the rows before it have been read. */
    private boolean fetch() {
        if (rowsLeft == 0 || rows == null || statement == null) {
            return false;
        }
        try {
            if (rows.next()) {
                ahead.add(rows.values());
                if (--rowsLeft == 0) {
                    rows.close();
                }
                return true;
            }
            statement.warnOf(rows.summary());
        } catch (PergolaException e) {
            failure = e;
        }
        rowsLeft = 0;
        return false;
    }

    private boolean hasNext() {
        if (!ahead.isEmpty() || fetch()) {
            return true;
        } else if (failure != null) {
            throw failure;
        }
        return false;
    }

    private static boolean noteTypes(List<?> row, SizedType[] types) {
        boolean complete = true;
        for (int column = 0; column < types.length; column++) {
            types[column] =
                    types[column].type() == SqlType.ANY ? SizedType.of(SqlType.of(row.get(column))) : types[column];
            complete &= types[column].type() != SqlType.ANY;
        }
        return complete;
    }

    @Override
    public void checkOpen() throws SQLException {
        if (closed) {
            throw SqlErrors.of(SqlErrors.OBJECT_CLOSED, "The result is closed. Run its statement again.");
        }
    }

    public boolean next() {
        afterLast = !hasNext();
        if (!afterLast) {
            current = ahead.remove();
            position++;
        }
        return !afterLast;
    }

    public boolean wasNull() {
        return wasNull;
    }

    /** The first column of this exact name, or else of this name in any case. */
    public int findColumn(String name) throws SQLException {
        int found = columns.indexOf(name);
        for (int column = 0; found < 0 && column < columns.size(); column++) {
            found = columns.get(column).equalsIgnoreCase(name) ? column : found;
        }
        if (found < 0) {
            throw SqlErrors.of(
                    SqlErrors.NO_SUCH_COLUMN, "There is no column " + name + ". The columns are " + columns + ".");
        }
        return found + 1;
    }

    public ResultSetMetaData getMetaData() {
        if (metaData == null) {
            SizedType[] types = SizedType.declared(declared).toArray(SizedType[]::new);
            boolean complete =
                    !Arrays.asList(types).contains(SizedType.ANY) || (current != null && noteTypes(current, types));
            for (List<?> row : ahead) {
                complete = complete || noteTypes(row, types);
            }
            while (!complete && ahead.size() < ROWS_FOR_TYPES && fetch()) {
                complete = noteTypes(ahead.getLast(), types);
            }
            metaData = JdbcColumns.ofResult(columns, List.of(types));
        }
        return metaData;
    }

    public int getRow() {
        return afterLast ? 0 : (int) position;
    }

    public boolean isBeforeFirst() {
        return position == 0 && hasNext();
    }

    public boolean isFirst() {
        return getRow() == 1;
    }

    public boolean isLast() {
        return position > 0 && !afterLast && !hasNext();
    }

    public boolean isAfterLast() {
        return afterLast && position > 0;
    }

    public boolean rowUpdated() {
        return false;
    }

    public boolean rowInserted() {
        return false;
    }

    public boolean rowDeleted() {
        return false;
    }

    public int getType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    public int getConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    public int getHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    public int getFetchDirection() {
        return ResultSet.FETCH_FORWARD;
    }

    public int getFetchSize() {
        return statement == null ? 0 : statement.getFetchSize();
    }

    public @Nullable Statement getStatement() {
        return statement == null ? null : statement.facade();
    }

    public boolean isClosed() {
        return closed;
    }

    public void close() {
        if (!closed) {
            closed = true;
            cancel();
            if (statement != null) {
                statement.resultClosed(this);
            }
        }
    }
}
