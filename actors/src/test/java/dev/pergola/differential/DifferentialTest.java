package dev.pergola.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.cases.StorageSetup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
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

    static LongStream fewSeeds() {
        long first = Long.getLong("pergola.seed", 0);
        return LongStream.rangeClosed(first, first + (Long.getLong("pergola.seeds", 1) - 1) / 8);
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

    /** It gets one graph for every eight seeds, and goes on until six of its queries have done both. */
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("fewSeeds")
    void agreesWhenItScansInParallelAndSpills(long seed, @TempDir Path folder) throws IOException {
        try (Trial trial = new Trial(folder, StorageSetup.AMPLE_CACHE.settings(), seed)) {
            trial.loadLargeGraph();
            for (int tried = 0, both = 0; both < 6; tried++) {
                assertThat(tried)
                        .as("queries tried, of which %d did both", both)
                        .isLessThan(20);
                both += trial.sweepingQuery().equals(Set.of("parallel", "spilled")) ? 1 : 0;
            }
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
