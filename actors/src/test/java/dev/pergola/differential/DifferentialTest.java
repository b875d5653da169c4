package dev.pergola.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.cases.StorageSetup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DifferentialTest {
    /** Any eight seeds in a row cover each setup, filled once by INSERT and once by import. */
    static Stream<Arguments> seeds() {
        long first = Long.getLong("pergola.seed", 0);
        StorageSetup[] setups = StorageSetup.values();
        return LongStream.range(first, first + Long.getLong("pergola.seeds", 2L * setups.length))
                .mapToObj(seed -> Arguments.of(seed, setups[(int) (seed / 2 % setups.length)], seed % 2 == 1));
    }

    @Test
    void reachesEveryShortcutOfThePlanner(@TempDir Path folder) {
        try (Trial trial = new Trial(folder, StorageSetup.AMPLE_CACHE.settings(), 0)) {
            trial.loadByInsert();
            assertThat(trial.plannedSteps(400))
                    .contains("Seek", "Count", "Degree", "ExpandInto", "HashJoin", "TopK")
                    .contains("CountMatches", "SeekEdges")
                    .contains("Walk", "BreadthFirstSearch", "BidirectionalSearch");
        }
    }

    @ParameterizedTest(name = "seed {0}, {1}, imported: {2}")
    @MethodSource("seeds")
    void agreesWithTheNaiveEvaluator(long seed, StorageSetup setup, boolean imported, @TempDir Path folder) {
        try (Trial trial = new Trial(folder, setup.settings(), seed)) {
            if (imported) {
                trial.loadByImport();
            } else {
                trial.loadByInsert();
            }
            trial.queriesBetweenCommits(80);
            trial.cursorsAcrossCommits(5);
            trial.reopen();
            trial.queriesBetweenCommits(60);
            trial.queriesDuringCommits(40);
            trial.damagedQueries(100);
            trial.compareWholeGraph();
            assertThat(trial.tellingShare()).as("queries that match something").isGreaterThan(0.6);
        } catch (IOException | RuntimeException | AssertionError e) {
            throw new AssertionError("-Dpergola.seed=" + seed + " (" + setup + "): " + e.getMessage(), e);
        }
    }
}
