package dev.pergola.soak.damage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.Row;
import dev.pergola.operations.DatabaseCheck;
import dev.pergola.soak.child.SharedActors;
import dev.pergola.storage.check.Damage;
import dev.pergola.storage.error.ErrorCode;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * The child that opens damaged copies of the {@link Sample}. For each folder named on its input it prints one line:
 * {@link #RIGHT}, {@link #REFUSED}, or what went wrong.
 */
public final class Examiner {
    /** Every answer was right, and nothing was refused. */
    static final String RIGHT = "right";

    /** Something gave {@code corrupt_store}, and every other answer was right. */
    static final String REFUSED = "corrupt_store";

    private static final List<Sample.Question> QUESTIONS = Sample.questions();

    private boolean refused;

    private Examiner() {}

    public static void main(String[] arguments) {
        new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(folder -> {
            try {
                System.out.println(new Examiner().examine(Path.of(folder)));
            } catch (RuntimeException e) {
                System.out.println(e.toString().replace('\n', ' '));
            }
        });
    }

    /** Twice, since a compaction or a clean close must not turn damage into data. Opening may create a database. */
    private String examine(Path folder) {
        for (int visit = 0; visit < 2; visit++) {
            attempt(() -> {
                try (Pergola db = Pergola.open(folder, SharedActors.SETTINGS)) {
                    ask(db);
                    attempt(() -> db.execute("USE main INSERT (:Visit)"));
                    attempt(() -> db.operations().compact());
                }
            });
        }
        return refused ? REFUSED : RIGHT;
    }

    private void ask(Pergola db) {
        require(db.graphs().equals(Sample.graphs()), "The graphs are " + db.graphs());
        boolean answeredAll = true;
        for (Sample.Question question : QUESTIONS) {
            answeredAll &= attempt(() -> require(
                    db.execute(question.text()).rows().stream()
                            .map(Row::values)
                            .toList()
                            .equals(question.answer()),
                    "A wrong answer to " + question.text()));
        }
        boolean mustFindDamage = !answeredAll;
        attempt(() -> {
            DatabaseCheck check = db.operations().check();
            refused |= !check.isClean();
            require(!(mustFindDamage && check.isClean()), "A query met damage that the check did not find");
            require(
                    check.graphs().values().stream()
                            .allMatch(report -> Set.of(Damage.UNREADABLE)
                                    .containsAll(report.damage().keySet())),
                    "Wrong keys were read without an error: " + check);
        });
    }

    /** Returns false after {@code corrupt_store}. */
    private boolean attempt(Runnable action) {
        try {
            action.run();
            return true;
        } catch (PergolaException e) {
            if (e.errorCode() != ErrorCode.CORRUPT_STORE) {
                throw e;
            }
            refused = true;
            return false;
        }
    }

    private static void require(boolean condition, String fault) {
        if (!condition) {
            throw new IllegalStateException(fault);
        }
    }
}
