package dev.pergola.soak.bench;

import dev.pergola.soak.data.Dataset;
import dev.pergola.soak.data.WideGraph;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an engine is asked, with its GQL. A peer takes the same text unless its own language has a better one. */
public enum Statement {
    LOOKUP("MATCH (a:Person {id: $a}) RETURN a.country, a.active"),
    WHOLE_VERTEX("MATCH (a:Person {id: $a}) RETURN a"),
    /** Never timed: it checks the answers that the limit cut. */
    ONE_HOP_WHOLE("MATCH (a:Person {id: $a})-[:KNOWS]->(b) WHERE b.active AND b.country = 'DE' RETURN b.id"),
    ONE_HOP(ONE_HOP_WHOLE.text + " LIMIT " + Statement.LIMIT),
    THREE_HOPS("MATCH (a:Person {id: $a})-[:KNOWS]->{1,3}(b) WHERE b <> a RETURN count(DISTINCT b)"),
    SHORTEST_PATH(
            "MATCH p = ANY SHORTEST (a:Person {id: $a})-[:KNOWS]->{1,6}(b:Person {id: $b}) RETURN path_length(p)"),
    ALL_SHORTEST(SHORTEST_PATH.text.replace("ANY", "ALL")),
    SCAN("MATCH (a:Person) WHERE a.country = 'NZ' RETURN a"),
    SUM("MATCH ()-[e:KNOWS]->(b) WHERE b.active RETURN sum(e.weight)"),
    ADD_EDGE("MATCH (a:Person {id: $a}), (b:Person {id: $b}) INSERT (a)-[:KNOWS {weight: $weight}]->(b)"),
    ADD_EDGES(
            "FOR e IN $edges MATCH (a:Person {id: e.a}), (b:Person {id: e.b}) INSERT (a)-[:KNOWS {weight: e.weight}]->(b)"),
    REMOVE_EDGE("MATCH (:Person {id: $a})-[e:KNOWS]->(:Person {id: $b}) DELETE e"),
    REWEIGH_EDGE("MATCH (:Person {id: $a})-[e:KNOWS]->(:Person {id: $b}) SET e.weight = e.weight + 1"),

    LSQB_1(
            "MATCH (:Country)<-[:isPartOf]-(:City)<-[:isLocatedIn]-(:Person)<-[:hasMember]-(:Forum)-[:containerOf]->(:Post)"
                    + "<-[:replyOf]-(:Comment)-[:hasTag]->(:Tag)-[:hasType]->(:TagClass) RETURN count(*)"),
    LSQB_2("MATCH (a:Person)-[:knows]-(b:Person), (a)<-[:hasCreator]-(:Comment)-[:replyOf]->(:Post)-[:hasCreator]->(b)"
            + " RETURN count(*)"),
    // A MATCH for each person, since Cypher lets no edge match twice within one.
    LSQB_3("MATCH (a:Person)-[:isLocatedIn]->(:City)-[:isPartOf]->(home:Country)"
            + " MATCH (b:Person)-[:isLocatedIn]->(:City)-[:isPartOf]->(home)"
            + " MATCH (c:Person)-[:isLocatedIn]->(:City)-[:isPartOf]->(home)"
            + " MATCH (a)-[:knows]-(b)-[:knows]-(c)-[:knows]-(a) RETURN count(*)"),
    LSQB_4("MATCH (:Tag)<-[:hasTag]-(m:Message)-[:hasCreator]->(:Person), (m)<-[:likes]-(:Person),"
            + " (m)<-[:replyOf]-(:Comment) RETURN count(*)"),
    LSQB_5(
            "MATCH (t:Tag)<-[:hasTag]-(:Message)<-[:replyOf]-(:Comment)-[:hasTag]->(u:Tag) WHERE t <> u RETURN count(*)"),
    LSQB_6(
            "MATCH (a:Person)-[:knows]-(:Person)-[:knows]-(c:Person)-[:hasInterest]->(:Tag) WHERE a <> c RETURN count(*)"),
    LSQB_7("MATCH (:Tag)<-[:hasTag]-(m:Message)-[:hasCreator]->(:Person) OPTIONAL MATCH (m)<-[:likes]-(:Person)"
            + " OPTIONAL MATCH (m)<-[:replyOf]-(:Comment) RETURN count(*)"),
    LSQB_8("MATCH (t:Tag)<-[:hasTag]-(:Message)<-[:replyOf]-(c:Comment)-[:hasTag]->(u:Tag)"
            + " WHERE t <> u AND NOT EXISTS { MATCH (c)-[:hasTag]->(t) } RETURN count(*)"),
    LSQB_9("MATCH (a:Person)-[:knows]-(:Person)-[:knows]-(c:Person)-[:hasInterest]->(:Tag)"
            + " WHERE a <> c AND NOT EXISTS { MATCH (a)-[:knows]-(c) } RETURN count(*)"),

