package dev.pergola.soak.crash;

import com.sun.jdi.ThreadReference;
import dev.pergola.soak.child.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One child, from its start to its SIGKILL. */
final class Kill implements AutoCloseable {
    /**
     * @param reached false if the child was killed beside the stage, since the system call never came or strace could not
     *     attach
     * @param place which call it was
     */
    record Outcome(boolean reached, String place) {}

    private static final int MOST_LINES_BEFORE_A_RANDOM_KILL = 60;
    private static final long SOON_NANOS = 20_000_000;
    private static final List<List<Chore>> RANDOM_CHORES = List.of(
            List.of(),
            List.of(Chore.CREATE_INDEX, Chore.DROP_INDEX, Chore.CREATE_INDEX),
            List.of(Chore.CHECKPOINT, Chore.DROP_INDEX, Chore.COMPACT),
            List.of(Chore.COMPACT, Chore.CHECKPOINT, Chore.COMPACT),
            List.of(Chore.BACKUP, Chore.RESTORE),
            List.of(Chore.REPAIR));

    private final ChildJvm jvm;
    private final Path database;
    private final long[] steps;
    private final Random random;
    private final List<String> lines = new ArrayList<>();
    private final Semaphore linesRead = new Semaphore(0);
    private final Thread reader = new Thread(this::readLines);
    private @Nullable Process child;

    Kill(ChildJvm jvm, Path database, long[] steps, Random random) {
        this.jvm = jvm;
        this.database = database;
        this.steps = steps.clone();
        this.random = random;
    }

    static ProcessBuilder victim(ChildJvm jvm, Path database, long[] steps, List<Chore> chores) {
        List<String> arguments = new ArrayList<>(List.of(database.toString()));
        Arrays.stream(steps).forEach(step -> arguments.add(Long.toString(step)));
        chores.forEach(chore -> arguments.add(chore.name()));
        return jvm.command(Victim.class, errorsOf(database), arguments.toArray(String[]::new));
    }

    Outcome at(Stage stage) throws IOException, InterruptedException {
        Outcome outcome = stage.breakpoint() == null ? atRandom() : atBreakpoint(stage, stage.breakpoint());
        int status = ChildJvm.kill(child());
        reader.join();
        String errors = Files.readString(errorsOf(database));
        Ledger.require(status == ChildJvm.KILLED, "The child ended by itself, with status " + status + ": " + errors);
        return outcome;
    }

    /** All that the child printed, once it is dead. */
    List<String> lines() {
        return lines;
    }

    @Override
    public void close() {
        if (child != null) {
            child.destroyForcibly().onExit().join();
        }
    }

    private Outcome atRandom() throws IOException, InterruptedException {
        List<Chore> chores = RANDOM_CHORES.get(random.nextInt(RANDOM_CHORES.size()));
        start(jvm, chores);
        int wanted = 1 + random.nextInt(MOST_LINES_BEFORE_A_RANDOM_KILL);
        Ledger.require(linesRead.tryAcquire(wanted, 2, TimeUnit.MINUTES), "The child stopped committing.");
        LockSupport.parkNanos(random.nextLong(SOON_NANOS));
        return new Outcome(true, "after line " + wanted + " with " + chores);
    }

    private Outcome atBreakpoint(Stage stage, Breakpoint breakpoint) throws IOException, InterruptedException {
        Debugger debugger = Debugger.attach(option -> start(jvm.with(option), stage.chores()));
        int call = random.nextInt(breakpoint.first(), breakpoint.last() + 1);
        ThreadReference thread = debugger.runTo(breakpoint, call);
        String place = "call " + call + " of " + breakpoint.method();
        if (stage.moment() instanceof Moment.SystemCall wanted) {
            if (wanted.alone()) {
                debugger.holdAllBut(thread);
            }
            Strace strace = Strace.attach(child(), wanted.names(), random.nextInt(wanted.first(), wanted.last() + 1));
            boolean reached = strace != null && !debugger.finishCall(thread);
            ChildJvm.kill(child());
            return new Outcome(reached, place + (strace == null ? ", without strace" : ", at " + strace.lastCall()));
        } else if (stage.moment() == Moment.InJava.RETURN) {
            Ledger.require(debugger.finishCall(thread), "The child died in the call.");
        } else if (stage.moment() == Moment.InJava.SOON) {
            thread.resume();
            LockSupport.parkNanos(random.nextLong(SOON_NANOS));
        }
        return new Outcome(true, place);
    }

    private void start(ChildJvm options, List<Chore> chores) throws IOException {
        child = victim(options, database, steps, chores).start();
        reader.start();
    }

    private void readLines() {
        child().inputReader().lines().forEach(line -> {
            lines.add(line);
            linesRead.release();
        });
        linesRead.release(MOST_LINES_BEFORE_A_RANDOM_KILL);
    }

    private Process child() {
        return Objects.requireNonNull(child);
    }

    private static Path errorsOf(Path database) {
        return database.resolveSibling("errors.txt");
    }
}
