package dev.pergola.soak.bench;

import dev.pergola.cli.Main;
import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.data.Dataset;
import dev.pergola.soak.data.PeopleGraph;
import dev.pergola.soak.data.PeopleOptions;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Times the command line on a graph of people, from start to exit, and checks each graph against the generated files. */
@Command(
        name = "bulk",
        description = "Times imports and exports of a generated graph of people, also with a small heap.",
        showDefaultValues = true,
        sortOptions = false,
        footer = "Exits with 1 if an answer is wrong.")
public final class Bulk implements Callable<Integer> {
    private static final String SMALL_HEAP = "256m";
    private static final double SMALL_HEAP_EFFORT = 0.02;
    private static final double MAX_GROWTH = 13;
    private static final double MAX_COLD_SUM_SECONDS = 4;
    private static final double MAX_SLOWDOWN = 3;

    /** A group of rows. The import from CSV, which the others are compared with, always runs. */
    enum Part {
        GROWTH,
        COLD_SUM,
        SMALL_HEAP,
        JSON,
        GRAPHML,
        CSV,
        BATCHES;

        /** As it is typed after {@code --parts}. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    @Mixin
    private PeopleOptions people = new PeopleOptions();

    @Option(names = "--parts", split = ",", paramLabel = "PART", description = "What to time beside the import.")
    private Set<Part> parts = EnumSet.allOf(Part.class);

    @Option(names = "--heap", description = "The heap of every command but those with a small one.")
    private String heap = "4g";

    @Option(names = "--dir", description = "Where data and stores are kept.")
    private Path directory = Path.of(System.getProperty("pergola.root", "."), "target", "bench");

    private boolean right = true;

    @Override
    public Integer call() throws IOException, InterruptedException {
        PeopleGraph graph = graph();
        PeopleFiles files = PeopleFiles.of(graph, directory);
        Path work = Files.createTempDirectory(directory.toAbsolutePath(), "bulk-");
        try {
            System.out.printf(
                    "%s; JDK %s, heap %s, %d cores%n%n| Work | Seconds | Figure | Target | Result |%n|---|---|---|---|---|%n",
                    graph.name(), Runtime.version(), heap, Runtime.getRuntime().availableProcessors());
            Path store = work.resolve("store");
            double csv = load(heap, store, files.arguments(), files.sum());
            row("import from CSV", csv, rate(csv));
            for (Part part : parts) {
                Path other = Files.createDirectory(work.resolve(part.name()));
                time(part, graph, files, store, csv, other);
                DurableFiles.deleteTree(other);
            }
        } finally {
            DurableFiles.deleteTree(work);
        }
        return right ? 0 : 1;
    }

    private void time(Part part, PeopleGraph graph, PeopleFiles files, Path store, double csv, Path work)
            throws IOException, InterruptedException {
        Path other = work.resolve("store");
        switch (part) {
            case GROWTH -> {
                PeopleFiles tenth = PeopleFiles.of(
                        people.sized(graph.vertices() / 10, graph.edges() / 10, graph.seed()), directory);
                double small = load(heap, other, tenth.arguments(), tenth.sum());
                row("import a tenth of the graph", small, "%.1f times that for all", csv / small, MAX_GROWTH);
            }
            case COLD_SUM -> {
                double seconds = sum(heap, store, files.sum());
                row("sum over all edges, cold", seconds, "%.1f s", seconds, MAX_COLD_SUM_SECONDS);
            }
            case SMALL_HEAP -> {
                double seconds = load(SMALL_HEAP, other, files.arguments(), files.sum());
                row("import with a heap of " + SMALL_HEAP, seconds, rate(seconds));
                askEverything(graph, files, store, other, work);
            }
            case JSON, GRAPHML, CSV -> exportAndImport(part, store, work, files.sum(), csv);
            case BATCHES -> {
                PeopleFiles more =
                        PeopleFiles.of(people.sized(graph.vertices(), graph.edges() / 10, graph.seed()), directory);
                load(heap, other, files.arguments(), files.sum());
                double seconds = load(heap, other, more.arguments(), files.sum() + more.sum());
                row("import the vertices again and a tenth more edges", seconds, rate(10 * seconds));
            }
        }
    }

    private void exportAndImport(Part part, Path store, Path work, long sum, double csv)
            throws IOException, InterruptedException {
        String format = part.toString();
        Path export = work.resolve(part == Part.CSV ? "export" : "export." + format);
        double out = pergola(heap, work, List.of("export", store, "--format", format, "--out", export));
        row("export as " + format, out, rate(out) + ", " + DurableFiles.treeBytes(export) / 1_000_000 + " MB");
        double in = load(heap, work.resolve("store"), List.of(export), sum);
        row("import that " + format, in, "%.1f times the first row", in / csv, MAX_SLOWDOWN);
    }

    /** Every read and write of the benchmark, which must answer as it does with an ample heap. */
    private void askEverything(PeopleGraph graph, PeopleFiles files, Path ample, Path small, Path work)
            throws IOException, InterruptedException {
        List<Workload> workloads = Stream.of(Workload.values())
                .filter(workload ->
                        workload.isOn(graph) && (workload.reads() || workload.writes()) && !workload.pauses())
                .toList();
        Path copy = work.resolve("copy");
        PathUtils.copyDirectory(ample, Files.createDirectory(copy));
        for (Map.Entry<String, Path> run : List.of(Map.entry(heap, copy), Map.entry(SMALL_HEAP, small))) {
            Path results = work.resolve(run.getValue().getFileName() + "-figures");
            new Job(Engine.PERGOLA, graph, SMALL_HEAP_EFFORT, files.folder(), run.getValue(), results, workloads)
                    .runInChild(run.getKey(), List.of());
        }
        for (Workload workload : workloads) {
            Measurement expected = Measurement.read(Measurement.fileIn(work.resolve("copy-figures"), workload));
            Measurement found = Measurement.read(Measurement.fileIn(work.resolve("store-figures"), workload));
            right &= found.checksum() == expected.checksum();
            System.out.printf(
                    "| %s, in that heap | | %s | the same answers | %s |%n",
                    workload.title,
                    Report.times(workload, found),
                    found.checksum() == expected.checksum() ? "met" : "WRONG");
        }
    }

