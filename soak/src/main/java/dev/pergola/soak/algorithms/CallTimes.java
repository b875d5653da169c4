package dev.pergola.soak.algorithms;

import dev.pergola.Pergola;
import dev.pergola.soak.data.Dataset;
import dev.pergola.soak.data.PeopleGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Pergola's process. Its arguments are the file of edges, the store, the timed calls and the graph's name; it prints as NetworKit's does. */
public final class CallTimes {
    private static final int WARM_UP_CALLS = 3;

    private CallTimes() {}

    public static void main(String[] arguments) throws IOException {
        int calls = Integer.parseInt(arguments[2]);
        PeopleGraph graph = (PeopleGraph) Dataset.named(arguments[3]);
        List<Map<String, Object>> sources;
        try (Stream<String> lines = Files.lines(Path.of(arguments[0]))) {
            sources = lines.skip(2)
                    .limit(calls + 1L)
                    .map(line -> Map.of("source", graph.key(Long.parseLong(line.substring(0, line.indexOf(','))))))
                    .toList();
        }
        try (Pergola db = Pergola.open(Path.of(arguments[1]))) {
            for (TimedCall call : TimedCall.values()) {
                double checksum = call.isPerIteration()
                        ? 0
                        : db.execute(call.checksum(graph.numberProperty()), sources.get(0))
                                .single()
                                .getDouble(0);
                StringBuilder line = new StringBuilder(call + " " + checksum);
                for (int i = 0; i < WARM_UP_CALLS; i++) {
                    db.execute(call.timed(), sources.get(0));
                }
                for (Map<String, Object> source : sources.subList(1, sources.size())) {
                    long start = System.nanoTime();
                    long iterations = db.execute(call.timed(), source).single().getLong(0);
                    line.append(' ')
                            .append((System.nanoTime() - start) / 1e9 / (call.isPerIteration() ? iterations : 1));
                }
                System.out.println(line);
            }
        }
    }
}
