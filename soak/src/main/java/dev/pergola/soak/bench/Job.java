package dev.pergola.soak.bench;

import dev.pergola.soak.social.SocialGraph;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What one process does with one store: import it, or open it and time workloads. */
record Job(
        Engine engine,
        SocialGraph graph,
        double effort,
        Path data,
        Path store,
        Path results,
        List<Workload> workloads) {

    /** The arguments are those of {@link #arguments}, as plain words so that no library is loaded before the clock starts. */
    public static void main(String[] arguments) {
        try {
            new Job(
                            Engine.valueOf(arguments[0]),
                            new SocialGraph(
                                    Integer.parseInt(arguments[1]),
                                    Long.parseLong(arguments[2]),
                                    Long.parseLong(arguments[3])),
                            Double.parseDouble(arguments[4]),
                            Path.of(arguments[5]),
                            Path.of(arguments[6]),
                            Path.of(arguments[7]),
                            Stream.of(arguments).skip(8).map(Workload::valueOf).toList())
                    .run();
            System.exit(0);
        } catch (IOException | ReflectiveOperationException | RuntimeException | Error e) {
            // An engine's threads may keep the process alive.
            e.printStackTrace(System.err);
            System.exit(1);
        }
    }

    List<String> arguments() {
        List<Object> words = new ArrayList<>(
                List.of(engine.name(), graph.vertices(), graph.edges(), graph.seed(), effort, data, store, results));
        workloads.forEach(workload -> words.add(workload.name()));
        return words.stream().map(String::valueOf).toList();
    }

    private void run() throws IOException, ReflectiveOperationException {
        Contender contender = Class.forName(engine.contenderClass)
                .asSubclass(Contender.class)
                .getConstructor()
                .newInstance();
        if (workloads.contains(Workload.IMPORT)) {
            Contender.Loaded loaded = contender.load(data.resolve(Bench.PERSONS), data.resolve(Bench.KNOWS), store);
            report(Workload.IMPORT, Measurement.once(loaded.time().toNanos(), loaded.bytes()));
            return;
        }
        long start = System.nanoTime();
        try (Contender.Session session = contender.open(store)) {
            long opening = System.nanoTime() - start;
            for (Workload workload : workloads) {
                report(
                        workload,
                        workload == Workload.OPEN
                                ? Measurement.once(opening, 0)
                                : new Timing(session, workload, graph, effort).measure());
            }
        }
    }

    private void report(Workload workload, Measurement measurement) throws IOException {
        measurement.write(Measurement.fileIn(results, workload));
        System.err.println(engine.title + ", " + workload.title + ": " + Report.times(workload, measurement));
    }
}
