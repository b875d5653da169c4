package dev.pergola.soak.journey;

import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** A journey's data in plain arrays, and its queries as plain loops. Serves one thread. */
public interface Oracle {
    /** Draws the parameters of a sample. Most have an answer that is not empty. */
    Map<String, Object> ordinaryInput(Query query, RandomGenerator random);

    /** The inputs that are awkward, over budget, or the same at every tier. They stay so under the writer. */
    List<Input> specialInputs(Query query);

    /** Applies the changes up to this number. It never goes back. */
    void advanceTo(long change);

    Answer answer(Query query, Map<String, Object> parameters);

    /** What is wrong with a reply; empty if nothing is. */
    default List<Mismatch> judge(Query query, Input input, Reply reply) {
        String wanted = query.errorFor(input.kind());
        if (wanted == null && reply.error() == null) {
            return answer(query, input.parameters()).judge(reply.rows());
        }
        String got = reply.error() == null ? "rows" : reply.error();
        return got.equals(wanted)
                ? List.of()
                : List.of(new Mismatch(
                        Mismatch.Kind.DIFFERENT, got + " in place of " + (wanted == null ? "rows" : wanted)));
    }
}
