package dev.pergola.query.bind;

import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.ElementProperty;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.OnGraph;
import dev.pergola.query.expr.Parameter;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.expr.Whole;
import dev.pergola.query.function.Call;
import dev.pergola.query.function.Topic;
import dev.pergola.query.plan.Subquery;
import dev.pergola.storage.value.ValueKind;
import java.util.Set;

/**
 * A column of something in {@code FROM}. It is an expression rather than a slot, so a condition on a view or on a
 * {@code GRAPH_TABLE} is a condition on what lies beneath, which an index can answer.
 *
 * @param graph the graph that the value is evaluated on
 * @param refers whether the value may hold references to elements of that graph
 */
record SqlColumn(String name, int graph, Typed value, boolean refers) {
    private static final Set<String> GIVE_ELEMENTS = Set.of("source", "destination", "nodes", "edges", "elements");

    /** For a value in SQL, which never holds a reference. */
    static SqlColumn plain(String name, int graph, Typed value) {
        return value.expr() instanceof OnGraph moved
                ? new SqlColumn(name, moved.graph(), new Typed(moved.operand(), value.kind(), value.origin()), false)
                : new SqlColumn(name, graph, value, false);
    }

    static SqlColumn in(Slot slot, String name) {
        return plain(name, Binding.TABLES, Typed.of(slot, null));
    }

    /** For a value in GQL. */
    static SqlColumn ofGraph(String name, int graph, Typed value) {
        ValueKind kind = value.kind();
        return (kind != null && kind.isScalar()) || !mayRefer(value.expr())
                ? plain(name, graph, value)
                : new SqlColumn(name, graph, value, true);
    }

    static boolean readsElements(String function) {
        return Topic.ELEMENTS.functions().stream()
                .anyMatch(known -> known.signature().names().contains(function));
    }

    SqlColumn named(String newName) {
        return new SqlColumn(newName, graph, value, refers);
    }

    /** Its value on the graph that is being bound, with each element whole. */
    Typed read(Binding binding) {
        if (value.origin() instanceof Typed.StoredProperty stored) {
            binding.types.declare(value.expr(), stored.declared());
        }
        Expr expr = refers ? new Whole(value.expr()) : value.expr();
        boolean anywhere = expr instanceof Slot || expr instanceof Constant || expr instanceof Parameter;
        if (!anywhere && graph != binding.graph()) {
            expr = new OnGraph(graph, expr);
        }
        return refers ? Typed.of(expr, null) : new Typed(expr, value.kind(), value.origin());
    }

    private static boolean mayRefer(Expr expr) {
        if (expr instanceof Slot slot) {
            return !slot.isEdgeProperty();
        } else if (expr instanceof Call call
                && readsElements(call.function().signature().name())) {
            return GIVE_ELEMENTS.contains(call.function().signature().name());
        } else if (expr instanceof ElementProperty || expr instanceof OnGraph || expr instanceof Whole) {
            return false;
        }
        return expr instanceof Subquery || expr.operands().stream().anyMatch(SqlColumn::mayRefer);
    }
}
