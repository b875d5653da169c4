package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Expression;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the window functions of one {@code SELECT}. Those over equal windows share a sort. */
final class Windows implements ExpressionBinder.Substitution {
    /** In the order of the results of {@link Step.Rank}. */
    private static final List<String> FUNCTIONS = List.of("row_number", "rank", "dense_rank");

    private record Order(Expr value, boolean descending, boolean nullsFirst) {}

    private record Window(List<Expr> partition, List<Order> order) {}

    private final Binding binding;
    private final @Nullable Grouping grouping;
    private final ExpressionBinder keys;
    private final Map<Window, List<Slot>> results = new LinkedHashMap<>();

    Windows(Binding binding, Scope input, @Nullable Grouping grouping) {
        this.binding = binding;
        this.grouping = grouping;
        this.keys = grouping == null
                ? new ExpressionBinder(binding, input)
                : new ExpressionBinder(binding, input, grouping);
    }

    static boolean isFunction(String name) {
        return FUNCTIONS.contains(name);
    }

    @Override
    public @Nullable Typed find(Expression expression) {
        if (!(expression instanceof Expression.Window window)) {
            return grouping == null ? null : grouping.find(expression);
        }
        if (!(window.call() instanceof Expression.Function call
                && isFunction(call.name())
                && call.arguments().isEmpty())) {
            throw Refusals.meaningless(
                    window.at(),
                    "OVER takes row_number(), rank() or dense_rank(). For an aggregate, join a query that groups.");
        }
        Binding.checkWidth(window.partitionBy().size() + window.orderBy().size(), "sort keys", window.at());
        Window bound = new Window(
                window.partitionBy().stream().map(key -> keys.bind(key).expr()).toList(),
                window.orderBy().stream()
                        .map(key -> new Order(keys.bind(key.value()).expr(), key.descending(), key.nullsFirst()))
                        .toList());
        List<Slot> slots = results.computeIfAbsent(bound, key -> {
            binding.countPart(window.at());
            return FUNCTIONS.stream().map(name -> binding.slot(name + "()")).toList();
        });
        return Typed.of(slots.get(FUNCTIONS.indexOf(call.name())), ValueKind.INTEGER);
    }

    @Override
    public boolean hidesRows() {
        return grouping != null;
    }

    void addSteps() {
        results.forEach((window, slots) -> {
            Projection projection = new Projection(binding);
            List<Step.SortKey> sorted = new ArrayList<>();
            window.partition()
                    .forEach(key -> sorted.add(new Step.SortKey(projection.slotFor(key, "" + key), false, false)));
            for (Order key : window.order()) {
                Slot slot = projection.slotFor(key.value(), key.value().toString());
                sorted.add(new Step.SortKey(slot, key.descending(), key.nullsFirst()));
            }
            projection.project(slot -> true);
            if (!sorted.isEmpty()) {
                binding.steps.add(new Step.Sort(sorted, null, List.of()));
            }
            binding.steps.add(new Step.Rank(
                    sorted.stream().map(Step.SortKey::slot).toList(),
                    window.partition().size(),
                    slots));
        });
    }
}
