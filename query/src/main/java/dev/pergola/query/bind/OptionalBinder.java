package dev.pergola.query.bind;

import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Branch;
import dev.pergola.query.plan.OptionalMatch;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Clause;
import dev.pergola.storage.value.ValueKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Binds {@code OPTIONAL MATCH}: a plain match in a branch of its own, whose variables can then be NULL. */
final class OptionalBinder {
    private OptionalBinder() {}

    static void bind(Clause.Match match, Binding binding, Scope scope) {
        Scope within = new Scope(scope);
        Map<String, Typed> declared = new LinkedHashMap<>();
        int firstOwn = binding.nextSlot();
        Branch pattern = binding.branch(() -> {
            MatchBinder.bind(match, binding, within);
            within.variables().forEach((name, value) -> {
                if (!(value.expr() instanceof Slot slot && slot.index() < firstOwn)) {
                    declared.put(name, nullable(name, value, binding));
                }
            });
            return List.of();
        });
        binding.steps.add(new OptionalMatch(pattern, binding.slot("row")));
        declared.forEach(scope::put);
    }

    /** A path is put together inside the branch, since its parts are NULL outside. */
    private static Typed nullable(String name, Typed value, Binding binding) {
        if (!(value.expr() instanceof Slot)) {
            Slot slot = binding.slot(name);
            binding.steps.add(new Step.Project(List.of(slot), List.of(value.expr())));
            boolean inSlots = value.origin() instanceof Typed.MatchedPath path && path.length() instanceof Slot;
            return new Typed(slot, value.kind(), inSlots ? value.origin() : null);
        }
        return value.kind() == ValueKind.VERTEX ? new Typed(value.expr(), value.kind(), new Typed.MayBeNull()) : value;
    }
}
