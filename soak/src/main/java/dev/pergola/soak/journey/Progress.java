package dev.pergola.soak.journey;

import dev.pergola.Pergola;
import dev.pergola.Session;
import dev.pergola.Statements;
import java.util.List;
import java.util.random.RandomGenerator;

/** The count of committed changes, which lies beside the data and rises in each change's own transaction. */
public enum Progress {
    IN_GRAPH(
            "CREATE UNIQUE INDEX progress_id ON VERTEX Progress (id); INSERT (:Progress {id: -1, change: 0})",
            "MATCH (p:Progress {id: -1}) SET p.change = p.change + 1",
            "MATCH (p:Progress {id: -1}) RETURN p.change"),
    IN_TABLES(
            "CREATE TABLE progress (id BIGINT PRIMARY KEY, change BIGINT NOT NULL); INSERT INTO progress VALUES (0, 0)",
            "UPDATE progress SET change = change + 1 WHERE id = 0",
            "SELECT change FROM progress WHERE id = 0");

    /** What a reader found in one snapshot. */
    public record Inspection(long change, List<String> violations) {}

    private final String start;
    private final String advance;
    private final String read;

    Progress(String start, String advance, String read) {
        this.start = start;
        this.advance = advance;
        this.read = read;
    }

    void start(Statements database) {
        database.execute(start);
    }

    /** The number of the last change that is committed, or 0. */
    public long last(Statements database) {
        return database.execute(read).single().getLong(0);
    }

    /** Returns once it is durable. Throws {@link IllegalStateException} if it turns out not to have been the next one. */
    public void commit(Statements database, Change change) {
        String text =
                String.join("; ", "START TRANSACTION", String.join("; ", change.statements()), advance, read, "COMMIT");
        long stored = database.execute(text, change.parameters()).single().getLong(0);
        if (stored != change.number()) {
            throw new IllegalStateException(
                    "Change " + change.number() + " was committed after change " + (stored - 1));
        }
    }

    /** Takes a snapshot, and asserts the journey's invariants in it. */
    public Inspection inspect(Pergola database, Updates updates, RandomGenerator random) {
        try (Session snapshot = database.session()) {
            snapshot.execute("START TRANSACTION READ ONLY");
            long change = last(snapshot);
            return new Inspection(change, updates.violations(snapshot, change, random));
        }
    }
}
