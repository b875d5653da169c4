package dev.pergola.soak.search;

import dev.pergola.soak.bench.Engine;
import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.child.DataCache;
import dev.pergola.soak.search.SearchTimes.Work;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Each engine runs in a process of its own, one after the other. Stores are kept for the next run. */
@Command(
        name = "search",
        description = "Measures the recall of vector search, and times it beside Neo4j at equal recall.",
        showDefaultValues = true,
        sortOptions = false,
        footer = "Exits with 1 if Pergola's recall is below 0.95 with its usual number of candidates.")
public final class SearchCommand implements Callable<Integer> {
    private static final String NEO4J_SEARCHER = "dev.pergola.soak.peers.Neo4jSearcher";

    @Option(names = "--engines", split = ",", paramLabel = "ENGINE", description = "pergola, neo4j or both.")
    private List<Engine> engines = List.of(Engine.PERGOLA, Engine.NEO4J);

    @Option(names = "--vectors")
    private int vectors = 200_000;

    @Option(names = "--load-only", description = "Build the stores, and time nothing.")
    private boolean loadOnly;

    @Option(names = "--warm-up", paramLabel = "SECONDS", description = "The longest warm-up of each kind of search.")
    private int warmUp = 10;

    @Option(names = "--heap")
    private String heap = "2g";

    @Mixin
    private DataCache cache = new DataCache();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path work = Files.createDirectories(cache.folder()
                .resolve("search-" + vectors + "-jdk" + Runtime.version().feature()));
        Path truth = writeTruth(work.resolve("truth"));
        Map<Engine, Properties> figures = new EnumMap<>(Engine.class);
        for (Engine engine : engines) {
            Path store = work.resolve(engine.toString());
            Path loaded = work.resolve(engine + ".loaded");
            if (!Files.exists(loaded)) {
                DurableFiles.deleteTree(store);
                run(engine, store, loaded);
            }
            System.out.printf("%s built its index in %.0f s.%n", engine, figure(read(loaded), "build"));
            if (!loadOnly) {
                figures.put(
                        engine,
                        run(engine, store, work.resolve(engine + ".timed"), truth.toString(), String.valueOf(warmUp)));
            }
        }
        report(figures);
        Properties own = figures.get(Engine.PERGOLA);
        if (own == null) {
            return 0;
        }
        Path scratch = Files.createTempDirectory(work, "commits");
        double[] commits = CommitTimes.measure(scratch);
        DurableFiles.deleteTree(scratch);
        System.out.printf(
                "A commit that touches no searched property: %.0f µs with search indexes, %.0f µs without (%.2f).%n",
                commits[0], commits[1], commits[0] / commits[1]);
        double plain = figure(own, Work.SEARCH + ".usual");
        double filtered = figure(own, Work.FILTERED + ".usual");
        System.out.printf("Pergola's recall with its usual candidates: %.3f, and %.3f of 1%%.%n", plain, filtered);
        return Math.min(plain, filtered) >= SearchTimes.LEAST_RECALL ? 0 : 1;
    }

    private void report(Map<Engine, Properties> figures) {
        System.out.printf(
                "%d vectors; JDK %s, heap %s, %d cores%n",
                vectors, Runtime.version(), heap, Runtime.getRuntime().availableProcessors());
        Properties own = figures.get(Engine.PERGOLA);
        Properties peer = figures.get(Engine.NEO4J);
        for (Work work : Work.values()) {
            figures.forEach((engine, found) -> System.out.printf(
                    "| %s | %s | %.0f candidates | recall %.3f | p50 %.0f µs | p95 %.0f µs |%n",
                    work.title,
                    engine,
                    figure(found, work + ".candidates"),
                    figure(found, work + ".recall"),
                    figure(found, work + ".p50"),
                    figure(found, work + ".p95")));
            if (own != null && peer != null) {
                double p50 = figure(own, work + ".p50") / figure(peer, work + ".p50");
                double p95 = figure(own, work + ".p95") / figure(peer, work + ".p95");
                System.out.printf(
                        "| %s | ratio | target %.1f | %s | %.2f | %.2f |%n",
                        work.title, work.target, Math.max(p50, p95) <= work.target ? "met" : "MISSED", p50, p95);
            }
        }
    }

    private Path writeTruth(Path file) throws IOException {
        if (!Files.exists(file)) {
            String lines = Stream.of(false, true)
                    .flatMap(filtered -> new Embeddings(vectors).nearest(SearchTimes.QUESTIONS, filtered).stream())
                    .map(ids -> ids.stream().map(String::valueOf).collect(Collectors.joining(" ")))
                    .collect(Collectors.joining("\n"));
            DurableFiles.replace(file, lines.getBytes(StandardCharsets.UTF_8));
        }
        return file;
    }

    private Properties run(Engine engine, Path store, Path output, String... more)
            throws IOException, InterruptedException {
        List<String> options = new ArrayList<>(ChildJvm.forTiming(heap).options());
        options.addAll(engine.jvmOptions());
        if (engine == Engine.NEO4J) {
            // Its Lucene then compares vectors with SIMD instructions.
            options.add("--add-modules=jdk.incubator.vector");
        }
        List<String> arguments = new ArrayList<>(List.of(
                engine == Engine.NEO4J ? NEO4J_SEARCHER : PergolaSearcher.class.getName(),
                store.toString(),
                String.valueOf(vectors),
                output.toString()));
        arguments.addAll(List.of(more));
        Process child = new ChildJvm(engine.classPath(), options)
                .command(SearchTimes.class, output, arguments.toArray(String[]::new))
                .inheritIO()
                .start();
        if (ChildJvm.await(child) != 0) {
            throw new IOException(engine + " ended with status " + child.exitValue());
        }
        return read(output);
    }

    private static Properties read(Path file) throws IOException {
        Properties figures = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            figures.load(in);
        }
        return figures;
    }

    private static double figure(Properties figures, String name) {
        return Double.parseDouble(figures.getProperty(name));
    }
}
