package dev.pergola.soak.bench;

import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.data.Dataset;
import java.io.IOException;
import java.nio.file.Files;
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

    void runInChild(String heap, List<String> jvmOptions) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms" + heap,
                "-Xmx" + heap,
                "-Dpergola.root=" + System.getProperty("pergola.root", "."),
                "--enable-native-access=ALL-UNNAMED",
                "-Dsun.misc.unsafe.memory.access=allow"));
        command.addAll(engine.jvmOptions());
        command.addAll(jvmOptions);
        command.add(Job.class.getName());
        command.addAll(arguments());
        Path log = Files.createDirectories(results).resolve("output.log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(log.toFile()).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("CLASSPATH", engine.classPath());
        if (ChildJvm.await(builder.start()) != 0) {
            throw new IOException(engine.title + " failed in " + workloads + ". Its output is in " + log);
        }
    }

    List<String> arguments() {
        List<Object> words = new ArrayList<>(List.of(engine.name(), graph.name(), effort, data, store, results));
        workloads.forEach(workload -> words.add(workload.name()));
        return words.stream().map(String::valueOf).toList();
    }

    private void run() throws IOException, ReflectiveOperationException {
        Contender contender = engine.contender();
        if (workloads.contains(Workload.IMPORT)) {
            Contender.Loaded loaded = contender.load(graph, data, store);
            report(Workload.IMPORT, Measurement.once(loaded.time().toNanos(), loaded.bytes()));
            return;
        }
        long start = System.nanoTime();
        try (Contender.Session session = contender.open(graph, store)) {
            long opening = System.nanoTime() - start;
            if (engine == Engine.PERGOLA_BESIDE_WRITES) {
                timeBesideWrites(session);
                return;
            }
            for (Workload workload : workloads) {
                if (workload == Workload.OPEN) {
                    report(workload, Measurement.once(opening, 0));
                } else {
                    report(workload, new Timing(session, workload, graph, effort).measure());
                }
            }
        }
    }

    /** Idle both before and after, of which the faster counts: the first alone may still wait for the JIT compiler. */
    private void timeBesideWrites(Contender.Session session) throws IOException {
        for (Workload workload : workloads) {
            Measurement before = new Timing(session, workload, graph, effort).measureFullyWarm();
            report(workload, new Timing(session, workload, graph, effort).measureBesideWrites());
            Measurement after = new Timing(session, workload, graph, effort).measureFullyWarm();
            (before.p95Nanos() < after.p95Nanos() ? before : after).write(Measurement.idleFileIn(results, workload));
        }
    }

    private void report(Workload workload, Measurement measurement) throws IOException {
        measurement.write(Measurement.fileIn(results, workload));
        System.err.println(engine.title + ", " + workload.title + ": " + Report.times(workload, measurement));
    }
}
