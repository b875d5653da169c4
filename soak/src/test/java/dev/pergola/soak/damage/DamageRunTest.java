package dev.pergola.soak.damage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamageRunTest {
    @Test
    void aFewFaultsGiveCorruptStoreOrTheRightAnswers(@TempDir Path work) throws IOException {
        long seed = System.nanoTime();
        System.out.println("seed " + seed);
        try (DamageRun run = new DamageRun(work)) {
            assertThat(run.run(20, seed))
                    .allMatch(DamageRun.Verdict::isAllowed)
                    .anyMatch(verdict -> verdict.outcome().equals(Examiner.REFUSED));
        }
    }
}
