package dev.pergola.soak.bench;

import dev.pergola.soak.data.Dataset;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What one process does with one store: import it, or open it and time workloads. */
record Job(Engine engine, Dataset graph, double effort, Path data, Path store, Path results, List<Workload> workloads) {

    /** The arguments are those of {@link #arguments}, as plain words so that no library is loaded before the clock starts. */
    public static void main(String[] arguments) {
        try {
            new Job(
                            Engine.valueOf(arguments[0]),
                            Dataset.named(arguments[1]),
                            Double.parseDouble(arguments[2]),
                            Path.of(arguments[3]),
                            Path.of(arguments[4]),
                            Path.of(arguments[5]),
                            Stream.of(arguments).skip(6).map(Workload::valueOf).toList())
                    .run();
            System.exit(0);
        } catch (IOException | ReflectiveOperationException | RuntimeException | Error e) {
            // An engine's threads may keep the process alive.
            e.printStackTrace(System.err);
            System.exit(1);
        }
    }

    List<String> arguments() {
        List<Object> words = new ArrayList<>(List.of(engine.name(), graph.name(), effort, data, store, results));
        workloads.forEach(workload -> words.add(workload.name()));
        return words.stream().map(String::valueOf).toList();
    }

    private void run() throws IOException, ReflectiveOperationException {
        Contender contender = Class.forName(engine.contenderClass)
                .asSubclass(Contender.class)
                .getConstructor()
                .newInstance();
        if (workloads.contains(Workload.IMPORT)) {
            Contender.Loaded loaded = contender.load(graph, data, store);
            report(Workload.IMPORT, Measurement.once(loaded.time().toNanos(), loaded.bytes()));
            return;
        }
        long start = System.nanoTime();
        try (Contender.Session session = contender.open(graph, store)) {
            long opening = System.nanoTime() - start;
            if (engine == Engine.PERGOLA_BESIDE_WRITES) {
                for (Workload workload : workloads) {
                    new Timing(session, workload, graph, effort)
                            .measureFullyWarm()
                            .write(Measurement.idleFileIn(results, workload));
                }
            }
            for (Workload workload : workloads) {
                if (workload == Workload.OPEN) {
                    report(workload, Measurement.once(opening, 0));
                } else if (engine == Engine.PERGOLA_BESIDE_WRITES) {
                    report(workload, new Timing(session, workload, graph, effort).measureBesideWrites());
                } else {
                    report(workload, new Timing(session, workload, graph, effort).measure());
                }
            }
        }
    }

    private void report(Workload workload, Measurement measurement) throws IOException {
        measurement.write(Measurement.fileIn(results, workload));
        System.err.println(engine.title + ", " + workload.title + ": " + Report.times(workload, measurement));
    }
}
