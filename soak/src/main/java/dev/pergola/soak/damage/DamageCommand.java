package dev.pergola.soak.damage;

import dev.pergola.soak.child.RunOptions;
import dev.pergola.soak.damage.DamageRun.Verdict;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "damage",
        description = "Flips a bit of, cuts short or deletes a file of a closed database, and checks its answers.")
public final class DamageCommand implements Callable<Integer> {
    @Option(names = "--faults", paramLabel = "N", description = "${DEFAULT-VALUE} unless it is set.")
    int faults = 500;

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public Integer call() throws IOException {
        Path work = options.begin("damage");
        long start = System.nanoTime();
        List<Verdict> verdicts;
        try (DamageRun run = new DamageRun(work)) {
            verdicts = run.run(faults, options.seed());
        }
        verdicts.stream()
                .collect(Collectors.groupingBy(
                        verdict -> verdict.fault().kindOfFile(), TreeMap::new, Collectors.toList()))
                .forEach(DamageCommand::report);
        report("All, in " + (System.nanoTime() - start) / 1_000_000_000 + " s", verdicts);
        if (!verdicts.stream().allMatch(Verdict::isAllowed)) {
            return 1;
        }
        DurableFiles.deleteTree(work);
        return 0;
    }

    private static void report(String name, List<Verdict> verdicts) {
        long right = count(verdicts, Examiner.RIGHT);
        long refused = count(verdicts, Examiner.REFUSED);
        System.out.printf(
                "%-28s %4d faults: %4d corrupt_store, %4d right, %d wrong%n",
                name, verdicts.size(), refused, right, verdicts.size() - right - refused);
    }

    private static long count(List<Verdict> verdicts, String outcome) {
        return verdicts.stream()
                .filter(verdict -> verdict.outcome().equals(outcome))
                .count();
    }
}
