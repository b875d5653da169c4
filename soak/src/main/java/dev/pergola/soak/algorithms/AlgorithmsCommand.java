package dev.pergola.soak.algorithms;

import dev.pergola.soak.bench.PergolaContender;
import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.child.DataCache;
import dev.pergola.soak.data.Dataset;
import dev.pergola.soak.data.PeopleGraph;
import dev.pergola.soak.data.PeopleOptions;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Each engine and each job runs in a process of its own, one after the other. */
@Command(
        name = "algorithms",
        description = "Times whole-graph algorithms beside NetworKit, and their job within a small budget.",
        showDefaultValues = true,
        sortOptions = false,
        footer = "Exits with 1 if answers differ.")
public final class AlgorithmsCommand implements Callable<Integer> {
    enum Part {
        CALLS,
        JOB
    }

    private static final int ROUNDS = 3;
    private static final long SMALL_BUDGET = 16L << 20;
    private static final long AMPLE_BUDGET = 1L << 30;

    @Option(names = "--parts", split = ",", paramLabel = "PART", description = "CALLS, JOB or both.")
    private Set<Part> parts = EnumSet.allOf(Part.class);

    @Mixin
    private PeopleOptions people = new PeopleOptions();

    @Option(names = "--calls", description = "In each of three rounds. A figure is the median of the worst round.")
    private int callsPerRound = 3;

    @Option(names = "--python", description = "A Python that has NetworKit 11.2.")
    private String python = "python3";

    @Option(names = "--heap", description = "Pergola's heap.")
    private String heap = "4g";

    @Mixin
    private DataCache cache = new DataCache();

    @Override
    public Integer call() throws IOException, InterruptedException {
        PeopleGraph graph = people.graph(Dataset.DEFAULT_SEED);
        Path data = cache.folder().resolve(graph.name());
        graph.writeOnce(data);
        Path store = data.resolve("pergola-algorithms");
        Path scratch = data.resolve("algorithms-scratch");
        if (!Files.exists(store)) {
            DurableFiles.deleteTree(scratch);
            new PergolaContender().load(graph, data, scratch);
            Files.move(scratch, store);
        }
        System.out.printf(
                "%s; JDK %s, heap %s, %d cores%n",
                graph.name(), Runtime.version(), heap, Runtime.getRuntime().availableProcessors());
        boolean callsAgree = !parts.contains(Part.CALLS)
                || compareCalls(graph, data.resolve(graph.numberedEdges()).toString(), store);
        boolean jobsAgree = !parts.contains(Part.JOB) || compareJobs(graph, store, scratch);
        return callsAgree && jobsAgree ? 0 : 1;
    }

    private boolean compareCalls(PeopleGraph graph, String edgeFile, Path store)
            throws IOException, InterruptedException {
        String calls = String.valueOf(ROUNDS * callsPerRound);
        List<String> ours = linesOf(java(CallTimes.class, store, edgeFile, store.toString(), calls, graph.name()));
        String script = DataCache.checkout()
                .resolve("soak/src/peers/networkit/times.py")
                .toString();
        List<String> theirs =
                linesOf(new ProcessBuilder(python, script, edgeFile, String.valueOf(graph.vertices()), calls));
        System.out.println(
                "\n| Algorithm | Pergola | NetworKit | Ratio | Target | Answers |\n|---|---|---|---|---|---|");
        boolean allAgree = true;
        for (TimedCall call : TimedCall.values()) {
            double[] own = figuresOf(call, ours);
            double[] peer = figuresOf(call, theirs);
            boolean agree = Math.abs(own[0] - peer[0]) <= 1e-9 * Math.abs(peer[0]);
            double ratio = worstMedian(own) / worstMedian(peer);
            System.out.printf(
                    "| %s | %.3f s | %.3f s | %.2f | %s, %s | %s |%n",
                    call.title,
                    worstMedian(own),
                    worstMedian(peer),
                    ratio,
                    call.target,
                    ratio <= call.target ? "met" : "MISSED",
                    call.isPerIteration() ? "not compared" : agree ? "equal" : "DIFFER: " + own[0] + ", " + peer[0]);
            allAgree &= agree;
        }
        return allAgree;
    }

    private boolean compareJobs(PeopleGraph graph, Path store, Path scratch) throws IOException, InterruptedException {
        System.out.println(
                "\n| Budget | Job | Before publishing | Through CALL | Vectors | Query p99 | Commit p99 |\n|---|---|---|---|---|---|---|");
        double[] ample = timeJob(graph, store, scratch, AMPLE_BUDGET);
        double[] small = timeJob(graph, store, scratch, SMALL_BUDGET);
        boolean agree = ample[6] == small[6];
        System.out.printf(
                "%nThe small budget takes %.1f times as long as the job in memory, and %.1f times as long as CALL"
                        + " (target 20). The tables %s.%n",
                small[0] / ample[0], small[0] / small[2], agree ? "are equal" : "DIFFER");
        return agree;
    }

    private double[] timeJob(PeopleGraph graph, Path store, Path scratch, long budget)
            throws IOException, InterruptedException {
        DurableFiles.deleteTree(scratch);
        PathUtils.copyDirectory(store, scratch);
        double[] job =
                numbers(linesOf(java(JobTimes.class, store, scratch.toString(), String.valueOf(budget), graph.name()))
                        .get(0));
        DurableFiles.deleteTree(scratch);
        System.out.printf(
                "| %d MiB | %.1f s | %.1f s | %.1f s | %.1f MiB | %.1f ms | %.1f ms |%n",
                budget >> 20, job[0], job[1], job[2], job[3] / (1 << 20), job[4] / 1000, job[5] / 1000);
        return job;
    }

    private ProcessBuilder java(Class<?> main, Path store, String... arguments) {
        return ChildJvm.forTiming(heap).command(main, store.resolveSibling("errors"), arguments);
    }

    private static List<String> linesOf(ProcessBuilder command) throws IOException, InterruptedException {
        // The few lines fit in the pipe.
        Process child = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        if (ChildJvm.await(child) != 0) {
            throw new IOException(command.command().get(0) + " ended with status " + child.exitValue());
        }
        return child.inputReader().lines().toList();
    }

    /** The checksum, and then the seconds of each call. */
    private static double[] figuresOf(TimedCall call, List<String> lines) {
        String line = lines.stream()
                .filter(text -> text.startsWith(call + " "))
                .findAny()
                .orElseThrow();
        return numbers(line.substring(line.indexOf(' ') + 1));
    }

    private static double[] numbers(String line) {
        return Stream.of(line.split(" ", -1)).mapToDouble(Double::parseDouble).toArray();
    }

    private double worstMedian(double[] figures) {
        double worst = 0;
        for (int start = 1; start < figures.length; start += callsPerRound) {
            double[] round = Arrays.stream(figures, start, start + callsPerRound)
                    .sorted()
                    .toArray();
            worst = Math.max(worst, round[round.length / 2]);
        }
        return worst;
    }
}
