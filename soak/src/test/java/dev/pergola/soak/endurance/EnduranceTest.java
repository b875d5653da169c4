package dev.pergola.soak.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.endurance.Finding.Outcome;
import dev.pergola.soak.journey.Fixture;
import dev.pergola.soak.journey.Tier;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real child with planted faults. The quick gate runs the sound journeys. */
class EnduranceTest {
    @Test
    void findsAWrongReadAndALostCommitAndMeasuresALeak(@TempDir Path folder) throws IOException, InterruptedException {
        Fixture fixture = new Fixture(new Counting(), Tier.QUICK, folder.resolve("data"));
        Schedule schedule = new Schedule(2000, 2000, 1000, 500);
        Path out = folder.resolve("out");
        Endurance endurance = new Endurance(fixture, schedule, ChildJvm.likeThisOne(), Counting.class, out);
        Path database = endurance.begin(Files.createDirectory(folder.resolve("work")));
        Life life = new Life(0, schedule, 0);
        Event end = life.run(endurance.command(database, 0));
        assertThat(end.kind()).as(end.detail()).isEqualTo(Event.Kind.KILL);

        SoakRecord soak = SoakRecord.read(out);
        assertThat(soak.events(Event.Kind.WRONG_READ))
                .as("the readers' invariant")
                .isNotEmpty();
        Recovery found = new Inquest(fixture, database).examine(0, life.acknowledged());
        assertThat(found.wrongReads()).as("answers under load").isNotEmpty();
        assertThat(found.mismatches()).anyMatch(mismatch -> mismatch.startsWith("COUNT-1"));
        assertThat(found.losses()).isEmpty();
        assertThat(found.damage()).isEmpty();
        assertThat(SoakVerdictTest.named(Outcome.FAIL, soak)).contains("no wrong read");

        assertThat(soak.samples())
                .as("the leak")
                .isNotEmpty()
                .allSatisfy(sample -> assertThat(sample.holdings().heapBytes() - Counting.LEAKED_BYTES)
                        .isBetween(0L, (long) Counting.LEAKED_BYTES));

        DurableFiles.deleteTree(database);
        Recovery rolledBack = new Inquest(fixture, fixture.copyDatabase(database)).examine(0, life.acknowledged());
        assertThat(rolledBack.losses())
                .containsExactly(life.acknowledged() + " changes were acknowledged, and 0 are stored");
    }
}