    private double load(String maxHeap, Path store, List<?> input, long sum) throws IOException, InterruptedException {
        List<Object> arguments = new ArrayList<>(List.of("import", store));
        arguments.addAll(input);
        double seconds = pergola(maxHeap, store.resolveSibling("."), arguments);
        sum(maxHeap, store, sum);
        return seconds;
    }

    private double sum(String maxHeap, Path store, long expected) throws IOException, InterruptedException {
        Path folder = store.resolveSibling(".");
        String text = Statement.textsOn(graph(), Statement::text).apply(Statement.SUM);
        double seconds = pergola(maxHeap, folder, List.of("query", store, "--format", "csv", text));
        String found = Files.readAllLines(folder.resolve("output")).get(1);
        if (!found.equals(String.valueOf(expected))) {
            right = false;
            System.out.println("WRONG: the sum in " + store + " is " + found + ", and the files give " + expected);
        }
        return seconds;
    }

    private static double pergola(String maxHeap, Path folder, List<?> arguments)
            throws IOException, InterruptedException {
        ChildJvm jvm = new ChildJvm(Engine.PERGOLA.classPath(), List.of("-Xmx" + maxHeap));
        long start = System.nanoTime();
        Process process = jvm.command(
                        Main.class,
                        folder.resolve("errors"),
                        arguments.stream().map(String::valueOf).toArray(String[]::new))
                .redirectOutput(folder.resolve("output").toFile())
                .start();
        if (ChildJvm.await(process) != 0) {
            throw new IOException(arguments + " failed: " + Files.readString(folder.resolve("errors")));
        }
        return (System.nanoTime() - start) / 1e9;
    }

    private PeopleGraph graph() {
        return people.graph(Dataset.DEFAULT_SEED);
    }

    private String rate(double seconds) {
        return String.format(Locale.ROOT, "%,.0f edges/s", graph().edges() / seconds);
    }

    private static void row(String work, double seconds, String figure) {
        System.out.printf(Locale.ROOT, "| %s | %.1f | %s | | |%n", work, seconds, figure);
    }

    private static void row(String work, double seconds, String pattern, double figure, double most) {
        System.out.printf(
                Locale.ROOT,
                "| %s | %.1f | " + pattern + " | at most %.0f | %s |%n",
                work,
                seconds,
                figure,
                most,
                figure <= most ? "met" : "missed");
    }
}
