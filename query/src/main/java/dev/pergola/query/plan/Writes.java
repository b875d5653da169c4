package dev.pergola.query.plan;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Finds what changes data among the steps that binding gave, with its views expanded and its procedures resolved. */
public final class Writes {
    private Writes() {}

    /** The first such step at any depth. A {@link CallStep} is none, since a procedure only reads. */
    public static Optional<Step.Write> first(List<Step> steps, List<Subquery> subqueries) {
        Deque<Step> left = new ArrayDeque<>(steps);
        subqueries.forEach(subquery -> left.addAll(subquery.bound().steps()));
        while (!left.isEmpty()) {
            Step step = left.remove();
            if (step instanceof Step.Write write) {
                return Optional.of(write);
            } else if (step instanceof Step.Nesting nesting) {
                nesting.branches().forEach(branch -> left.addAll(branch.steps()));
            }
        }
        return Optional.empty();
    }
}
