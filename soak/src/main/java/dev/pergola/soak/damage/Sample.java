package dev.pergola.soak.damage;

import dev.pergola.Pergola;
import dev.pergola.soak.child.SharedActors;
import dev.pergola.storage.model.PageGeometry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/**
 * The database that is damaged, and questions whose answers follow from arithmetic. Its history is spread over tables
 * and logs, so that losing any part brings back an older answer.
 */
final class Sample {
    /** The answer's rows are in order. */
    record Question(String text, List<List<Object>> answer) {}

    private static final int PEOPLE = 1500;
    private static final int HOPS = 3;
    private static final int LAST_VERSION = 3;

    private Sample() {}

    static void create(Path folder) {
        try (Pergola db =
                Pergola.open(folder, SharedActors.SETTINGS.withPageGeometry(new PageGeometry(128, 512, 256)))) {
            db.execute(
                    "CREATE GRAPH main; CREATE GRAPH dropped; USE main; CREATE UNIQUE INDEX id ON VERTEX Person (id)");
            db.execute(
                    "USE main FOR n IN $all INSERT (:Person {id: n, name: 'nobody', version: 0})",
                    Map.of("all", ids(n -> true, n -> n)));
            for (long hop = 1; hop <= HOPS; hop++) {
                long step = hop;
                db.execute(
                        "USE main FOR e IN $all MATCH (a:Person {id: e[0]}), (b:Person {id: e[1]}) INSERT (a)-[:KNOWS {hop: $hop}]->(b)",
                        Map.of("hop", hop, "all", ids(n -> true, n -> List.of(n, friend(n, step)))));
            }
            db.operations().compact();
            db.execute(
                    "USE main FOR p IN $all MATCH (a:Person {id: p[0]}) SET a.name = p[1]",
                    Map.of("all", ids(n -> true, n -> List.of(n, name(n)))));
            db.operations().repair();
            db.operations().checkpoint();
            db.execute("USE main MATCH (a:Person) WHERE a.id % 10 = 9 DETACH DELETE a");
            db.operations().checkpoint();
            db.execute("DROP GRAPH dropped; CREATE GRAPH notes; USE notes; INSERT (:Note {text: 'kept'})");
            for (int version = 1; version <= LAST_VERSION; version++) {
                db.execute("USE main MATCH (a:Person) WHERE a.id % 50 = 0 SET a.version = $v", Map.of("v", version));
            }
        }
    }

    static List<String> graphs() {
        return List.of("main", "notes");
    }

    /** The first two read all of the main graph. */
    static List<Question> questions() {
        List<List<Object>> edges = new ArrayList<>();
        for (long n : ids(Sample::lives, id -> id)) {
            for (long hop = 1; hop <= HOPS; hop++) {
                if (lives(friend(n, hop))) {
                    edges.add(List.of(n, hop, friend(n, hop)));
                }
            }
        }
        List<List<Object>> intoOne =
                edges.stream().filter(edge -> edge.get(2).equals(1L)).toList();
        return List.of(
                new Question(
                        "USE main MATCH (a:Person) RETURN a.id, a.name, a.version ORDER BY a.id",
                        ids(Sample::lives, n -> List.of(n, name(n), n % 50 == 0 ? LAST_VERSION : 0L))),
                new Question("USE main MATCH (a)-[e]->(b) RETURN a.id, e.hop, b.id ORDER BY a.id, e.hop", edges),
                new Question(
                        "USE main MATCH (b:Person {id: 1})<-[e]-(a) RETURN a.id, e.hop, b.id ORDER BY a.id, e.hop",
                        intoOne),
                new Question("USE main MATCH ()-[e:KNOWS]->() RETURN count(*)", List.of(List.of((long) edges.size()))),
                new Question("USE main MATCH (a:Person {id: 1234}) RETURN a.name", List.of(List.of(name(1234)))),
                new Question("USE main MATCH (a:Person {id: 1239}) RETURN a.name", List.of()),
                new Question("USE notes MATCH (n:Note) RETURN n.text", List.of(List.of("kept"))));
    }

    private static boolean lives(long id) {
        return id % 10 != 9;
    }

    private static long friend(long id, long hop) {
        return (id * 7 + hop * 131) % PEOPLE;
    }

    private static String name(long id) {
        return Long.toHexString(id * 0x9E3779B97F4A7C15L);
    }

    private static <T> List<T> ids(LongPredicate wanted, LongFunction<T> value) {
        return LongStream.range(0, PEOPLE).filter(wanted).mapToObj(value).toList();
    }
}
