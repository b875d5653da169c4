package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.Graph;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.ReadSession;
import dev.pergola.Result;
import dev.pergola.ResultBatch;
import dev.pergola.Row;
import dev.pergola.Rows;
import dev.pergola.Session;
import dev.pergola.read.Read;
import dev.pergola.read.Where;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.write.Batch;
import dev.pergola.write.Patch;
import dev.pergola.write.Ref;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class TransactionStatementsTest extends FreshDatabase {
    private static final String INSERT = "INSERT (:Item)";
    private static final String COUNT = "MATCH (n:Item) RETURN count(n)";
    private static final String MISPLACED = "invalid_transaction_state";

    @AfterEach
    void leavesNoPin() {
        assertThat(fixture.inside().pins().size()).isZero();
    }

    @Test
    void aTransactionInATextSeesItsChangesAndCommitsThemOnce() {
        String text = "START TRANSACTION; INSERT (:Item); INSERT (:Item); " + COUNT + "; COMMIT";

        Result first = db.execute(text);
        Result second = fixture.start(text, QueryOptions.DEFAULT).join();
        assertThat(List.of(first.single().getLong(0), second.single().getLong(0)))
                .containsExactly(2L, 4L);
        assertThat(second.changes().verticesCreated()).isEqualTo(2);
        assertThat(second.summary().sequence()).isEqualTo(first.summary().sequence() + 1);
    }

    @Test
    void aRollbackGivesItsRowsAndChangesNothing() {
        Result result = db.execute("START TRANSACTION; INSERT (:Item); " + COUNT + "; ROLLBACK");

        assertThat(result.single().getLong(0)).isOne();
        assertThat(result.changes()).isEqualTo(ChangeCounts.NONE);
        assertThat(db.graphs()).isEmpty();
    }

    @Test
    void aFailedStatementRollsBackItsTransactionAndNoOther() {
        db.execute("CREATE UNIQUE INDEX id ON VERTEX Item (id)");
        String text = "INSERT (:Item {id: 1}); START TRANSACTION; INSERT (:Item); INSERT (:Item {id: 1}); COMMIT";

        assertThat(assertFails("unique_violation", () -> db.execute(text)))
                .hasMessageStartingWith("Statement 4 of 5 failed, and its transaction was rolled back.");
        assertThat(fixture.count("Item")).isOne();
    }

    @Test
    void refusesWhatHasNoPlaceInATransactionBeforeWritingAnything() {
        db.execute("CREATE GRAPH main; CREATE GRAPH other");
        for (String text : List.of(
                "START TRANSACTION; INSERT (:Item); START TRANSACTION; COMMIT",
                "START TRANSACTION; INSERT (:Item); USE other; INSERT (:Item); COMMIT",
                "START TRANSACTION; INSERT (:Item); CREATE INDEX i ON VERTEX Item (id); COMMIT",
                "START TRANSACTION; INSERT (:Item); DROP GRAPH other; COMMIT",
                "START TRANSACTION READ ONLY; INSERT (:Item); COMMIT",
                "COMMIT")) {
            assertFails(MISPLACED, () -> db.execute(text));
            try (Session session = db.session()) {
                assertFails(MISPLACED, () -> Stream.of(text.split(";")).forEach(session::execute));
            }
        }
        assertFails(MISPLACED, () -> db.execute("START TRANSACTION; INSERT (:Item)"));
        assertThat(fixture.count("Item")).isZero();
        assertThat(db.graphs()).containsExactly("main", "other");
        assertThat(db.execute("ROLLBACK").summary().warnings()).hasSize(1);
    }

    @Test
    void aTransactionInATextShowsNoRowBeforeItCommitsAndIsRetried() throws Exception {
        db.execute(INSERT);
        Runnable release = fixture.holdTheTurn();
        CompletableFuture<Result> rival = fixture.start(INSERT, QueryOptions.DEFAULT);
        Fixture.await(() -> fixture.waitingCommits() == 1);
        CompletableFuture<ResultBatch> rows = db.queryAsync(
                        "START TRANSACTION; " + COUNT + "; INSERT (:Other); COMMIT", Map.of(), QueryOptions.DEFAULT)
                .next()
                .toCompletableFuture();
        Fixture.await(() -> fixture.waitingCommits() == 2);

        assertThat(rows).isNotDone();
        release.run();
        rival.join();
        assertThat(rows.join().rows().get(0).getLong(0)).isEqualTo(2);
    }

    @Test
    void aSessionKeepsItsGraphAndItsTransactionToItself() {
        db.execute("CREATE GRAPH main; CREATE GRAPH other");
        try (Session session = db.session()) {
            session.execute("START TRANSACTION; USE OTHER");
            session.execute(INSERT);

            assertThat(session.graph()).isEqualTo("other");
            assertThat(session.state()).isEqualTo(Session.State.IN_TRANSACTION);
            assertThat(session.execute("SHOW LABELS").single().values()).containsExactly("vertex", "Item", 1L);
            assertThat(db.graph("other").count(Read.vertices())).isZero();
            session.execute("INSERT (:Item); COMMIT; START TRANSACTION; INSERT (:Item)");
        }
        assertThat(db.graph("other").count(Read.vertices())).isEqualTo(2);
        assertThat(fixture.count("Item")).isZero();
    }

    @Test
    void aStatementWithoutUseDoesNotInheritTheGraphOfASessionsTransaction() {
        db.execute("CREATE GRAPH IF NOT EXISTS main; CREATE GRAPH other; USE other " + INSERT);
        try (Session session = db.session()) {
            session.execute("START TRANSACTION; USE other " + COUNT);
            assertFails(MISPLACED, () -> session.execute("MATCH (n) DELETE n"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"RETURN 1 / 0", "MATCH (", "USE missing"})
    void afterAFailureASessionRefusesTheRestOfTheTransaction(String failing) {
        try (Session session = db.session()) {
            session.execute("START TRANSACTION; INSERT (:Item)");
            assertThatThrownBy(() -> session.execute(failing)).isInstanceOf(PergolaException.class);

            assertThat(session.state()).isEqualTo(Session.State.FAILED);
            assertFails(MISPLACED, () -> session.execute(INSERT));
            assertFails(MISPLACED, () -> session.execute("COMMIT"));
            assertThat(session.state()).isEqualTo(Session.State.AUTO_COMMIT);
            assertThat(session.execute(COUNT).single().getLong(0)).isZero();

            session.execute("START TRANSACTION");
            assertFails("arithmetic_error", () -> session.execute("INSERT (:Item); RETURN 1 / 0; COMMIT"));
            assertThat(session.state()).isEqualTo(Session.State.AUTO_COMMIT);
            assertThat(fixture.count("Item")).isZero();
        }
    }

    @Test
    void aSessionsTransactionThatLosesFailsAtItsCommit() {
        try (Session session = db.session()) {
            session.execute("INSERT (:Item); START TRANSACTION; " + COUNT + "; INSERT (:Item)");
            db.execute(INSERT);

            assertThat(assertFails("version_conflict", () -> session.execute("COMMIT"))
                            .retryable())
                    .isTrue();
            assertThat(session.execute(COUNT).single().getLong(0)).isEqualTo(2);
        }
    }

    @Test
    void whatIsAbandonedExpiresAndLetsADroppedGraphGo() throws Exception {
        try (Fixture quick =
                new Fixture(folder.resolve("quick"), Fixture.SETTINGS.withIdleLimit(Duration.ofMillis(300)))) {
            quick.db.execute(INSERT);
            OpenGraph graph = quick.inside().graphs().enter(null);
            graph.leave();
            Session session = quick.db.session();
            session.execute("START TRANSACTION; INSERT (:Item)");
            ReadSession reads = quick.db.graph().readSession();
            quick.db.execute("DROP GRAPH main");

            Fixture.await(graph::isClosed);
            assertFails("timeout", () -> reads.vertex(1));
            assertFails("timeout", () -> session.execute("COMMIT"));
        }
    }

    @Test
    void aDroppedGraphLetsItsCursorsFinishAndRefusesCommits() throws Exception {
        fixture.addItems(6000);
        OpenGraph graph = fixture.inside().graphs().enter(null);
        graph.leave();
        try (Rows rows = db.query("MATCH (n:Item) RETURN n.id");
                Session session = db.session()) {
            session.execute("START TRANSACTION; INSERT (:Item)");
            db.execute("DROP GRAPH MAIN; CREATE GRAPH main");

            assertThat(graph.isClosed()).isFalse();
            assertFails("graph_not_found", () -> session.execute("COMMIT"));
            assertThat(fixture.count("Item")).isZero();
            assertThat(rows.toList()).hasSize(6000);
        }
        Fixture.await(graph::isClosed);
    }

    @Test
    void listsAndDropsGraphsLabelsAndIndexes() {
        db.execute("""
                CREATE GRAPH b; CREATE GRAPH a; USE a;
                INSERT (:Person:Admin {id: 1})-[:KNOWS {since: 1}]->(:Person {id: 2}), (:Gone);
                MATCH (g:Gone) DELETE g;
                CREATE UNIQUE INDEX person ON VERTEX Person (id, name); CREATE INDEX knows ON EDGE KNOWS (since)""");

        assertThat(table("SHOW GRAPHS")).isEqualTo("[[a], [b]]");
        assertThat(table("USE a; SHOW LABELS"))
                .isEqualTo("[[vertex, Admin, 1], [vertex, Person, 2], [edge, KNOWS, 1]]");
        assertThat(table("USE a; SHOW INDEXES"))
                .isEqualTo(
                        "[[knows, edge, KNOWS, [since], false, ready, range], [person, vertex, Person, [id, name], true, ready, range]]");
        assertThat(table("DESCRIBE GRAPH A"))
                .isEqualTo("[[a, 2, 1, [Admin, Person], [KNOWS], [id, name, since], [knows, person]]]");
        assertThat(table("USE a; DROP INDEX Person; DROP INDEX IF EXISTS person; SHOW INDEXES"))
                .doesNotContain("person");
        assertFails("index_not_found", () -> db.execute("USE a; DROP INDEX person"));
        assertFails("graph_not_found", () -> db.execute("DROP PROPERTY GRAPH a"));
        assertThat(table("DROP GRAPH b; DROP GRAPH IF EXISTS b; DROP PROPERTY GRAPH IF EXISTS a; SHOW GRAPHS"))
                .isEqualTo("[[a]]");
        assertFails("graph_not_found", () -> db.execute("DROP GRAPH b"));
        fixture.assertSound();
    }

    @Test
    void indexesOfEveryKindAreBuiltUnderUpdatesAndDeletes() {
        int items = 9000;
        db.execute(
                "FOR i IN $ids INSERT (a:Item {id: i, part: i % 7})-[:TO {id: i}]->(a)",
                Map.of("ids", Fixture.numbers(items)));
        Graph graph = db.graph();
        CompletableFuture<Result> build = fixture.start("""
                CREATE UNIQUE INDEX one ON VERTEX Item (id); CREATE INDEX two ON VERTEX Item (part, id);
                CREATE UNIQUE INDEX three ON EDGE TO (id)""", QueryOptions.DEFAULT);
        List<Long> vertices = new ArrayList<>(graph.list(Read.vertices().asIds()));
        Collections.shuffle(vertices, new Random(1));
        Iterator<Long> next = vertices.iterator();
        long rounds = 0;
        do {
            Batch batch = new Batch();
            batch.detachDeleteVertex(Ref.of(next.next()));
            Ref moved = batch.updateVertex(Ref.of(next.next()), Patch.of("part", -1));
            batch.createEdge(moved, "TO", moved, Map.of("id", - ++rounds));
            graph.apply(batch);
        } while (!build.isDone() && next.hasNext());
        build.join();

        assertThat(graph.count(Read.vertices("Item").where(Where.equal("part", -1))))
                .isEqualTo(rounds);
        assertThat(graph.count(Read.edges("TO").where(Where.less("id", 0)))).isEqualTo(rounds);
        fixture.assertSound();
    }

    private String table(String text) {
        return db.execute(text).rows().stream().map(Row::values).toList().toString();
    }
}
