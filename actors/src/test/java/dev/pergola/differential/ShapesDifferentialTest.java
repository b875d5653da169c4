package dev.pergola.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.Result;
import dev.pergola.cases.StorageSetup;
import dev.pergola.naive.Evaluator;
import dev.pergola.naive.Expectation;
import dev.pergola.naive.Graph;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Modes, selectors and subpaths against the naive evaluator. {@code -Dpergola.seeds=N} runs more. */
class ShapesDifferentialTest {
    private static final int SHAPES = 60;

    static LongStream seeds() {
        long first = Long.getLong("pergola.seed", 0);
        return LongStream.range(first, first + Long.getLong("pergola.seeds", StorageSetup.values().length));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesWithTheNaiveEvaluator(long seed, @TempDir Path folder) {
        Dice dice = new Dice(seed);
        String insert = RandomShape.insert(dice);
        Graph model = new Graph();
        Evaluator.run(model, insert, Map.of());
        StorageSetup[] setups = StorageSetup.values();
        try (Pergola db = Pergola.open(folder, setups[(int) (seed % setups.length)].settings())) {
            db.execute(insert + dice.maybe(70, "; CREATE UNIQUE INDEX by_id ON VERTEX V (id)"));
            int telling = 0;
            for (int i = 0; i < SHAPES; i++) {
                RandomShape shape = new RandomShape(dice);
                String place = "-Dpergola.seed=" + seed + ": " + insert + "\n";
                for (String summary : shape.summaries()) {
                    check(db, model, summary, summary, place);
                }
                telling += check(db, model, shape.paths(), shape.choices(), place) ? 1 : 0;
            }
            assertThat(telling).as("shapes that match something").isGreaterThan(SHAPES / 5);
        }
    }

    /** Returns whether the query was compared, and matched something. */
    private static boolean check(Pergola db, Graph model, String text, String choices, String place) {
        try {
            Expectation expected = Evaluator.run(model, text, Map.of());
            Result result = db.execute(text);
            new Agreement(expected, choices.equals(text) ? expected : Evaluator.run(model, choices, Map.of()))
                    .check(result.columns(), result.rows());
            return expected.rowCount() > 0;
        } catch (Evaluator.TooMuchWork tooMuch) {
            return false;
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError(place + text + "\n" + e, e);
        }
    }
}
