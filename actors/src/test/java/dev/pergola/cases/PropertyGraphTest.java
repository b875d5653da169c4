package dev.pergola.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pergola.Export;
import dev.pergola.Graph;
import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.ReadSession;
import dev.pergola.Result;
import dev.pergola.RouteOptions;
import dev.pergola.Session;
import dev.pergola.Settings;
import dev.pergola.query.budget.Limit;
import dev.pergola.query.export.ExportFormat;
import dev.pergola.read.Edges;
import dev.pergola.read.Neighbour;
import dev.pergola.read.Read;
import dev.pergola.read.Where;
import dev.pergola.storage.model.PageGeometry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PropertyGraphTest {
    private static final String TABLES = """
            CREATE TABLE city (country TEXT, name TEXT, size INT, PRIMARY KEY (country, name));
            CREATE TABLE person (id INT PRIMARY KEY, name TEXT, born INT, boss INT REFERENCES person, city TEXT,
              country TEXT, FOREIGN KEY (country, city) REFERENCES city);
            CREATE TABLE knows (a BIGINT, b BIGINT, years INT);
            CREATE INDEX knows_a ON knows (a);
            INSERT INTO city VALUES ('FR', 'Paris', 2000), ('US', 'Paris', 25);
            INSERT INTO person VALUES (1, 'Ann', 1980, NULL, 'Paris', 'FR'), (2, 'Bo', 1990, 1, 'Paris', 'US'),
              (3, 'Cy', NULL, 2, 'Paris', NULL);
            INSERT INTO knows VALUES (1, 2, 5), (2, 3, 1), (1, 3, 9), (1, NULL, 0), (7, 1, 0)""";
    private static final String MAPPING = """
            CREATE PROPERTY GRAPH g
              VERTEX TABLES (
                person LABEL Person PROPERTIES (id, upper(person.name) AS loud, 2020 - born AS age)
                  LABEL Named PROPERTIES (name),
                city AS place DEFAULT LABEL PROPERTIES ALL COLUMNS EXCEPT (country) LABEL Named PROPERTIES (name))
              EDGE TABLES (
                knows SOURCE KEY (a) REFERENCES person DESTINATION KEY (b) REFERENCES person (id)
                  LABEL knows PROPERTIES (years, years * 12 AS months) LABEL tie NO PROPERTIES,
                person AS reports SOURCE KEY (id) REFERENCES person DESTINATION person LABEL tie NO PROPERTIES,
                person AS lives SOURCE KEY (id) REFERENCES person DESTINATION place NO PROPERTIES)""";
    private static final String KNOWN_BY = "USE g MATCH (:Person {id: 3})<-[:knows]-(a) RETURN count(*)";

    @TempDir
    Path folder;

    private Pergola db;
    private List<String> warnings;

    @BeforeEach
    void create() {
        db = Pergola.open(folder, Settings.DEFAULT.withPageGeometry(new PageGeometry(8, 8, 512)));
        db.execute(TABLES);
        warnings = db.execute(MAPPING).summary().warnings();
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void showsRowsAsElements() {
        assertThat(rows("USE g MATCH (v:Named) RETURN v"))
                .containsExactlyInAnyOrder(
                        "(:Named:Person {age: 40, id: 1, loud: ANN, name: Ann})",
                        "(:Named:Person {age: 30, id: 2, loud: BO, name: Bo})",
                        "(:Named:Person {id: 3, loud: CY, name: Cy})",
                        "(:Named:place {name: Paris, size: 2000})",
                        "(:Named:place {name: Paris, size: 25})");
        assertThat(rows("USE g MATCH (a)-[e:lives]->(c) RETURN a.name, e, c.size"))
                .containsExactlyInAnyOrder("Ann | [:lives] | 2000", "Bo | [:lives] | 25");
        assertThat(rows("USE g MATCH (a)-[e:knows WHERE e.months > 12]->(b) RETURN a.id, b.id, labels(e)"))
                .containsExactlyInAnyOrder("1 | 2 | [knows, tie]", "1 | 3 | [knows, tie]");
    }

    @Test
    void matchesAnEdgeWithSeveralLabelsOnce() {
        Map.of("knows", 3, "tie", 5, "knows|tie", 5, "knows&tie", 3, "tie&!knows", 2, "!tie", 2, "%", 7)
                .forEach((labels, count) -> {
                    assertThat(rows("USE g MATCH ()-[:" + labels + "]->() RETURN count(*)"))
                            .containsExactly("" + count);
                    assertThat(rows("USE g MATCH ()-[e]->() FILTER e:" + labels + " RETURN e"))
                            .hasSize(count);
                });
        assertThat(rows("USE g; SHOW LABELS")).contains("edge | tie | 5", "edge | knows | 3", "vertex | Named | 5");
    }

    @Test
    void servesSqlPathsAlgorithmsAndTypedReads() {
        assertThat(rows("""
                SELECT p.name, g.cost FROM person p, GRAPH_TABLE (g MATCH w = ANY CHEAPEST
                  (a IS Person WHERE a.id = 1)-[e IS knows COST e.years]->+(b WHERE b.id = p.id)
                  COLUMNS (path_cost(w) AS cost)) g""")).containsExactlyInAnyOrder("Bo | 5", "Cy | 6");
        assertThat(rows("USE g CALL weak_components(edge_labels => ['tie']) YIELD value RETURN count(DISTINCT value)"))
                .containsExactly("3");
        Graph graph = db.graph("g");
        try (ReadSession before = graph.readSession()) {
            long ann = graph.first(Read.vertices("Person").where(Where.equal("name", "Ann")))
                    .orElseThrow()
                    .id();
            db.execute("DELETE FROM knows WHERE b = 2");
            assertThat(graph.count(Read.expand(ann, Edges.out("knows")))).isEqualTo(1);
            List<Neighbour> known = before.list(Read.expand(ann, Edges.out("knows")));
            assertThat(known)
                    .extracting(each -> each.vertex().properties().get("name"))
                    .containsExactly("Bo", "Cy");
            assertThat(before.edge(known.get(0).edge().id()))
                    .contains(known.get(0).edge());
            assertThat(graph.edge(known.get(0).edge().id())).isEmpty();
            assertThat(before.weightedShortestPath(
                                    ann,
                                    known.get(1).vertex().id(),
                                    RouteOptions.byProperty("years").withLabels("knows"))
                            .orElseThrow()
                            .cost())
                    .isEqualTo(6L);
            assertThat(graph.<Long>transaction(reads -> reads.count(Read.edges("tie"))))
                    .isEqualTo(4);
        }
    }

    @Test
    void isTheDefaultGraphWhileThereIsNoOther() {
        assertThat(rows("MATCH (p:Person) RETURN count(*)")).containsExactly("3");
        db.execute("CREATE GRAPH other");
        assertThat(rows("MATCH (p) RETURN count(*)")).containsExactly("0");
        assertThat(rows("SHOW GRAPHS")).containsExactly("g", "other");
        refused("CREATE GRAPH G", "already_exists", "g");
        refused("CREATE PROPERTY GRAPH other VERTEX TABLES (city)", "already_exists", "other");
    }

    @Test
    void isReadOnly() {
        for (String write :
                List.of("INSERT (:Person)", "MATCH (p) SET p.id = 0", "; CREATE INDEX i ON VERTEX Person (id)")) {
            refused("USE g " + write, "semantic_error", "read-only");
        }
        assertThat(catchThrowableOfType(
                        PergolaException.class, () -> db.graph("g").createVertex("Person", Map.of())))
                .hasMessageContaining("read-only");
        assertThat(db.graphs()).isEmpty();
    }

    @Test
    void seesTheChangesOfItsTransactionAndTakesPartInConflicts() {
        try (Session session = db.session()) {
            session.execute("START TRANSACTION; INSERT INTO knows VALUES (3, 3, 0)");
            assertThat(rows(session.execute(KNOWN_BY))).containsExactly("3");
            assertThat(rows(KNOWN_BY)).containsExactly("2");
            db.execute("INSERT INTO knows VALUES (2, 3, 0)");
            assertThat(catchThrowableOfType(PergolaException.class, () -> session.execute("COMMIT"))
                            .code())
                    .isEqualTo("version_conflict");
        }
        assertThat(rows("START TRANSACTION; DELETE FROM knows; " + KNOWN_BY + "; ROLLBACK"))
                .containsExactly("0");
    }

    @Test
    void keepsItsMeaningWhileTablesChange() {
        refused("DROP TABLE knows", "dependent_objects", "property graph g");
        refused("ALTER TABLE city DROP COLUMN size", "dependent_objects", "no column size");
        refused("ALTER TABLE city RENAME COLUMN size TO people", "dependent_objects", "no column size");
        refused("ALTER TABLE person DROP COLUMN born", "dependent_objects", "no column born");
        refused("ALTER TABLE knows RENAME TO met", "dependent_objects", "knows");
        db.execute(
                "CREATE UNIQUE INDEX by_size ON city (size); CREATE PROPERTY GRAPH h VERTEX TABLES (city KEY (size))");
        refused("DROP INDEX by_size", "dependent_objects", "property graph h");
        db.execute("ALTER TABLE city ADD mayor TEXT DEFAULT 'Di'; DROP INDEX knows_a");
        db.close();
        db = Pergola.open(folder);
        assertThat(rows("USE g MATCH (:Person {id: 1})-[:knows]->()-[:lives]->(c) RETURN properties(c)"))
                .containsExactly("{name: Paris, size: 25}");
        db.execute("DROP PROPERTY GRAPH g; DROP GRAPH h; DROP PROPERTY GRAPH IF EXISTS g; DROP TABLE knows");
        refused("USE g MATCH (v) RETURN v", "graph_not_found", "g");
        assertThat(rows("SELECT count(*) FROM person")).containsExactly("3");
    }

    @Test
    void describesItselfInAStatementThatMakesItAgain() {
        List<String> described = rows("DESCRIBE PROPERTY GRAPH g");
        assertThat(described)
                .hasSize(5)
                .anySatisfy(row -> assertThat(row)
                        .startsWith("edge | lives | person | [id] | [lives] | []")
                        .contains("KEY (country, city) REFERENCES place (country, name)", "relation_primary_key_seek"));
        String definition = db.execute("SHOW PROPERTY GRAPHS").single().getString("definition");
        refused(definition, "already_exists", "g");
        db.execute("CREATE OR REPLACE PROPERTY GRAPH g VERTEX TABLES (city);"
                + " CREATE PROPERTY GRAPH IF NOT EXISTS g VERTEX TABLES (person)");
        assertThat(rows("DESCRIBE GRAPH g").get(0)).startsWith("g | 2 | 0 | [city]");
        db.execute("DROP PROPERTY GRAPH g;" + definition);
        assertThat(rows("DESCRIBE PROPERTY GRAPH g")).isEqualTo(described);
    }

    @Test
    void refusesAReplacementThatTakesSomethingFromAView() {
        String replace = MAPPING.replace("CREATE", "CREATE OR REPLACE");
        db.execute("""
    CREATE VIEW friends AS SELECT * FROM GRAPH_TABLE (g MATCH (a IS Person)-[k IS knows]->(b) COLUMNS (a.id, b.age, k.years));
    CREATE VIEW places AS SELECT * FROM GRAPH_TABLE (g MATCH (p IS place) COLUMNS (p.*));
    CREATE VIEW homes AS SELECT * FROM GRAPH_TABLE (g MATCH ()-[IS lives]->(p IS place) COLUMNS (p.size))""");
        List<String> friends = rows("SELECT * FROM friends ORDER BY years");
        refused(replace.replace("LABEL knows", "LABEL met"), "dependent_objects", "edge label knows would be gone");
        refused(replace.replace("LABEL Person", "LABEL Human"), "dependent_objects", "label Person would be gone");
        refused(replace.replace("AS age", "AS size"), "dependent_objects", "lose its property age");
        refused(replace.replace("2020 - born", "'old'"), "dependent_objects", "another type for its property age");
        refused(
                replace.replace("DESTINATION place", "DESTINATION person"),
                "dependent_objects",
                "no longer end at place");
        refused(
                replace.replace("PROPERTIES ALL COLUMNS EXCEPT (country)", "PROPERTIES (size, name)"),
                "dependent_objects",
                "view places");

        db.execute(replace.replace("AS loud", "AS shouted")
                .replace("AS months", "AS age")
                .replace("LABEL tie", "LABEL bond"));
        assertThat(rows("SELECT * FROM friends ORDER BY years"))
                .isEqualTo(friends)
                .hasSize(3);
    }

    @Test
    void exportsEdgesThatNoIndexLeadsTo(@TempDir Path out) throws IOException {
        db.execute("DROP INDEX knows_a; INSERT INTO knows SELECT 2, 1, value FROM unnest(range(1, 12000))");
        try (Export export = db.export("g", ExportFormat.CSV)) {
            export.writeTo(out.resolve("g"), (stage, fraction) -> {});
        }
        try (Stream<Path> files = Files.list(out.resolve("g"))) {
            Path knows = files.filter(file -> file.getFileName().toString().contains("knows"))
                    .findAny()
                    .orElseThrow();
            assertThat(Files.readAllLines(knows)).hasSize(1 + 12_003);
        }
    }

    @Test
    void refusesADefinitionThatMeansNothing() {
        String edges = "person, city) EDGE TABLES (";
        refusedTables("persn", "table_not_found", "person");
        refusedTables("person, person", "semantic_error", "AS");
        refusedTables("person KEY (name)", "semantic_error", "CREATE UNIQUE INDEX");
        refusedTables("person PROPERTIES (nme)", "column_not_found", "name");
        refusedTables("person PROPERTIES (id + 1)", "semantic_error", "needs a name");
        refusedTables("person PROPERTIES (random() AS r)", "semantic_error", "from its row");
        refusedTables("person PROPERTIES ((SELECT 1) AS r)", "semantic_error", "from its row");
        refusedTables("person PROPERTIES (max(id) AS r)", "semantic_error", "aggregate");
        refusedTables("person LABEL a PROPERTIES (id AS x) LABEL b PROPERTIES (born AS x)", "semantic_error", "twice");
        refusedTables("person LABEL a, city LABEL a", "semantic_error", "same PROPERTIES");
        refusedTables("person LABEL a PROPERTIES (id), city LABEL a PROPERTIES (name AS id)", "type_error", "CAST");
        refusedTables(edges + "knows SOURCE person DESTINATION person", "semantic_error", "no foreign key");
        refusedTables(edges + "person SOURCE person DESTINATION person", "semantic_error", "Both ends");
        refusedTables(edges + "knows SOURCE KEY (a) REFERENCES knows DESTINATION city", "semantic_error", "not among");
        refusedTables(edges + "knows SOURCE KEY (a) REFERENCES city DESTINATION city", "semantic_error", "refers to 2");
        refusedTables(edges + "knows SOURCE KEY (a, b) REFERENCES city DESTINATION city", "type_error", "cannot refer");
        refusedTables(
                edges + "knows SOURCE KEY (a) REFERENCES person (born) DESTINATION city", "semantic_error", "unique");
        assertThat(rows("SHOW PROPERTY GRAPHS")).hasSize(1);
    }

    @Test
    void namesTheAccessPathsThatItTakes() {
        assertThat(plan("USE g MATCH (a:Person {id: 1})-[:knows]->()-[:lives]->(c) RETURN c"))
                .contains("relation_primary_key_seek", "relation_index_seek, index knows_a", "fallback_rows=0 ")
                .doesNotContain("_scan", "native");
        db.execute("CREATE PROPERTY GRAPH h VERTEX TABLES (person)");
        assertThat(plan("USE h MATCH (a {id: 2}) RETURN a")).contains("relation_primary_key_seek", "Run: rows=1 ");
        assertThat(plan(KNOWN_BY)).contains("relation_scan_fallback, table knows", "fallback_rows=5 ");
        assertThat(plan("USE g MATCH (:Person {id: 3})<-[:knows]-{1,3}(a) RETURN a"))
                .contains("fallback_rows=5 ");
        assertThat(plan("USE g MATCH p = ANY SHORTEST (:Person {id: 1})-[:knows]->+(:Person {id: 3}) RETURN p"))
                .contains("fallback_rows=0 ")
                .doesNotContain("_scan");
        assertThat(
                        plan(
                                "SELECT * FROM GRAPH_TABLE (g MATCH (a IS Person)<-[IS knows]-(b) COLUMNS (a.id, b.name)) WHERE id = 3"))
                .contains("relation_primary_key_seek", "relation_scan_fallback", "fallback_rows=5 ");
    }

    @Test
    void boundsTheScanForAMissingIndexAndSaysHowToAddIt() {
        String remedy = "CREATE INDEX knows_b ON knows (b)";
        assertThat(warnings).singleElement().asString().endsWith(remedy);
        db.execute("INSERT INTO knows SELECT 2, 3, 0 FROM (VALUES (0), (1), (2), (3), (4)) a, (WITH RECURSIVE"
                + " n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1999) SELECT i FROM n) b");
        QueryOptions patient = QueryOptions.DEFAULT.withLimit(Limit.FALLBACK_TIME, 60_000);
        assertThat(rows(db.execute(KNOWN_BY, Map.of(), patient))).containsExactly("9997");
        db.execute("INSERT INTO knows VALUES (2, 3, 0)");
        assertThat(refused(KNOWN_BY, "budget_exceeded", "more than 10000 rows")).endsWith(remedy);
        assertThat(rows(db.execute(KNOWN_BY, Map.of(), patient.withLimit(Limit.FALLBACK_ROWS, 10_001))))
                .containsExactly("9998");

        db.execute(
                "INSERT INTO knows SELECT k.* FROM knows k, (VALUES (1), (2), (3), (4), (5), (6), (7), (8), (9)) times");
        QueryOptions hasty =
                QueryOptions.DEFAULT.withLimit(Limit.FALLBACK_ROWS, 1 << 20).withLimit(Limit.FALLBACK_TIME, 1);
        db.execute(KNOWN_BY, Map.of(), hasty.withLimit(Limit.FALLBACK_TIME, 60_000));
        assertThat(catchThrowableOfType(PergolaException.class, () -> db.execute(KNOWN_BY, Map.of(), hasty)))
                .hasMessageContainingAll("maxFallbackMs", remedy);
        db.execute(remedy);
        assertThat(rows(KNOWN_BY)).containsExactly("99980");
    }

    private void refusedTables(String tables, String code, String part) {
        refused("CREATE PROPERTY GRAPH bad VERTEX TABLES (" + tables + ")", code, part);
    }

    private String refused(String text, String code, String part) {
        PergolaException failure = catchThrowableOfType(PergolaException.class, () -> db.execute(text));
        assertThat(failure).as(text).isNotNull();
        assertThat(failure.getLocalizedMessage().split("\n", 2)[0])
                .as(text)
                .startsWith(code)
                .contains(part);
        return failure.getMessage();
    }

    private String plan(String text) {
        return String.join("\n", rows("EXPLAIN ANALYZE " + text));
    }

    private List<String> rows(String text) {
        return rows(db.execute(text));
    }

    private static List<String> rows(Result result) {
        return result.rows().stream().map(row -> Cells.row(row.values())).toList();
    }
}
