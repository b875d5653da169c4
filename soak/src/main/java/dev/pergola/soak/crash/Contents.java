package dev.pergola.soak.crash;

import static dev.pergola.soak.crash.Workload.STEPS_IN_A_ROUND;

import dev.pergola.Pergola;
import dev.pergola.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Every element of the main graph, one sorted line each: as it is stored, and as arithmetic says that it must be. */
final class Contents {
    private Contents() {}

    static List<String> stored(Pergola db) {
        List<String> lines = new ArrayList<>();
        String vertices = "MATCH (v) RETURN labels(v), v.key, v.steps, v.state, v.text";
        for (Row v : db.execute(vertices, Map.of(), Workload.MAIN).rows()) {
            lines.add(vertex(v.get(0), v.get(1), v.get(2), v.get(3), v.get(4)));
        }
        for (String label : List.of("OWNS", "FOLLOWS", "HAS")) {
            String edges = "MATCH (a)-[e:" + label + "]->(b) RETURN a.key, b.key, e.key";
            for (Row e : db.execute(edges, Map.of(), Workload.MAIN).rows()) {
                lines.add(edge(label, e.getLong(0), e.getLong(1), e.get(2)));
            }
        }
        lines.sort(null);
        return lines;
    }

    /** @param steps how many each worker has taken */
    static List<String> after(long[] steps) {
        List<String> lines = new ArrayList<>();
        long updates = 0;
        for (int worker = 0; worker < steps.length; worker++) {
            addWorker(worker, steps[worker], lines);
            updates += (steps[worker] + 2) / STEPS_IN_A_ROUND;
        }
        lines.add(vertex(List.of("Counter"), Workload.COUNTER_KEY, updates, null, null));
        lines.sort(null);
        return lines;
    }

    private static void addWorker(int worker, long steps, List<String> lines) {
        lines.add(vertex(List.of("Worker"), worker, steps, null, null));
        long roundsEnded = steps / STEPS_IN_A_ROUND;
        for (long round = 0; (round - 1) * STEPS_IN_A_ROUND < steps; round++) {
            if (Workload.isDeleted(round, roundsEnded)) {
                continue;
            }
            long item = Workload.item(worker, round);
            long stepsSinceItsStart = round == 0 ? 0 : steps - (round - 1) * STEPS_IN_A_ROUND;
            int state = stepsSinceItsStart >= 2 ? 1 : 0;
            lines.add(vertex(List.of("Item"), item, null, state, Workload.text(item, state)));
            lines.add(edge("OWNS", worker, item, null));
            if (round > 0 && !Workload.isDeleted(round - 1, roundsEnded)) {
                lines.add(edge("FOLLOWS", item, item - 1, item));
            }
            for (long part : stepsSinceItsStart == 3 ? Workload.parts(item) : List.<Long>of()) {
                lines.add(vertex(List.of("Part"), part, null, null, null));
                lines.add(edge("HAS", item, part, null));
            }
        }
    }

    private static String vertex(
            @Nullable Object labels,
            @Nullable Object key,
            @Nullable Object steps,
            @Nullable Object state,
            @Nullable Object text) {
        return labels + " " + key + " steps " + steps + " state " + state + " text " + Objects.hashCode(text);
    }

    private static String edge(String label, long source, long target, @Nullable Object key) {
        return source + " " + label + " " + target + " key " + key;
    }
}
