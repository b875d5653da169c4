package dev.pergola.soak.bench;

import dev.pergola.soak.social.SocialGraph;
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

/** The benchmark's command. Engines run one after the other, each in its own processes, on this JDK. */
@Command(
        name = "bench",
        description = "Times Pergola beside its peers on a generated social graph. Exits with 1 if answers differ.",
        showDefaultValues = true,
        sortOptions = false)
public final class Bench implements Callable<Integer> {
    static final String PERSONS = "persons.csv";
    static final String KNOWS = "knows.csv";

    @Option(names = "--vertices", description = "The number of people.")
    private int vertices = 1_000_000;

    @Option(names = "--edges", description = "The number of edges.")
    private long edges = 10_000_000;

    @Option(names = "--seed", description = "The seed of the graph and of the inputs.")
    private long seed = SocialGraph.DEFAULT_SEED;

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
            description = "Who runs. The others' figures come from an earlier run, if there was one.")
    private Set<Engine> engines = EnumSet.allOf(Engine.class);

    @Option(names = "--heap", description = "The heap of every engine.")
    private String heap = "4g";

    @Option(names = "--effort", description = "Multiplies the numbers of calls. Below 1, the figures are only a hint.")
    private double effort = 1;

    @Option(names = "--jvm-option", paramLabel = "OPTION", description = "For every engine's JVM. May be repeated.")
    private List<String> jvmOptions = new ArrayList<>();

    @Option(names = "--dir", description = "Where data, stores and figures are kept. Commits are synced to its disk.")
    private Path directory = Path.of(System.getProperty("pergola.root", "."), "target", "bench");

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec spec;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (vertices < 4 || edges < 1 || !(effort > 0)) {
            throw new ParameterException(
                    spec.commandLine(), "Give at least 4 vertices, 1 edge, and an effort above 0.");
        }
        generate();
        Report report = new Report();
        for (Engine engine : Engine.values()) {
            if (engines.contains(engine)) {
                run(engine);
            }
            for (Workload workload : rowsOf(engine, any -> true)) {
                Path file = Measurement.fileIn(results(engine), workload);
                if (Files.exists(file)) {
                    report.add(engine, workload, Measurement.read(file), !engines.contains(engine));
                }
            }
        }
        spec.commandLine()
                .getOut()
                .printf(
                        "%,d vertices, %,d edges; JDK %s, heap %s, %d cores, effort %s; p50 / p95, the worst of %d rounds%n%n%s",
                        vertices,
                        edges,
                        Runtime.version(),
                        heap,
                        Runtime.getRuntime().availableProcessors(),
                        effort,
                        Timing.ROUNDS,
                        report.table())
                .flush();
        return report.answersAgree() ? 0 : 1;
    }

    private void generate() throws IOException {
        Path knows = data().resolve(KNOWS);
        if (!Files.exists(knows)) {
            System.err.println("Generating the graph in " + data());
            Files.createDirectories(data());
            Path unfinished = data().resolve(KNOWS + ".new");
            graph().writePersons(data().resolve(PERSONS));
            graph().writeKnows(unfinished);
            Files.move(unfinished, knows);
        }
    }

    private void run(Engine engine) throws IOException, InterruptedException {
        Files.createDirectories(results(engine));
        Path store = data().resolve(engine + "-jdk" + Runtime.version().feature());
        Path scratch = data().resolve("scratch");
        if (engine.runs(Workload.IMPORT) && (rows.contains(Workload.IMPORT) || !Files.exists(store))) {
            DurableFiles.deleteTree(store);
            DurableFiles.deleteTree(scratch);
            runJob(engine, scratch, List.of(Workload.IMPORT));
            Files.move(scratch, store);
        }
        if (engine.runs(Workload.OPEN) && rows.contains(Workload.OPEN)) {
            timeOpening(engine, store);
        }
        runJob(engine, store, rowsOf(engine, Workload::reads));
        // On a copy, so that the loaded store stays as it was generated.
        for (Workload workload : rowsOf(engine, Workload::writes)) {
            DurableFiles.deleteTree(scratch);
            copy(store, scratch);
            runJob(engine, scratch, List.of(workload));
        }
        DurableFiles.deleteTree(scratch);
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
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms" + heap,
                "-Xmx" + heap,
                "--enable-native-access=ALL-UNNAMED",
                "-Dsun.misc.unsafe.memory.access=allow"));
        command.addAll(engine.jvmOptions());
        command.addAll(jvmOptions);
        command.add(Job.class.getName());
        command.addAll(new Job(engine, graph(), effort, data(), store, results(engine), workloads).arguments());
        Path log = results(engine).resolve("output.log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(log.toFile()).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("CLASSPATH", engine.classPath());
        Process process = builder.start();
        Thread stopper = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(stopper);
        int status = process.waitFor();
        Runtime.getRuntime().removeShutdownHook(stopper);
        if (status != 0) {
            throw new IOException(engine.title + " failed in " + workloads + ". Its output is in " + log);
        }
    }

    private List<Workload> rowsOf(Engine engine, Predicate<Workload> wanted) {
        return rows.stream().filter(engine::runs).filter(wanted).sorted().toList();
    }

    private SocialGraph graph() {
        return new SocialGraph(vertices, edges, seed);
    }

    private Path data() {
        return directory.toAbsolutePath().resolve(vertices + "-" + edges + "-" + Long.toHexString(seed));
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
