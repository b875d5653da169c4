package dev.pergola.soak.endurance;

import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.journey.Draws;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** One {@link Subject}, from its start to its SIGKILL. */
final class Life {
    /** To start, to be measured and to finish what it has begun. Twice its length and this later, it counts as hung. */
    private static final Duration GRACE = Duration.ofMinutes(5);

    private static final int MOST_MS_UNTIL_THE_KILL = 50;

    private final int number;
    private final Schedule schedule;
    private final CountDownLatch over = new CountDownLatch(1);
    private volatile long acknowledged;
    private volatile boolean ripe;

    /** @param stored the last change that the database holds */
    Life(int number, Schedule schedule, long stored) {
        this.number = number;
        this.schedule = schedule;
        this.acknowledged = stored;
    }

    /** Returns its end: a kill, or a failure. */
    Event run(ProcessBuilder subject) throws IOException, InterruptedException {
        Process child = subject.start();
        try {
            Thread listener = new Thread(() -> listen(child), "soak-listener");
            listener.start();
            boolean hung = !over.await(2 * schedule.lengthMs(number) + GRACE.toMillis(), TimeUnit.MILLISECONDS);
            Thread.sleep(Draws.of("kill", number).nextInt(MOST_MS_UNTIL_THE_KILL));
            int status = ChildJvm.kill(child);
            listener.join();
            double second = (schedule.startMs(number) + schedule.lengthMs(number)) / 1e3;
            Path errors = subject.redirectError().file().toPath();
            String said = Files.readString(errors);
            if (ripe && status == ChildJvm.KILLED) {
                return new Event(number, second, Event.Kind.KILL, 0, said);
            }
            String what = hung ? "The child hung. " : "The child ended with status " + status + ". ";
            return new Event(number, second, Event.Kind.FAILURE, 0, what + said);
        } finally {
            child.destroyForcibly();
        }
    }

    /** The last change that the child called durable. */
    long acknowledged() {
        return acknowledged;
    }

    private void listen(Process child) {
        child.inputReader().lines().forEach(line -> {
            if (line.equals(Subject.RIPE)) {
                ripe = true;
                over.countDown();
            } else if (line.matches("\\d+")) {
                acknowledged = Math.max(acknowledged, Long.parseLong(line));
            } else {
                System.err.println(line);
            }
        });
        over.countDown();
    }
}
