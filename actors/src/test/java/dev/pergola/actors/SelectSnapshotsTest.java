package dev.pergola.actors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.Pergola;
import dev.pergola.ReadSession;
import dev.pergola.Rows;
import dev.pergola.Session;
import dev.pergola.Statements;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A statement in SQL sees one version of all tables, and one of each graph. */
class SelectSnapshotsTest {
    private static final String NUMBERS =
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000) ";
    private static final String IN_GRAPH = "SELECT v FROM GRAPH_TABLE (g MATCH (x:V) COLUMNS (x.v))";

    private Pergola db;

    @BeforeEach
    void open(@TempDir Path folder) {
        db = Pergola.open(folder);
        db.execute("""
                CREATE TABLE a (v INT); CREATE TABLE b (v INT); INSERT INTO a VALUES (0); INSERT INTO b VALUES (0);
                CREATE PROPERTY GRAPH m VERTEX TABLES (a);
                CREATE GRAPH g; USE g INSERT (:V {v: 0})""");
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void keepsItsVersionsWhileTheyAreChangedAndDropped() {
        List<Long> seen = new ArrayList<>();
        try (Rows rows = db.query(NUMBERS + "SELECT 0 FROM n UNION ALL SELECT v FROM a UNION ALL " + IN_GRAPH
                + " UNION ALL SELECT v FROM GRAPH_TABLE (m MATCH (x) COLUMNS (x.v))")) {
            assertThat(rows.next()).isTrue();
            db.execute("UPDATE a SET v = 1; USE g MATCH (x) SET x.v = 1; DROP GRAPH g; DROP TABLE a CASCADE");
            while (rows.next()) {
                seen.add(rows.getLong(0));
            }
        }
        assertThat(seen).hasSize(20_002).containsOnly(0L);
        assertThatThrownBy(() -> db.execute(IN_GRAPH)).hasMessageContaining("no graph named g");
    }

    @Test
    void neverSeesHalfOfACommit() {
        CompletableFuture<?> writer = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < 200; i++) {
                db.execute("BEGIN; UPDATE a SET v = v + 1; UPDATE b SET v = v + 1; COMMIT;"
                        + " USE g MATCH (x) SET x.v = x.v + 1");
            }
        });
        String sameEverywhere = "SELECT count(*) FROM a JOIN b USING (v) JOIN GRAPH_TABLE (m MATCH (x) COLUMNS (x.v))"
                + " USING (v) WHERE (" + IN_GRAPH + ") = (" + IN_GRAPH.replace("(g ", "(G ") + ")";
        do {
            assertThat(number(db, sameEverywhere)).isEqualTo(1);
        } while (!writer.isDone());
        writer.join();
    }

    @Test
    void seesTheChangesOfItsTransactionOnEitherSide() {
        String both = "SELECT 10 * (" + IN_GRAPH + ") + v FROM GRAPH_TABLE (m MATCH (x) COLUMNS (x.v))";
        try (Session session = db.session()) {
            session.execute("BEGIN; USE g MATCH (x) SET x.v = 1");
            assertThat(number(session, both)).isEqualTo(10);
            assertThat(number(db, both)).isZero();
            session.execute("COMMIT; BEGIN; UPDATE a SET v = 1 + (" + IN_GRAPH + ")");
            assertThat(number(session, both)).isEqualTo(12);
            session.execute("ROLLBACK");
        }
        assertThat(number(db, "BEGIN; SELECT 1; USE g MATCH (x) SET x.v = 5; " + both + "; ROLLBACK"))
                .isEqualTo(50);
    }

    @Test
    void readsTheGraphOfAReadSessionAtThatSession() {
        try (ReadSession session = db.graph("g").readSession()) {
            db.execute("USE g MATCH (x) SET x.v = 1");
            assertThat(number(session, IN_GRAPH)).isZero();
        }
    }

    @Test
    void plansAgainWhenANameMeansAnotherGraph() {
        assertThat(number(db, IN_GRAPH)).isZero();
        db.execute("DROP GRAPH g; CREATE GRAPH g; USE g INSERT (:Other {other: 1}), (:V {v: 7})");
        assertThat(number(db, IN_GRAPH)).isEqualTo(7);
    }

    private static long number(Statements statements, String query) {
        return statements.execute(query).single().getLong(0);
    }
}
