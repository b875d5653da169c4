package dev.pergola.query.plan;

import dev.pergola.query.expr.Slot;
import java.util.List;

/** Each row with each row that a branch gives for it. */
public record Lateral(Branch rows, Slot origin) implements Step.Nesting {
    @Override
    public List<Slot> reads() {
        return rows.outer();
    }

    @Override
    public List<Slot> defines() {
        return asOptional().defines();
    }

    @Override
    public List<Branch> branches() {
        return List.of(rows);
    }

    @Override
    public Lateral planned(Branch.Planning planning, boolean oneRow) {
        return new Lateral(asOptional().planned(planning, oneRow).pattern(), origin);
    }

    @Override
    public Lateral narrowed(List<Slot> read, boolean duplicatesIgnored) {
        return new Lateral(rows.narrowed(read, origin, duplicatesIgnored), origin);
    }

    @Override
    public String describe() {
        return "Lateral";
    }

    /** The step that also keeps the rows for which the branch gives none. */
    public OptionalMatch asOptional() {
        return new OptionalMatch(rows, origin);
    }
}
