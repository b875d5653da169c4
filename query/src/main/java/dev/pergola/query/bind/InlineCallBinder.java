package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Branch;
import dev.pergola.query.plan.Lateral;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Name;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds {@code CALL { ... }}: a query that runs for each row, and whose columns join that row's variables. */
final class InlineCallBinder {
    private InlineCallBinder() {}

    static void bind(Clause.InlineCall call, Binding binding, Scope scope) {
        Scope inner = Scope.inSubquery(visible(call.variables(), scope), scope.columns());
        Map<Name, Typed> returned = new LinkedHashMap<>();
        Branch body = binding.branch(() -> {
            ReturnBinder.Result result = Binder.bind(call.query(), binding, inner);
            if (result.names().isEmpty()) {
                throw Refusals.meaningless(call.at(), "The query in CALL { ... } must end in RETURN.");
            }
            // Slots of their own, since a column that repeats an outer variable is NULL where OPTIONAL finds nothing.
            List<Slot> slots = new ArrayList<>();
            List<Expr> values = new ArrayList<>();
            result.scope().variables().forEach((name, value) -> {
                Slot slot = binding.types.like(binding.slot(name), value);
                slots.add(slot);
                values.add(value.expr());
                returned.put(new Name(name, false, call.at()), Typed.orNull(slot, value.kind()));
            });
            binding.steps.add(new Step.Project(slots, values));
            return List.of();
        });
        Lateral each = new Lateral(body, binding.slot("row"));
        binding.steps.add(call.optional() ? each.asOptional() : each);
        returned.forEach(scope::declare);
    }

    private static Function<Name, @Nullable Typed> visible(@Nullable List<Name> listed, Scope scope) {
        if (listed == null) {
            return scope::find;
        }
        Scope only = new Scope(null);
        listed.forEach(name -> only.declare(name, scope.get(name)));
        return only::find;
    }
}
