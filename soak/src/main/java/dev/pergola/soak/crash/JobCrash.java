package dev.pergola.soak.crash;

import dev.pergola.operations.AlgorithmJob;
import dev.pergola.query.algorithm.vector.Space;
import dev.pergola.soak.child.RunOptions;
import dev.pergola.soak.data.SocialGraph;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The long form of {@link JobKills}. */
@Command(
        name = "crash-jobs",
        description = "Kills algorithm jobs at every checkpoint and at random, and measures one in 256 KiB.",
        showDefaultValues = true)
public final class JobCrash implements Callable<Integer> {
    enum Part {
        BOUNDARIES,
        RANDOM,
        MEMORY
    }

    private static final int EDGES_PER_VERTEX = 5;
    private static final int ITERATIONS = 3;

    @Mixin
    private RunOptions options = new RunOptions();

    @Option(names = "--parts", split = ",", paramLabel = "PART", description = "Any of BOUNDARIES, RANDOM and MEMORY.")
    private Set<Part> parts = EnumSet.allOf(Part.class);

    @Option(
            names = "--vertices",
            description = "For the random kills and the measurement. A vector takes 8 bytes for each.")
    private int vertices = 500_000;

    @Option(names = "--heap", description = "The heap of the process that is measured.")
    private String heap = "64m";

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path work = options.begin("crash-jobs");
        Random random = new Random(options.seed());
        for (AlgorithmJob target :
                List.of(AlgorithmJob.toTable("killed", "results"), AlgorithmJob.toProperties("killed"))) {
            System.out.println("To " + (target.table() == null ? "properties" : "a table") + ":");
            if (parts.contains(Part.BOUNDARIES)) {
                JobKills small = prepare(work, 300, standard(target, Space.LEAST_BUDGET));
                for (JobKills.Boundary boundary : JobKills.Boundary.values()) {
                    System.out.println("  " + small.atEvery(boundary) + " kills " + boundary + ", same result");
                }
            }
            if (parts.contains(Part.RANDOM) || parts.contains(Part.MEMORY)) {
                JobKills large = prepare(work, vertices, standard(target, Space.LEAST_BUDGET));
                if (parts.contains(Part.RANDOM)) {
                    long kills = large.atRandom(random, Math.max(500, vertices / 50), Integer.MAX_VALUE);
                    System.out.println("  " + kills + " kills at random within 256 KiB, same result");
                }
                if (parts.contains(Part.MEMORY)) {
                    report(large.measure(heap));
                }
            }
        }
        DurableFiles.deleteTree(work);
        return 0;
    }

    private void report(List<String> lines) {
        System.out.println(
                "  Within 256 KiB and -Xmx" + heap + ", same result. One vector is " + (vertices >> 7) + " KiB.");
        Ledger.require(
                lines.stream().anyMatch(line -> line.startsWith("heap computing")),
                "The heap was never sampled while the job computed.");
        for (String line : lines) {
            String[] words = line.split(" ", -1);
            if (words.length == 3) {
                long bytes = Long.parseLong(words[2]);
                String what = words[0].equals("done") ? "counted by the job" : "live heap while " + words[1];
                System.out.println("    " + what + ": " + (bytes >> 10) + " KiB");
                Ledger.require(
                        bytes <= Space.LEAST_BUDGET || !(words[0].equals("done") || words[1].equals("computing")),
                        "The job has exceeded its budget.");
            }
        }
    }

    private JobKills prepare(Path work, int size, AlgorithmJob job) throws IOException {
        SocialGraph graph = new SocialGraph(size, (long) EDGES_PER_VERTEX * size, options.seed());
        return new JobKills(Files.createTempDirectory(work, "graph"), graph, job);
    }

    private static AlgorithmJob standard(AlgorithmJob target, long budget) {
        AlgorithmJob job = target.withMaxMemoryBytes(budget);
        for (AlgorithmJob.Output output : AlgorithmJob.STANDARD) {
            Map<String, Object> arguments = new HashMap<>(output.arguments());
            if (List.of("pagerank", "label_propagation").contains(output.algorithm())) {
                arguments.put("iterations", (long) ITERATIONS);
            }
            job = job.with(output.name(), output.algorithm(), arguments);
        }
        return job;
    }
}
