package dev.pergola.soak.journey.blocks;

import dev.pergola.Statements;
import dev.pergola.soak.journey.Answer;
import dev.pergola.soak.journey.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks a snapshot questions whose answers are known, and collects what is wrong. */
public final class Expectations {
    private final Statements snapshot;
    private final List<String> violations = new ArrayList<>();

    public Expectations(Statements snapshot) {
        this.snapshot = snapshot;
    }

    /** Exactly these rows, in any order. */
    public void rows(
            String invariant, String query, Map<String, Object> parameters, List<List<@Nullable Object>> rows) {
        Answer.anyOf(rows, rows.size())
                .judge(snapshot.execute(query, parameters).rows().stream()
                        .map(row -> Reply.plainRow(row.values()))
                        .toList())
                .forEach(mismatch -> violations.add(invariant + " (" + mismatch + ")"));
    }

    public void count(String invariant, String pattern, long count) {
        rows(invariant, "MATCH " + pattern + " RETURN count(*)", Map.of(), List.of(Answer.row(count)));
    }

    public List<String> violations() {
        return violations;
    }
}
