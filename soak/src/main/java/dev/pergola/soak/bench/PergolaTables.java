package dev.pergola.soak.bench;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.soak.data.CompanyTables;
import dev.pergola.storage.access.AccessPaths;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Pergola on {@link CompanyTables}. It refuses to be timed unless its plans take the access paths that are meant. */
final class PergolaTables implements Contender.Session {
    /** It reads every page that the timed queries can need. */
    private static final String CACHE_FILLER =
            "USE company MATCH (:person)-[:knows|works_at]->(b) RETURN max(b.id), max(b.country)";

    private final Pergola database;
    private final Contender.Session embedded;
    private final JdbcSession jdbc;

    PergolaTables(Pergola database, Contender.Session embedded, JdbcSession jdbc) {
        this.jdbc = jdbc;
        this.database = database;
        this.embedded = embedded;
        for (Statement statement : List.of(Statement.PGQ_1, Statement.PGQ_2, Statement.PGQ_3)) {
            String plan = database.execute("EXPLAIN " + statement.text()).rows().toString();
            if (statement == Statement.PGQ_3
                    ? !plan.contains(AccessPaths.FALLBACK)
                    : !plan.contains("relation_index_seek") || plan.contains("_scan")) {
                throw new IllegalStateException(statement + " has the wrong access path: " + plan);
            }
        }
        database.execute(CACHE_FILLER);
    }

    @Override
    public void run(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
        switch (statement) {
            case ADD_EDGE -> database.execute("INSERT INTO knows (a, b, weight) VALUES ($a, $b, $weight)", parameters);
            case REMOVE_EDGE -> database.execute("DELETE FROM knows WHERE a = $a AND b = $b", parameters);
            case REWEIGH_EDGE ->
                database.execute("UPDATE knows SET weight = weight + 1 WHERE a = $a AND b = $b", parameters);
            case PGQ_3 -> values.accept(refusal(parameters));
            default -> embedded.run(statement, parameters, values);
        }
    }

    private String refusal(Map<String, Object> parameters) {
        try {
            database.execute(Statement.PGQ_3.text(), parameters);
        } catch (PergolaException e) {
            if (e.errorCode() != ErrorCode.BUDGET_EXCEEDED) {
                throw e;
            }
            return e.code();
        }
        throw new IllegalStateException("PGQ-3 was answered, though its table has no index.");
    }

    @Override
    public Contender.Session throughJdbc() {
        return jdbc;
    }

    @Override
    public void close() throws IOException {
        try (embedded) {
            jdbc.close();
        }
    }
}
