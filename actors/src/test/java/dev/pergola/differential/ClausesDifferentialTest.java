package dev.pergola.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.cases.StorageSetup;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ClausesDifferentialTest {
    static LongStream seeds() {
        long first = Long.getLong("pergola.seed", 0);
        return LongStream.range(first, first + Long.getLong("pergola.seeds", StorageSetup.values().length));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void changesAndNestedClausesAgreeWithTheNaiveEvaluator(long seed, @TempDir Path folder) {
        StorageSetup[] setups = StorageSetup.values();
        StorageSetup setup = setups[(int) (seed % setups.length)];
        try (Trial trial = new Trial(folder, setup.settings(), seed)) {
            trial.loadByInsert();
            int telling = trial.clausesBetweenChanges(100);
            trial.reopen();
            trial.compareWholeGraph();
            assertThat(telling).as("queries that match something").isGreaterThan(20);
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("-Dpergola.seed=" + seed + " (" + setup + "): " + e.getMessage(), e);
        }
    }
}
