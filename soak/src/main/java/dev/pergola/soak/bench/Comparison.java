package dev.pergola.soak.bench;

import dev.pergola.soak.data.Dataset;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every benchmark's command does. Engines run one after the other, each in its own processes, on this JDK. */
@Command(showDefaultValues = true, sortOptions = false, footer = "Exits with 1 if the engines' answers differ.")
abstract class Comparison implements Callable<Integer> {
    @Option(names = "--seed", description = "The seed of the graph and of the inputs.")
    private long seed = Dataset.DEFAULT_SEED;

    @Option(
            names = "--rows",
            split = ",",
            paramLabel = "ROW",
            description = "What to time. Without import, a store that was loaded before is used again.")
    private Set<Workload> rows = EnumSet.allOf(Workload.class);

    @Option(
            names = "--engines",
            split = ",",
            paramLabel = "ENGINE",
            description =
                    "Who runs: ${COMPLETION-CANDIDATES}. The others' figures come from an earlier run, if there was one.")
    private Set<Engine> engines = EnumSet.range(Engine.PERGOLA, Engine.LEVELDB);

    @Option(names = "--heap", description = "The heap of every engine.")
    String heap = "4g";

    @Option(names = "--effort", description = "Multiplies the numbers of calls. Below 1, the figures are only a hint.")
    private double effort = 1;

    @Option(names = "--jvm-option", paramLabel = "OPTION", description = "For every engine's JVM. May be repeated.")
    List<String> jvmOptions = new ArrayList<>();

    @Option(names = "--dir", description = "Where data, stores and figures are kept. Commits are synced to its disk.")
    private Path directory = Path.of(System.getProperty("pergola.root", "."), "target", "bench");

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec spec;

    /** Throws {@link IllegalArgumentException} for a size that cannot be generated. */
    abstract Dataset dataset(long seed);

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!(effort > 0)) {
            throw new ParameterException(spec.commandLine(), "Give an effort above 0.");
        }
        long edges = graph().writeOnce(data());
        Report report = new Report();
        for (Engine engine : Engine.values()) {
            if (engines.contains(engine) && !rowsOf(engine, any -> true).isEmpty()) {
                run(engine);
            }
            for (Workload workload : rowsOf(engine, any -> true)) {
                Path file = Measurement.fileIn(results(engine), workload);
                if (Files.exists(file) && engine == Engine.PERGOLA_BESIDE_WRITES) {
                    report.addBesideWrites(
                            workload,
                            Measurement.read(Measurement.idleFileIn(results(engine), workload)),
                            Measurement.read(file));
                } else if (Files.exists(file)) {
                    report.add(engine, workload, Measurement.read(file), !engines.contains(engine));
                }
            }
        }
        spec.commandLine()
                .getOut()
                .printf(
                        "%s, %,d edges; JDK %s, heap %s, %d cores, effort %s; p50 / p95, the worst of %d rounds%n%n%s",
                        graph().name(),
                        edges,
                        Runtime.version(),
                        heap,
                        Runtime.getRuntime().availableProcessors(),
                        effort,
                        Timing.ROUNDS,
                        report.table() + report.besideWrites() + report.interfaces())
                .flush();
        return report.answersAgree() ? 0 : 1;
    }

    private void run(Engine engine) throws IOException, InterruptedException {
        Path store = data().resolve(engine.owner() + "-jdk" + Runtime.version().feature());
        Path scratch = data().resolve("scratch");
        boolean timesImport = !rowsOf(engine, Workload.IMPORT::equals).isEmpty();
        if (engine != Engine.LEVELDB && (timesImport || !Files.exists(store))) {
            DurableFiles.deleteTree(store);
            DurableFiles.deleteTree(scratch);
            runJob(engine.owner(), scratch, List.of(Workload.IMPORT));
            Files.move(scratch, store);
        }
        if (!rowsOf(engine, Workload.OPEN::equals).isEmpty()) {
            timeOpening(engine, store);
        }
        if (engine == Engine.PERGOLA_BESIDE_WRITES) {
            runOnCopy(engine, store, scratch, rowsOf(engine, Workload::reads));
        } else {
            runJob(engine, store, rowsOf(engine, Workload::reads));
        }
        for (Workload workload : rowsOf(engine, Workload::writes)) {
            runOnCopy(engine, store, scratch, List.of(workload));
        }
        DurableFiles.deleteTree(scratch);
    }

    /** So that the loaded store stays as it was generated. */
    private void runOnCopy(Engine engine, Path store, Path scratch, List<Workload> workloads)
            throws IOException, InterruptedException {
        DurableFiles.deleteTree(scratch);
        copy(store, scratch);
        runJob(engine, scratch, workloads);
    }

    private void timeOpening(Engine engine, Path store) throws IOException, InterruptedException {
        Path file = Measurement.fileIn(results(engine), Workload.OPEN);
        Measurement worst = Measurement.once(0, 0);
        for (int round = 0; round < Timing.ROUNDS; round++) {
            runJob(engine, store, List.of(Workload.OPEN));
            worst = worst.worst(Measurement.read(file));
        }
        worst.write(file);
    }

    private void runJob(Engine engine, Path store, List<Workload> workloads) throws IOException, InterruptedException {
        if (workloads.isEmpty()) {
            return;
        }
        new Job(engine, graph(), effort, data(), store, results(engine), workloads).runInChild(heap, jvmOptions);
    }

    private List<Workload> rowsOf(Engine engine, Predicate<Workload> wanted) {
        return rows.stream()
                .filter(row -> row.isOn(graph()))
                .filter(engine::runs)
                .filter(wanted)
                .sorted()
                .toList();
    }

    private Dataset graph() {
        try {
            return dataset(seed);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }

    private Path data() {
        return directory.toAbsolutePath().resolve(graph().name());
    }

    private Path results(Engine engine) {
        return data().resolve("figures")
                .resolve(engine + "-jdk" + Runtime.version().feature() + "-" + heap + "-" + effort);
    }

    /** Synced, so that the copy's write-back does not slow the commits that follow. */
    private static void copy(Path store, Path copy) throws IOException {
        Files.createDirectories(copy);
        if (!Files.exists(store)) {
            return;
        }
        try (Stream<Path> paths = Files.walk(store)) {
            for (Path path : paths.skip(1).toList()) {
                Path target = Files.copy(path, copy.resolve(store.relativize(path)));
                try (FileChannel channel = FileChannel.open(target)) {
                    channel.force(true);
                }
            }
        }
    }
}
