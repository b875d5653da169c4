package dev.pergola.soak.journey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.query.budget.Limit;
import dev.pergola.soak.child.SharedActors;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueryTest {
    private static final Input OVER_BUDGET = new Input(Input.Kind.OVER_BUDGET, Map.of());

    @Test
    void aRefusalMustBeForTheRightLimitAndAnAnswerMustStayTheSame(@TempDir Path folder) {
        try (Pergola database = Pergola.open(folder, SharedActors.SETTINGS)) {
            Query tooLong = query("FOR i IN range(1, 9) RETURN i");
            assertThat(tooLong.runTwice(database, OVER_BUDGET).error())
                    .isEqualTo(tooLong.errorFor(Input.Kind.OVER_BUDGET))
                    .isEqualTo("budget_exceeded");
            assertThat(tooLong.run(database, Input.exceeding(Limit.FRONTIER, 1, Map.of()))
                            .error())
                    .isEqualTo("budget_exceeded for another limit");
            assertThat(query("FOR i IN range(1, 1000000) RETURN size(collect_list(i))")
                            .run(database, OVER_BUDGET)
                            .error())
                    .as("its memory")
                    .isEqualTo("budget_exceeded for another limit");

            Input sample = new Input(Input.Kind.SAMPLE, Map.of());
            assertThat(query("RETURN 7").runTwice(database, sample).rows()).containsExactly(Answer.row(7));
            assertThat(query("RETURN random()").runTwice(database, sample).error())
                    .isEqualTo("two different replies");
        }
    }

    private static Query query(String text) {
        return new Query("Q", text, null, Map.of(Limit.ROWS, 3L), new Query.Limits(1, 1, 1), "");
    }
}