    /** Never timed: it checks the answers that the limit cut. */
    PGQ_1_WHOLE("SELECT id FROM GRAPH_TABLE (company MATCH (a IS person WHERE a.id = $a)-[IS knows]->(b IS person)"
            + " COLUMNS (b.id, b.active, b.country)) WHERE active AND country = 'DE'"),
    PGQ_1(PGQ_1_WHOLE.text + " LIMIT " + Statement.LIMIT),
    PGQ_2("SELECT d.name, count(*) FROM GRAPH_TABLE (company MATCH (a IS person WHERE a.id = $a)"
            + "-[IS knows]->()-[IS knows]->()-[w IS works_at]->() COLUMNS (w.department)) g"
            + " JOIN department d ON d.id = g.department GROUP BY d.name LIMIT 1000"),
    PGQ_3(PGQ_1.text.replace("knows", "met")),
    ROW_BY_KEY("SELECT country, active FROM person WHERE id = $a"),
    GROUP_BY("SELECT country, count(*), max(id) FROM person WHERE active GROUP BY country"),

    // The cost of the cheapest route from $a to $b, through each engine's typed API.
    DIJKSTRA(""),
    A_STAR(""),
    BIDIRECTIONAL("");

    public static final int LIMIT = 100;

    private static final int EDGES_IN_A_BATCH = 100;

    private final String text;

    Statement(String text) {
        this.text = text;
    }

    public String text() {
        return text;
    }

    /** Each statement's text in some dialect, with the edge labels that it follows in the dataset. */
    public static Function<Statement, String> textsOn(Dataset dataset, Function<Statement, String> dialect) {
        Map<Statement, String> texts = new EnumMap<>(Statement.class);
        for (Statement statement : values()) {
            List<String> labels = statement.labelsIn(dataset);
            texts.put(
                    statement,
                    dialect.apply(statement).replace(":KNOWS", labels.isEmpty() ? "" : ":" + String.join("|", labels)));
        }
        return statement -> Objects.requireNonNull(texts.get(statement));
    }

    /** The labels that stand for {@code KNOWS}, or none for any. Where there are many, one alone would lead nowhere. */
    List<String> labelsIn(Dataset dataset) {
        if (!(dataset instanceof WideGraph wide) || writes()) {
            return List.of("KNOWS");
        }
        return switch (this) {
            case ONE_HOP, ONE_HOP_WHOLE -> wide.edgeLabels().subList(0, 4);
            case THREE_HOPS -> wide.edgeLabels().subList(0, 12);
            default -> List.of();
        };
    }

    /** The edges that a write's parameters add. */
    static List<Map<?, ?>> edgesIn(Map<String, Object> parameters) {
        return parameters.get("edges") instanceof List<?> edges
                ? edges.stream().<Map<?, ?>>map(edge -> (Map<?, ?>) edge).toList()
                : List.of(parameters);
    }

    static long weightOf(Map<?, ?> edge) {
        return (Long) Objects.requireNonNull(edge.get("weight"));
    }

    /** The same without its limit, if engines may choose which rows that leaves. */
    @Nullable
    Statement whole() {
        return this == ONE_HOP ? ONE_HOP_WHOLE : this == PGQ_1 ? PGQ_1_WHOLE : null;
    }

    public boolean writes() {
        return this == ADD_EDGE || this == ADD_EDGES || this == REMOVE_EDGE || this == REWEIGH_EDGE;
    }

    /** Warm-up starts from even numbers and timed calls from odd ones, so that the two never ask the same. */
    Map<String, Object> draw(SplittableRandom random, Dataset dataset, boolean timed) {
        int vertices = dataset.vertices();
        long first = 2L * random.nextInt(vertices / 2) + (timed ? 1 : 0);
        Object a = dataset.key(first);
        Object b = dataset.key((first + random.nextInt(1, vertices)) % vertices);
        return switch (this) {
            case PGQ_1, PGQ_2, PGQ_3, ROW_BY_KEY, LOOKUP, WHOLE_VERTEX, ONE_HOP, ONE_HOP_WHOLE, THREE_HOPS ->
                Map.of("a", a);
            case SHORTEST_PATH, ALL_SHORTEST, DIJKSTRA, A_STAR, BIDIRECTIONAL -> Map.of("a", a, "b", b);
            case ADD_EDGE -> Map.of("a", a, "b", b, "weight", random.nextLong(1, 101));
            case ADD_EDGES -> {
                List<Map<String, Object>> edges = Stream.generate(() -> ADD_EDGE.draw(random, dataset, timed))
                        .limit(EDGES_IN_A_BATCH)
                        .toList();
                yield Map.of("edges", edges);
            }
            default -> Map.of();
        };
    }
}
