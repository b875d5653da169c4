package dev.pergola.jdbc;

import dev.pergola.PergolaException;
import dev.pergola.Row;
import dev.pergola.query.syntax.ScriptText;
import dev.pergola.storage.error.CodedException;
import java.io.InputStream;
import java.io.Reader;
import java.lang.reflect.Method;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Serves {@link PreparedStatement}. It holds only the text and its values: the database caches plans by text. */
final class JdbcPreparedStatement extends JdbcStatement {
    private static final Facade<PreparedStatement, JdbcPreparedStatement> FACADE =
            new Facade<>(PreparedStatement.class, JdbcPreparedStatement.class, JdbcPreparedStatement::family);

    private final String text;
    private final boolean returnsKeys;

    /** The names of as many parameters as the text could have, found without parsing it. */
    private final String[] names;

    private final Map<String, @Nullable Object> values = new HashMap<>();
    private final List<Map<String, @Nullable Object>> batch = new ArrayList<>();
    private int item;

    JdbcPreparedStatement(JdbcConnection connection, String text, GeneratedKeys keys) {
        super(connection);
        this.text = keys.addedTo(text);
        this.returnsKeys = keys.applyTo(text);
        int marks = 0;
        for (int i = 0; i < text.length(); i++) {
            marks += text.charAt(i) == '?' || text.charAt(i) == '$' ? 1 : 0;
        }
        this.names = new String[marks];
        Arrays.setAll(names, position -> Integer.toString(position + 1));
    }

    private static Facade.@Nullable Call<JdbcPreparedStatement> family(Method method) {
        if (method.getDeclaringClass() == PreparedStatement.class
                && method.getName().startsWith("set")) {
            return setter(method);
        }
        return executing(method, (statement, arguments) -> {
            if (arguments.length > 0) {
                throw takesNoText();
            }
            statement.run(statement.text, statement.values, statement.returnsKeys);
            return null;
        });
    }

    /** Each setter takes a position and a value, and some a type, a calendar or a length after that. */
    private static Facade.Call<JdbcPreparedStatement> setter(Method method) {
        String name = method.getName();
        return (statement, arguments) -> {
            Object value = name.equals("setNull") ? null : arguments[1];
            Object detail = arguments.length > 2 ? arguments[2] : null;
            if (value instanceof InputStream || value instanceof Reader) {
                long length = detail instanceof Number given && !name.equals("setObject") ? given.longValue() : -1;
                value = Conversions.contentOf(value, length, name.equals("setAsciiStream"));
            } else if (value instanceof java.sql.Date date && detail instanceof Calendar calendar) {
                value = Conversions.dayOf(date, calendar);
            } else if (value instanceof java.sql.Time time && detail instanceof Calendar calendar) {
                value = Conversions.timeOf(time, calendar.getTimeZone());
            } else if (value != null && detail != null && name.equals("setObject")) {
                int type = detail instanceof SQLType named ? named.getVendorTypeNumber() : (Integer) detail;
                value = Conversions.to(SqlType.classFor(type), Conversions.toParameter(value));
            }
            int position = SqlErrors.fromZero((Integer) arguments[0], statement.names.length, "parameter");
            statement.values.put(statement.names[position], value == null ? null : Conversions.toParameter(value));
            return null;
        };
    }

    private static SQLException takesNoText() {
        return SqlErrors.of(SqlErrors.BAD_ARGUMENT, "A prepared statement has its text. Use a plain one for another.");
    }

    @Override
    Statement newFacade() {
        return FACADE.of(this);
    }

    @Override
    public String toString() {
        return text;
    }

    public void clearParameters() {
        values.clear();
    }

    public void addBatch() {
        batch.add(new HashMap<>(values));
    }

    @Override
    public void addBatch(String other) throws SQLException {
        throw takesNoText();
    }

    @Override
    public void clearBatch() {
        batch.clear();
    }

    /** The items commit together, with one write to the disk. */
    @Override
    public long[] executeLargeBatch() throws SQLException {
        cancellation.enter();
        try {
            return batch.size() <= 1 ? runItems() : connection.atomically(this::runItems);
        } catch (PergolaException e) {
            reset();
            long[] counts = new long[batch.size()];
            Arrays.fill(counts, Statement.EXECUTE_FAILED);
            String place = item < counts.length ? "item " + (item + 1) : "the commit";
            throw batchFailed(e, "That was " + place + " of the batch.", counts);
        } finally {
            cancellation.leave();
            batch.clear();
        }
    }

    private long[] runItems() {
        reset();
        long[] counts = new long[batch.size()];
        for (item = 0; item < counts.length; item++) {
            counts[item] = runToEnd(text, batch.get(item), returnsKeys);
        }
        return counts;
    }

    /** Null if the statement gives no result. Unless its result is open, also if it is not one query. */
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        ResultSet rows = getResultSet();
        if (rows != null && !rows.isClosed()) {
            return rows.getMetaData();
        }
        List<Row> columns = !returnsKeys && parsed(ScriptText::isOneQuery) ? connection.columnsOf(text) : List.of();
        return columns.isEmpty()
                ? null
                : JdbcColumns.ofResult(
                        columns.stream().map(column -> column.getString("name")).toList(),
                        columns.stream()
                                .map(column -> SizedType.spelled(column.getString("type")))
                                .toList());
    }

    public ParameterMetaData getParameterMetaData() {
        return JdbcColumns.ofParameters(parsed(ScriptText::positionalParameters));
    }

    private <T> T parsed(Function<String, T> question) {
        try {
            return question.apply(text);
        } catch (CodedException e) {
            throw new PergolaException(e);
        }
    }
}
