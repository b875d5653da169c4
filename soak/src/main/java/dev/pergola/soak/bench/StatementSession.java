package dev.pergola.soak.bench;

import dev.pergola.Pergola;
import dev.pergola.Rows;
import dev.pergola.soak.data.Dataset;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Statements through the Java API, whether embedded or a server's client. */
final class StatementSession implements Contender.Session {
    private final Pergola database;
    private final Function<Statement, String> textOf;

    /** The database is closed with this. */
    StatementSession(Pergola database, Dataset dataset) {
        this.database = database;
        this.textOf = Statement.textsOn(dataset, Statement::text);
    }

    @Override
    public void run(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
        String text = textOf.apply(statement);
        if (statement.writes()) {
            values.accept(database.execute(text, parameters).changes().edgesCreated());
            return;
        }
        try (Rows rows = database.query(text, parameters)) {
            int columns = rows.columns().size();
            while (rows.next()) {
                for (int column = 0; column < columns; column++) {
                    values.accept(rows.get(column));
                }
            }
        }
    }

    @Override
    public void close() {
        database.close();
    }
}
