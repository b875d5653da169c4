package dev.pergola.soak.crash;

import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.Result;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;

/**
 * What the workers commit. Each takes numbered steps, four to a round: it inserts an item, updates it and a shared
 * counter, adds parts to it, and deletes the parts and an old item. Every step also counts itself on the worker's vertex.
 */
final class Workload {
    static final int WORKERS = 3;
    static final int STEPS_IN_A_ROUND = 4;
    static final int PARTS = 5;
    static final long COUNTER_KEY = -1;
    static final QueryOptions MAIN = QueryOptions.DEFAULT.withGraph("main");

    /** A graph that nobody writes, whose derived keys are damaged for repairs to mend. */
    static final String SPARE = "spare";

    private static final int SPARE_VERTICES = 200;
    private static final int ROUNDS_AN_ITEM_LIVES = 12;
    private static final int LOG_BLOCK_BYTES = 32 << 10;
    private static final String COUNT = "MATCH (w:Worker {key: $worker}) SET w.steps = w.steps + 1";
    private static final List<String> TEXTS = List.of("""
            MATCH (w:Worker {key: $worker}), (p:Item {key: $previous}) SET w.steps = w.steps + 1
            INSERT (w)-[:OWNS]->(i:Item {key: $item, state: 0, text: $text})-[e:FOLLOWS {key: $item}]->(p)
            RETURN element_id(i), element_id(e)""", """
            MATCH (w:Worker {key: $worker}), (i:Item {key: $item}), (c:Counter)
            SET i.state = 1, i.text = $text, c.steps = c.steps + 1, w.steps = w.steps + 1""", COUNT + """
            ; MATCH (i:Item {key: $item}) FOR n IN $parts INSERT (i)-[e:HAS]->(p:Part {key: n})
            RETURN element_id(p), element_id(e)""", """
            START TRANSACTION;
            MATCH (:Item {key: $item})-[:HAS]->(p) DETACH DELETE p;
            MATCH (i:Item {key: $old}) DETACH DELETE i;
            """ + COUNT + "; COMMIT");

    private Workload() {}

    static void create(Pergola db) {
        db.execute("CREATE GRAPH main; CREATE GRAPH " + SPARE);
        for (String label : List.of("Worker", "Item")) {
            db.execute("CREATE UNIQUE INDEX " + label + "_key ON VERTEX " + label + " (key)", Map.of(), MAIN);
        }
        db.execute("INSERT (:Counter {key: $key, steps: 0})", Map.of("key", COUNTER_KEY), MAIN);
        for (int worker = 0; worker < WORKERS; worker++) {
            long item = item(worker, 0);
            db.execute(
                    "INSERT (:Worker {key: $worker, steps: 0})-[:OWNS]->(:Item {key: $item, state: 0, text: $text})",
                    Map.of("worker", worker, "item", item, "text", text(item, 0)),
                    MAIN);
        }
        db.execute(
                "FOR n IN $all INSERT (:Spare {key: n})-[:TO]->(:Spare {key: -n})",
                Map.of("all", LongStream.range(0, SPARE_VERTICES / 2).boxed().toList()),
                QueryOptions.DEFAULT.withGraph(SPARE));
    }

    /** The rows are the IDs of the vertices and edges that the step made. */
    static Result take(Pergola db, int worker, long step) {
        long round = step / STEPS_IN_A_ROUND + 1;
        int kind = (int) (step % STEPS_IN_A_ROUND);
        long item = item(worker, round);
        long old = round - ROUNDS_AN_ITEM_LIVES;
        Map<String, ?> parameters = Map.of(
                "worker",
                worker,
                "item",
                item,
                "previous",
                item - 1,
                "text",
                kind < 2 ? text(item, kind) : "",
                "parts",
                parts(item),
                "old",
                isDeleted(old, round) ? item(worker, old) : COUNTER_KEY);
        return db.execute(
                TEXTS.get(kind), parameters, hasRequestId(step) ? MAIN.withRequestId(worker + "/" + step) : MAIN);
    }

    static boolean hasRequestId(long step) {
        return step % 2 == 0;
    }

    /** Every tenth item stays for good. */
    static boolean isDeleted(long round, long roundsEnded) {
        return round > 0 && round % 10 != 0 && round <= roundsEnded - ROUNDS_AN_ITEM_LIVES;
    }

    static long item(int worker, long round) {
        return (worker + 1) * 1_000_000_000L + round;
    }

    static List<Long> parts(long item) {
        return LongStream.range(0, PARTS).map(part -> item * 10 + part).boxed().toList();
    }

    /** One in ten is longer than a block of the log, so that its commit is written in fragments. */
    static String text(long item, int state) {
        Random random = new Random((item * 2 + state) * 0x9E3779B97F4A7C15L);
        int length = random.nextInt(10) == 0 ? LOG_BLOCK_BYTES + random.nextInt(LOG_BLOCK_BYTES) : random.nextInt(200);
        return random.ints(length, 'a', 'z' + 1)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
