package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Position;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Computes the columns of a result as late as it can, around its {@code DISTINCT}, its order and its page. */
final class Projection {
    private final Binding binding;
    private final Map<Expr, Slot> slots = new HashMap<>();

    /** The slots that a step has yet to fill. */
    private final Map<Slot, Expr> computed = new LinkedHashMap<>();

    Projection(Binding binding) {
        this.binding = binding;
    }

    /** The index of the column that a key gives by its position. */
    static int indexOf(long position, int columns, String purpose, Position at) {
        if (position < 1 || position > columns) {
            throw Refusals.meaningless(
                    at, "There is no column " + position + " to " + purpose + " by. Columns count from 1.");
        }
        return (int) position - 1;
    }

    Slot slotFor(Expr value, String name) {
        return value instanceof Slot slot
                ? slot
                : slots.computeIfAbsent(value, key -> {
                    Slot slot = binding.types.like(binding.slot(name), value);
                    computed.put(slot, value);
                    return slot;
                });
    }

    /** Adds the steps. With a limit, the columns that the order does not need are computed for the page alone. */
    void finish(@Nullable List<Slot> distinct, Clause.Paging paging, List<Expr> sortKeys, Position at) {
        if (distinct != null) {
            project(slot -> true);
            binding.steps.add(new Step.Distinct(distinct));
        }
        Step.Page page = new Step.Page(pageBound(paging.offset()), pageBound(paging.limit()), at);
        if (!sortKeys.isEmpty()) {
            Set<Slot> needed = Expr.slotsOf(sortKeys);
            project(slot -> page.limit() == null || needed.contains(slot));
            Map<Slot, Step.SortKey> keys = new LinkedHashMap<>();
            for (int i = 0; i < sortKeys.size(); i++) {
                Clause.SortKey key = paging.orderBy().get(i);
                Slot slot = slotFor(sortKeys.get(i), sortKeys.get(i).toString());
                keys.putIfAbsent(slot, new Step.SortKey(slot, key.descending(), key.nullsFirst()));
            }
            project(keys::containsKey);
            binding.steps.add(new Step.Sort(List.copyOf(keys.values()), page.limit() == null ? null : page, List.of()));
        }
        if (page.offset() != null || page.limit() != null) {
            binding.steps.add(page);
        }
        project(slot -> true);
    }

    void project(Predicate<Slot> due) {
        List<Slot> filled = computed.keySet().stream().filter(due).toList();
        if (!filled.isEmpty()) {
            binding.steps.add(new Step.Project(
                    filled, filled.stream().map(computed::remove).toList()));
        }
    }

    private @Nullable Expr pageBound(@Nullable Expression count) {
        return count == null
                ? null
                : new ExpressionBinder(binding, new Scope(null)).bind(count).expr();
    }
}
