package dev.pergola.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Result;
import dev.pergola.query.budget.Limit;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.value.Vertex;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the text cases cannot say about changes and subqueries: counts, versions, sizes and budgets. */
class UpdatesTest {
    private static final QueryOptions SOON = QueryOptions.DEFAULT.withTimeout(Duration.ofSeconds(30));

    private Pergola db;

    @BeforeEach
    void open(@TempDir Path folder) {
        db = Pergola.open(folder);
        db.execute("CREATE GRAPH g");
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void countsOnlyWhatChanges() {
        db.execute("INSERT (:A {x: 1})-[:R {x: 1}]->(:A {x: 2})");
        Result same =
                db.execute("MATCH (a {x: 1})-[r]->() SET a.x = 5, a = {x: 1}, a:A, r += {x: 1} REMOVE a:B RETURN a");
        assertThat(same.changes()).isEqualTo(new ChangeCounts(0, 0, 0, 0, 0, 0));
        assertThat(((Vertex) same.rows().get(0).values().get(0)).version()).isEqualTo(1);

        Result twice = db.execute("MATCH (a {x: 1})-[r]->() SET a.x = 1.0, r.x = 2 SET a.y = 1 RETURN a");
        assertThat(twice.changes()).isEqualTo(new ChangeCounts(0, 1, 0, 0, 1, 0));
        assertThat(((Vertex) twice.rows().get(0).values().get(0)).version()).isEqualTo(2);

        assertThat(db.execute("MATCH (a)-[r]-(b) DETACH DELETE a, r, b").changes())
                .isEqualTo(new ChangeCounts(0, 0, 2, 0, 0, 1));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void mergesManyKeysWithoutComparingEachPair(boolean indexed) {
        if (indexed) {
            db.execute("CREATE UNIQUE INDEX by_id ON VERTEX V (id)");
        }
        String merge = "FOR i IN $ids MERGE (v:V {id: i}) ON MATCH SET v.met = true";
        assertThat(db.execute(merge, ids(50_000), SOON).changes()).isEqualTo(new ChangeCounts(50_000, 0, 0, 0, 0, 0));
        assertThat(db.execute(merge, ids(100_000), SOON).changes())
                .isEqualTo(new ChangeCounts(50_000, 50_000, 0, 0, 0, 0));
    }

    @Test
    void refusesToDetachMoreEdgesThanOneTransactionHolds() {
        db.execute("INSERT (:Hub)");
        for (int half = 0; half < 2; half++) {
            db.execute("MATCH (h:Hub) FOR i IN $ids INSERT (h)-[:R]->(h)", ids(125_000));
        }
        assertThatThrownBy(() -> db.execute("MATCH (h:Hub) DETACH DELETE h", Map.of(), SOON))
                .isInstanceOf(PergolaException.class)
                .hasMessageContaining("250,000 changed elements");
        assertThat(db.execute("MATCH (h:Hub) RETURN COUNT { (h)-[]->() }")
                        .rows()
                        .get(0)
                        .getLong(0))
                .isEqualTo(250_000);
    }

    @Test
    void existsLeavesARowAtItsFirstMatch() {
        db.execute(
                "FOR i IN $ids INSERT (:V {id: i}) RETURN count(*) NEXT MATCH (a), (b) INSERT (a)-[:R]->(b)", ids(40));
        String hops = "-[]->()".repeat(8);
        Result result = db.execute(
                "MATCH (a) WHERE EXISTS { (a)" + hops + "-[]->(z) WHERE z.id = a.id } RETURN count(*)", Map.of(), SOON);
        assertThat(result.rows().get(0).getLong(0)).isEqualTo(40);
    }

    @Test
    void heldRowsAndTheRunShareOneMemoryLimit() {
        db.execute("FOR i IN $ids INSERT (:V {id: i})", ids(400));
        String table = "MATCH (a), (b), (c) WHERE a.id < 50 AND b.id < 50 AND c.id < 20 INSERT (:W) ";
        long forTheRun = db.execute(table + "FILTER a.id + b.id + c.id < 0 RETURN 1")
                .summary()
                .counters()
                .peakMemoryBytes();
        db.execute("MATCH (w:W) DELETE w");
        QueryOptions tight = QueryOptions.DEFAULT.withLimit(Limit.MEMORY, forTheRun + 300_000);
        assertThat(db.execute("FOR i IN $ids RETURN i, i + 1, i + 2", ids(50_000), tight)
                        .rows())
                .hasSize(50_000);
        assertThatThrownBy(() -> db.execute(table + "RETURN a.id, b.id, c.id", Map.of(), tight))
                .hasMessageContaining(Limit.MEMORY.key());
    }

    @Test
    void chargesTheRowsThatAnUpdateLeavesAsTheyAre() {
        db.execute("CREATE TABLE t (x BIGINT)");
        db.execute("INSERT INTO t VALUES (1)" + ", (1)".repeat(19_999));
        QueryOptions tight = QueryOptions.DEFAULT.withLimit(Limit.MEMORY, 300_000);
        db.execute("UPDATE t SET x = 1 WHERE x <> 1", Map.of(), tight);
        assertThatThrownBy(() -> db.execute("UPDATE t SET x = 1", Map.of(), tight))
                .hasMessageContaining(Limit.MEMORY.key());
    }

    private static Map<String, Object> ids(int count) {
        return Map.of("ids", LongStream.range(0, count).boxed().toList());
    }
}
