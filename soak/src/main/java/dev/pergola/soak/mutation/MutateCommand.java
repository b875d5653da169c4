package dev.pergola.soak.mutation;

import dev.pergola.Pergola;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "mutate",
        description = "Runs mutated query texts. Each must give a result or a coded error.",
        showDefaultValues = true)
public final class MutateCommand implements Callable<Integer> {
    @Option(names = "--texts", description = "How many to run.")
    int texts = 100_000;

    @Option(names = "--seed", description = "Chooses the texts.")
    long seed = 1;

    @Override
    public Integer call() throws IOException {
        Path folder = Files.createTempDirectory("pergola-mutate");
        System.out.println("Seed " + seed + ".");
        try (Pergola database = Pergola.open(folder)) {
            MutationRun run = new MutationRun(database, System.out::println);
            run.runMutated(seed, texts);
            run.outcomes().forEach((outcome, count) -> System.out.printf(Locale.ROOT, "%,9d %s%n", count, outcome));
            return run.outcomes().containsKey(MutationRun.FAULT) ? 1 : 0;
        } finally {
            DurableFiles.deleteTree(folder);
        }
    }
}
