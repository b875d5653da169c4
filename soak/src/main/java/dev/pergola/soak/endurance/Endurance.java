package dev.pergola.soak.endurance;

import dev.pergola.PergolaException;
import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.journey.Fixture;
import dev.pergola.soak.journey.Tier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.io.file.PathUtils;

/** Runs one soak, on a copy of a journey's database. */
public final class Endurance {
    private final Fixture fixture;
    private final Schedule schedule;
    private final ChildJvm jvm;
    private final Class<?> subject;
    private final Path out;

    Endurance(Fixture fixture, Schedule schedule, ChildJvm jvm, Class<?> subject, Path out) {
        this.fixture = fixture;
        this.schedule = schedule;
        this.jvm = jvm;
        this.subject = subject;
        this.out = out.toAbsolutePath();
    }

    /** Writes the raw files into a folder, and nothing else. What goes wrong in the database is among them. */
    public static SoakRecord run(Fixture fixture, Duration duration, ChildJvm jvm, Path out)
            throws IOException, InterruptedException {
        return new Endurance(fixture, Schedule.of(duration), jvm, Subject.class, out).run();
    }

    public static String heapFor(Tier tier) {
        return switch (tier) {
            case QUICK -> "512m";
            case SMALL -> "1g";
            case GATE -> "3g";
        };
    }

    /** It stops at a kill after which the database is not sound, and keeps that database. */
    SoakRecord run() throws IOException, InterruptedException {
        Path work = Files.createTempDirectory(Files.createDirectories(fixture.directory()), "soak-")
                .toAbsolutePath();
        Path database = begin(work);
        Inquest inquest = new Inquest(fixture, database);
        boolean sound = true;
        long stored = 0;
        for (int number = 0; sound && number < schedule.lives(); number++) {
            System.err.printf(
                    "%s: life %d of %d, for %,d s, in %s%n",
                    fixture.journey().name(), number + 1, schedule.lives(), schedule.lengthMs(number) / 1000, work);
            Life life = new Life(number, schedule, stored);
            Event end = life.run(command(database, number));
            SoakRecord.append(out, end);
            sound = end.kind() == Event.Kind.KILL;
            if (sound) {
                try {
                    Recovery found = inquest.examine(number, life.acknowledged());
                    SoakRecord.append(out, found);
                    stored = found.stored();
                    sound = found.isSound();
                } catch (PergolaException e) {
                    String detail = "After the kill: " + e.getLocalizedMessage();
                    SoakRecord.append(out, new Event(number, end.second(), Event.Kind.FAILURE, 0, detail));
                    sound = false;
                }
            }
        }
        if (sound) {
            PathUtils.deleteDirectory(work);
        } else {
            System.err.println("The database is kept in " + database);
        }
        return SoakRecord.read(out);
    }

    /** Makes all that a child reads, and returns the database's folder. */
    Path begin(Path work) throws IOException {
        fixture.inputs(fixture.journey().queries().get(0));
        SoakRecord.begin(out, SoakPlan.of(fixture.journey(), fixture.tier(), schedule));
        return fixture.copyDatabase(work.resolve("database"));
    }

    ProcessBuilder command(Path database, int life) {
        return jvm.command(
                subject,
                database.resolveSibling("errors.txt"),
                out.toString(),
                database.toString(),
                fixture.directory().toAbsolutePath().toString(),
                String.valueOf(life));
    }
}
