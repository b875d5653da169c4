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
        String insert = RandomShape.insert(dice, RandomShape.VERTICES);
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

    /** The graph is large enough for searches from both ends to leave most of it out. */
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void selectsBetweenTwoVertices(long seed, @TempDir Path folder) {
        Dice dice = new Dice(seed);
        int size = 24;
        String insert = RandomShape.insert(dice, size);
        String place = "-Dpergola.seed=" + seed + ": " + insert + "\n";
        Graph model = new Graph();
        Evaluator.run(model, insert, Map.of());
        try (Pergola db = Pergola.open(folder)) {
            db.execute(insert + "; CREATE UNIQUE INDEX by_id ON VERTEX V (id)");
            int telling = 0;
            for (int i = 0; i < SHAPES; i++) {
                String mode = dice.pick("", "", "TRAIL", "SIMPLE", "ACYCLIC");
                String best = "SHORTEST " + dice.pick("1", "2", "5", "20") + " " + mode;
                String path = " (:V {id: %d})%s%s(:V {id: %d}) RETURN "
                        .formatted(
                                dice.below(size),
                                dice.pick(
                                        "-[e]->",
                                        "<-[e]-",
                                        "-[e]-",
                                        "-[e:R]-",
                                        "-[e WHERE e.w > 0]-",
                                        "((u)-[e]-(v) WHERE u.c <> v.c)",
                                        "(-[:R]->()<-[]-)"),
                                dice.pick("{0,7}", "{1,6}", "{4,7}", mode.isEmpty() ? "{2,5}" : "+"),
                                dice.below(size));
                String ties = "MATCH p = " + best + " GROUPS" + path + "p";
                String lengths = "MATCH p = " + best + path + "path_length(p)";
                assertThat(db.execute("EXPLAIN " + ties).rows().toString()).contains("BidirectionalSelectPaths");
                check(db, model, lengths, lengths, place);
                String all = "MATCH p = " + mode + path + "p";
                check(db, model, all, all, place);
                telling += check(db, model, ties, ties, place) ? 1 : 0;
                // An edge costs at least the difference between its ends, so the estimate is never too high.
                String estimated =
                        "MATCH p = ANY CHEAPEST %s (:V {id: %d})(%s(v) ESTIMATE abs(v.c - z.c))%s(z WHERE z.id %s)"
                                        .formatted(
                                                mode,
                                                dice.below(size),
                                                dice.pick("-[#]->", "<-[#]-", "-[#]-")
                                                        .replace("#", "e COST e.w + 2"),
                                                dice.pick("{0,3}", "{1,5}", "{2,4}"),
                                                dice.pick("= ", "< ") + dice.below(size))
                                + " RETURN z.id, 1.0 * path_cost(p)";
                check(db, model, estimated, estimated, place);
            }
            assertThat(telling).as("pairs with a path").isGreaterThan(SHAPES / 10);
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
