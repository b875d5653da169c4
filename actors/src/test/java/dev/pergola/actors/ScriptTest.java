package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.Result;
import dev.pergola.Rows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ScriptTest {
    private static final String COUNT = "MATCH (n) RETURN count(n)";

    private Fixture fixture;
    private Pergola db;

    @BeforeEach
    void open(@TempDir Path folder) {
        fixture = new Fixture(folder);
        db = fixture.db;
    }

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void givesTheLastRowsAndTheChangesOfAllStatements() {
        String text =
                "INSERT (:Item); RETURN 'early'; MATCH (n:Item) RETURN count(n) AS items; INSERT (:Item), (:Item)";

        Result blocking = db.execute(text);
        Result async = fixture.start(text, QueryOptions.DEFAULT).join();
        try (Rows rows = db.query(text)) {
            assertThat(fixture.count("Item")).isEqualTo(9);
            assertThat(rows.toList().get(0).toMap()).isEqualTo(Map.of("items", 7L));
        }

        assertThat(blocking.single().toMap()).isEqualTo(Map.of("items", 1L));
        assertThat(async.single().toMap()).isEqualTo(Map.of("items", 4L));
        assertThat(blocking.changes().verticesCreated()).isEqualTo(3);
        assertThat(async.changes()).isEqualTo(blocking.changes());
        assertThat(async.summary().sequence()).isGreaterThan(blocking.summary().sequence());
    }

    @Test
    void givesEachStatementsResultInTurn() {
        List<String> seen = new ArrayList<>();

        db.queryEach(
                "CREATE GRAPH a; CREATE GRAPH b; USE b; INSERT (), (); MATCH (n) RETURN count(n) AS c",
                Map.of(),
                QueryOptions.DEFAULT,
                rows -> seen.add(rows.toList() + " " + rows.summary().changes().verticesCreated()));

        assertThat(seen).containsExactly("[] 0", "[] 0", "[] 0", "[] 2", "[{c=2}] 0");
    }

    @Test
    void anErrorSaysWhichStatementFailedAndKeepsThoseBefore() {
        String text = "INSERT (:Item); INSERT (:Item {x: 1 / 0}); INSERT (:Item)";

        assertThat(assertFails("arithmetic_error", () -> db.execute(text))).hasMessageContaining("Statement 2 of 3");
        assertThat(assertFails("arithmetic_error", fixture.start(text, QueryOptions.DEFAULT)::join))
                .hasMessageContaining("Statement 2 of 3");
        assertThat(fixture.count("Item")).isEqualTo(2);
    }

    @Test
    void runsALongScriptWithoutBlockingOrDeepeningTheStack() {
        String text = "RETURN 1 AS one;" + "USE main;".repeat(30_000);

        assertThat(fixture.start(text, QueryOptions.DEFAULT).join().columns()).containsExactly("one");
    }

    @Test
    void aSyntaxErrorAnywhereRunsNothing() {
        assertFails("syntax_error", () -> db.execute("INSERT (:Item); MATCH ("));

        assertThat(db.graphs()).isEmpty();
    }

    @Test
    void mainIsCreatedOnlyByAWriteThatSucceeds() {
        assertThat(db.execute(COUNT).single().getLong(0)).isZero();
        assertThat(fixture.start(COUNT, QueryOptions.DEFAULT).join().single().getLong(0))
                .isZero();
        assertFails("arithmetic_error", () -> db.execute("INSERT ({x: 1 / 0})"));
        db.execute("MATCH (a) INSERT (a)-[:R]->(a)");
        assertThat(db.graphs()).isEmpty();

        db.execute("INSERT ()");

        assertThat(db.graphs()).containsExactly("main");
        assertThat(db.execute(COUNT).single().getLong(0)).isOne();
    }

    @Test
    void theDefaultGraphIsTheOnlyOneOrElseMain() {
        db.execute("CREATE GRAPH social; INSERT ()");
        assertThat(db.graphs()).containsExactly("social");

        db.execute("CREATE GRAPH work; USE work; INSERT (), ()");
        assertThat(assertFails("graph_not_found", () -> db.execute(COUNT))).hasMessageContaining("social, work");
        assertThat(db.execute("USE SOCIAL " + COUNT).single().getLong(0)).isOne();
        assertThat(db.execute(COUNT, Map.of(), QueryOptions.DEFAULT.withGraph("work"))
                        .single()
                        .getLong(0))
                .isEqualTo(2);

        db.execute("CREATE GRAPH main");
        assertThat(db.execute(COUNT).single().getLong(0)).isZero();
    }

    @Test
    void refusesAGraphThatIsMissingOrAlreadyThere() {
        assertFails("graph_not_found", () -> db.execute("USE social; INSERT ()"));
        db.execute("CREATE GRAPH social");

        assertFails("already_exists", () -> db.execute("CREATE GRAPH Social"));
        db.execute("CREATE GRAPH IF NOT EXISTS Social");

        assertThat(db.graphs()).containsExactly("social");
    }
}
