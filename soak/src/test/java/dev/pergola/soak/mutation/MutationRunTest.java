package dev.pergola.soak.mutation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.pergola.Pergola;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class MutationRunTest {
    private static final long SEED = 1;
    private static final int TEXTS = 1500;

    @Test
    void eachMutatedTextGivesAResultOrACodedError(@TempDir Path folder) {
        List<String> faults = new ArrayList<>();
        try (Pergola database = Pergola.open(folder)) {
            MutationRun run = new MutationRun(database, faults::add);
            run.resetGraph();
            for (String text : Corpus.statements()) {
                assertThatCode(() -> run.runUnchanged(text)).as(text).doesNotThrowAnyException();
            }
            run.runMutated(SEED, TEXTS);
            assertThat(faults).as("seed %d", SEED).isEmpty();
            assertThat(run.outcomes().get(MutationRun.RESULT))
                    .as("texts that ran to their end")
                    .isGreaterThan(TEXTS / 8);
            assertThat(run.outcomes()).containsKeys("syntax_error", "semantic_error", "type_error", "limit_exceeded");
        }
    }
}
