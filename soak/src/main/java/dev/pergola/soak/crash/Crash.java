package dev.pergola.soak.crash;

import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.child.RunOptions;
import dev.pergola.soak.crash.CrashRun.Verified;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "crash",
        description = "Kills a process that commits, at each stage of writing and at random, and checks what survives.")
public final class Crash implements Callable<Integer> {
    private static final int KILLS_OF_ONE_DATABASE = 25;
    private static final int PLACED_KILLS_FOR_A_RANDOM_ONE = 3;
    private static final int TRIES_THAT_MUST_REACH_A_STAGE = 3;

    @Option(names = "--kills", paramLabel = "N", description = "${DEFAULT-VALUE} unless it is set.")
    int kills = 500;

    @Option(names = "--stage", paramLabel = "PREFIX", description = "Only the stages whose names start so.")
    String prefix = "";

    @Mixin
    RunOptions options = new RunOptions();

    private final List<Verified> verified = Collections.synchronizedList(new ArrayList<>());

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Stage> stages = new ArrayList<>(Stage.PLACED);
        stages.addAll(Collections.nCopies(stages.size() / PLACED_KILLS_FOR_A_RANDOM_ONE, Stage.RANDOM));
        stages.removeIf(stage -> !stage.name().startsWith(prefix));
        if (stages.isEmpty() || kills < 1) {
            System.err.println("Give at least one kill, and the start of a stage's name, such as commit or random.");
            return 2;
        }
        Path work = options.begin("crash");
        long start = System.nanoTime();
        int faults = runAll(schedule(stages), work);
        faults +=
                (int) stages.stream().distinct().filter(stage -> !report(stage)).count();
        System.out.printf(
                "%d kills verified in %d s: %,d acknowledged commits, %d more stored whole, %d faults.%n",
                verified.size(),
                (System.nanoTime() - start) / 1_000_000_000,
                verified.stream().mapToLong(Verified::acknowledged).sum(),
                verified.stream().mapToLong(Verified::unacknowledged).sum(),
                faults);
        if (faults == 0) {
            DurableFiles.deleteTree(work);
        }
        return faults == 0 ? 0 : 1;
    }

    private List<Stage> schedule(List<Stage> stages) {
        Random random = new Random(options.seed());
        List<Stage> schedule = new ArrayList<>();
        while (schedule.size() < kills) {
            List<Stage> round = new ArrayList<>(stages);
            Collections.shuffle(round, random);
            schedule.addAll(round);
        }
        return schedule.subList(0, kills);
    }

    private int runAll(List<Stage> schedule, Path work) throws IOException, InterruptedException {
        ChildJvm jvm = CrashRun.withClassArchive(work.resolve("classes"));
        List<Callable<Path>> series = new ArrayList<>();
        for (int from = 0; from < kills; from += KILLS_OF_ONE_DATABASE) {
            List<Stage> part = schedule.subList(from, Math.min(kills, from + KILLS_OF_ONE_DATABASE));
            Path folder = work.resolve("from-" + from);
            long seed = options.seed() + from;
            series.add(() -> {
                CrashRun.run(jvm, folder, part, seed, this::note);
                return folder;
            });
        }
        ExecutorService lanes =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        int faults = 0;
        try {
            for (Future<Path> done : series.stream().map(lanes::submit).toList()) {
                try {
                    done.get();
                } catch (ExecutionException e) {
                    faults++;
                    e.printStackTrace();
                }
            }
        } finally {
            lanes.shutdownNow();
        }
        return faults;
    }

    private synchronized void note(Verified kill) {
        verified.add(kill);
        System.err.printf(
                "%4d %s%s: %s; %d acknowledged, %d more stored%n",
                verified.size(),
                kill.stage().name(),
                kill.outcome().reached() ? "" : " (missed)",
                kill.outcome().place(),
                kill.acknowledged(),
                kill.unacknowledged());
    }

    /** Returns false for a stage that was missed each of several times. */
    private boolean report(Stage stage) {
        List<Verified> tries =
                verified.stream().filter(kill -> kill.stage().equals(stage)).toList();
        long reached = tries.stream().filter(kill -> kill.outcome().reached()).count();
        System.out.printf(
                "%-32s %4d kills, %4d at the stage%s%n",
                stage.name(), tries.size(), reached, reached == 0 ? "  NOT_RUN" : "");
        return reached > 0 || tries.size() < TRIES_THAT_MUST_REACH_A_STAGE;
    }
}
