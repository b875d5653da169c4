package dev.pergola.soak.damage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.soak.child.ChildJvm;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;

/** Damages a fresh copy of the sample for each fault. A copy that gives a wrong outcome is kept. */
final class DamageRun implements AutoCloseable {
    record Verdict(Fault fault, String outcome) {
        boolean isAllowed() {
            return outcome.equals(Examiner.RIGHT) || outcome.equals(Examiner.REFUSED);
        }
    }

    private static final long MINUTES_FOR_A_FAULT = 2;

    private final Path work;
    private Process child;

    DamageRun(Path work) throws IOException {
        this.work = work;
        this.child = startChild(work, 0);
    }

    List<Verdict> run(int faults, long seed) throws IOException {
        Path sample = work.resolve("sample");
        Sample.create(sample);
        Path undamaged = work.resolve("undamaged");
        PathUtils.copyDirectory(sample, undamaged);
        String control = examine(undamaged);
        if (!control.equals(Examiner.RIGHT)) {
            throw new IllegalStateException("Without any damage: " + control);
        }
        Random random = new Random(seed);
        List<Verdict> verdicts = new ArrayList<>();
        for (int number = 1; number <= faults; number++) {
            Path copy = work.resolve("fault-" + number);
            PathUtils.copyDirectory(sample, copy);
            Fault fault = Fault.choose(sample, random);
            fault.applyTo(copy);
            Verdict verdict = new Verdict(fault, examine(copy));
            verdicts.add(verdict);
            if (verdict.isAllowed()) {
                DurableFiles.deleteTree(copy);
            } else {
                System.err.println(copy + ": " + verdict);
                close();
                child = startChild(work, number);
            }
        }
        return verdicts;
    }

    @Override
    public void close() {
        child.destroyForcibly().onExit().join();
    }

    private String examine(Path folder) throws IOException {
        Process asked = child;
        CompletableFuture<Void> answered =
                new CompletableFuture<Void>().orTimeout(MINUTES_FOR_A_FAULT, TimeUnit.MINUTES);
        CompletableFuture<?> watchdog = answered.exceptionally(late -> {
            asked.toHandle().destroyForcibly();
            return null;
        });
        new PrintStream(asked.getOutputStream(), true, UTF_8).println(folder);
        String line = asked.inputReader().readLine();
        answered.complete(null);
        watchdog.join();
        return line != null
                ? line
                : "The JVM crashed or hung, and ended with status "
                        + asked.onExit().join().exitValue();
    }

    private static Process startChild(Path work, int number) throws IOException {
        return ChildJvm.likeThisOne()
                .command(Examiner.class, work.resolve("errors-" + number + ".txt"))
                .start();
    }
}
