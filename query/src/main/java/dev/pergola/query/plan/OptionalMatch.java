package dev.pergola.query.plan;

import dev.pergola.query.expr.Slot;
import java.util.List;

/** Each row with each of its matches or, if it has none, once with NULL in the pattern's slots. */
public record OptionalMatch(Branch pattern, Slot origin) implements Step.Nesting {
    @Override
    public List<Slot> reads() {
        return pattern.outer();
    }

    @Override
    public List<Slot> defines() {
        return pattern.steps().stream().flatMap(step -> step.defines().stream()).toList();
    }

    @Override
    public List<Branch> branches() {
        return List.of(pattern);
    }

    @Override
    public OptionalMatch planned(Branch.Planning planning, boolean oneRow) {
        return new OptionalMatch(
                pattern.with(planning.plan(pattern.steps(), oneRow || !pattern.takesBatches())), origin);
    }

    @Override
    public OptionalMatch narrowed(List<Slot> read, boolean duplicatesIgnored) {
        return new OptionalMatch(pattern.narrowed(read, origin, duplicatesIgnored), origin);
    }

    @Override
    public String describe() {
        return "Optional";
    }
}
