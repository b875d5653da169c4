package dev.pergola.query.bind;

import dev.pergola.query.exec.SubqueryRun;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Branch;
import dev.pergola.query.plan.Step;
import dev.pergola.query.plan.Subquery;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Expression.SubqueryKind;
import dev.pergola.query.syntax.Name;
import dev.pergola.storage.value.ValueKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds {@code EXISTS}, {@code COUNT} and {@code VALUE}. They read the variables of the place where they stand. */
final class SubqueryBinder {
    private SubqueryBinder() {}

    /** @param width the columns that it must have if it gives values; several become a list */
    static Typed bind(
            Expression.Subquery syntax,
            int width,
            Binding binding,
            Scope scope,
            ExpressionBinder.Substitution substitution) {
        ExpressionBinder around = new ExpressionBinder(binding, scope, substitution);
        // Each name is resolved once, since nested subqueries would else double the lookups at every level.
        Map<Name, @Nullable Typed> resolved = new HashMap<>();
        Scope inner = Scope.inSubquery(
                wanted -> {
                    if (!resolved.containsKey(wanted)) {
                        resolved.put(
                                wanted,
                                scope.find(wanted) != null
                                                || (substitution instanceof Grouping grouping && grouping.hides(wanted))
                                        ? around.bind(new Expression.Variable(wanted))
                                        : null);
                    }
                    return resolved.get(wanted);
                },
                columnsAround(syntax, binding, scope, substitution));
        int earlier = binding.subqueries.size();
        Branch body = binding.branch(() -> {
            List<Slot> columns = Binder.bind(syntax.query(), binding, inner).slots();
            boolean valued = syntax.kind() == SubqueryKind.VALUE || syntax.kind() == SubqueryKind.LIST;
            if (valued && columns.size() != width) {
                throw Refusals.meaningless(
                        syntax.at(),
                        syntax.query().sql() != null
                                ? "This subquery has " + columns.size() + " columns, but must have "
                                        + (width == 1 ? "one" : width) + "."
                                : "VALUE needs a query that ends in RETURN with one column.");
            }
            if (width > 1) {
                Slot row = binding.slot("row");
                binding.steps.add(new Step.Project(
                        List.of(row), List.of(ExpressionBinder.listOf(List.copyOf(columns), syntax.at()))));
                return List.of(row);
            }
            return valued ? columns : List.of();
        });
        if (syntax.query().sql() != null) {
            body = syntax.kind() == SubqueryKind.EXISTS
                    ? Decorrelation.ofExistence(body, binding)
                    : Decorrelation.ofAggregate(body, binding);
        }
        Subquery subquery = new Subquery(
                syntax.kind(),
                body,
                binding.graph(),
                binding.subqueries.size() > earlier,
                binding.slot("row"),
                syntax.at(),
                SubqueryRun::open);
        binding.subqueries.add(subquery);
        return Typed.of(
                subquery,
                switch (syntax.kind()) {
                    case EXISTS -> ValueKind.BOOLEAN;
                    case COUNT -> ValueKind.INTEGER;
                    case VALUE -> null;
                    case LIST -> ValueKind.LIST;
                });
    }

    /** What the subquery sees of SQL around it. A {@code SELECT} also sees the variables of a pattern as columns. */
    private static @Nullable Columns columnsAround(
            Expression.Subquery syntax, Binding binding, Scope scope, ExpressionBinder.Substitution substitution) {
        Columns columns = scope.columns();
        if (columns == null || syntax.query().sql() == null) {
            return columns;
        }
        int graph = binding.graph();
        ExpressionBinder around = new ExpressionBinder(binding, scope, substitution);
        Map<Expression, SqlColumn> resolved = new HashMap<>();
        Function<Expression, @Nullable SqlColumn> outer = reference -> {
            Name root = Objects.requireNonNull(Columns.rootOf(reference));
            SqlColumn column = resolved.containsKey(reference) ? resolved.get(reference) : scope.column(reference);
            boolean variable = scope.find(root) != null;
            if (!resolved.containsKey(reference) && (variable || (column != null && substitution.hidesRows()))) {
                Typed value = binding.within(graph, () -> around.bind(reference));
                column = variable
                        ? SqlColumn.ofGraph(root.text(), graph, value)
                        : SqlColumn.plain(root.text(), graph, value);
                resolved.put(reference, column);
            }
            return column;
        };
        return new Columns(Relation.unit(), outer, columns.queries(), false);
    }
}
