package dev.pergola.query.plan;

import dev.pergola.query.expr.Slot;
import java.util.ArrayList;
import java.util.List;

/** The rows of each branch in turn, with result i in {@code slots[i]}. Every branch is given all of the input. */
public record Concat(List<Branch> branches, List<Slot> slots) implements Step.Nesting {
    @Override
    public List<Slot> reads() {
        return branches.stream()
                .flatMap(branch -> branch.outer().stream())
                .distinct()
                .toList();
    }

    @Override
    public List<Slot> defines() {
        return slots;
    }

    @Override
    public Concat planned(Branch.Planning planning, boolean oneRow) {
        return new Concat(
                branches.stream()
                        .map(branch -> branch.with(planning.plan(branch.steps(), oneRow)))
                        .toList(),
                slots);
    }

    @Override
    public Concat narrowed(List<Slot> read, boolean duplicatesIgnored) {
        List<Branch> narrowed = new ArrayList<>();
        for (Branch branch : branches) {
            List<Slot> results = read.stream()
                    .map(slot -> branch.results().get(slots.indexOf(slot)))
                    .toList();
            narrowed.add(branch.narrowed(results, null, duplicatesIgnored));
        }
        return new Concat(narrowed, read);
    }

    @Override
    public String describe() {
        return "Concatenate";
    }
}
