package dev.pergola.soak.journey;

import static dev.pergola.soak.journey.Answer.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class AnswerTest {
    private static final List<Object> A = row(1, "a");
    private static final List<Object> B = row(2, null);
    private static final List<Object> C = row(3, "c");

    private static List<String> faults(Answer answer, List<List<Object>> rows) {
        return answer.judge(rows).stream().map(Mismatch::toString).toList();
    }

    @Test
    void namesEachWrongRowOfAWholeAnswer() {
        Answer answer = Answer.anyOf(List.of(A, A, B, C), 10);
        assertThat(faults(answer, List.of(C, A, B, A))).isEmpty();
        assertThat(faults(answer, List.of(C, A, B))).containsExactly("missing: [1, a]");
        assertThat(faults(answer, List.of(C, C, A, row(2, "b"), A, row(9, "z"))))
                .containsExactly("duplicate: [3, c]", "different: [2, b] in place of [2, null]", "unexpected: [9, z]");
    }

    @Test
    void wantsExactlyTheLimitOfALargerAnswer() {
        for (Answer answer :
                List.of(Answer.anyOf(List.of(A, B, C), 2), Answer.members(2, List.of(A, B, C)::contains))) {
            assertThat(faults(answer, List.of(C, A))).isEmpty();
            assertThat(faults(answer, List.of(C))).containsExactly("missing: 1 right rows in place of 2");
            assertThat(faults(answer, List.of(A, B, C))).containsExactly("unexpected: 3 right rows in place of 2");
            assertThat(faults(answer, List.of(C, C))).contains("duplicate: [3, c]");
            assertThat(faults(answer, List.of(A, C, row(9, "z")))).containsExactly("unexpected: [9, z]");
        }
    }

    @Test
    void holdsAnOrder() {
        assertThat(faults(Answer.inOrder(List.of(A, C)), List.of(A, C))).isEmpty();
        assertThat(faults(Answer.inOrder(List.of(A, C)), List.of(C, A))).hasSize(1);
    }
}
