package dev.pergola.query.bind;

import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Position;
import dev.pergola.query.syntax.SelectBody;
import dev.pergola.query.table.Fit;
import dev.pergola.query.table.Link;
import dev.pergola.query.table.NextIdentity;
import dev.pergola.query.table.RowRules;
import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableColumn;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Binds the defaults and checks of tables, which the catalog holds as text. */
public final class RowRulesBinder {
    /** A table's rules outside any statement, and the parameters that a run of them needs. */
    public record Bound(RowRules rules, Parameters parameters) {}

    private final Binding binding;
    private final Schema schema;

    RowRulesBinder(Binding binding) {
        this.binding = binding;
        this.schema = binding.names.schema();
    }

    public static Bound bind(Table table, Schema schema) {
        Binding binding = new Binding(schema, Binder.NO_GRAPHS);
        RowRules rules = new RowRulesBinder(binding).rulesOf(table);
        return new Bound(rules, binding.parameters());
    }

    /** The columns that the condition of a new {@code CHECK} reads. Throws if it means nothing for the table. */
    public static List<TableColumn> columnsIn(String condition, Table table, Schema schema) {
        RowRulesBinder binder = new RowRulesBinder(new Binding(schema, Binder.NO_GRAPHS));
        List<String> names = table.columns().stream().map(TableColumn::name).toList();
        List<Slot> slots = names.stream().map(binder.binding::slot).toList();
        Set<Slot> read = Expr.slotsOf(List.of(binder.condition(condition, names, slots)));
        return read.stream()
                .map(slot -> table.columns().get(slots.indexOf(slot)))
                .toList();
    }

    /** The rules of a table, and of those that deleting or updating its rows can change, by label. */
    Map<Integer, RowRules> reachedFrom(RowRules start) {
        Map<Integer, RowRules> reached = new HashMap<>(Map.of(start.table().label(), start));
        Deque<Link> links = new ArrayDeque<>(start.children());
        while (!links.isEmpty()) {
            Link link = links.remove();
            if ((link.key().onDelete().changesRows() || link.key().onUpdate().changesRows())
                    && !reached.containsKey(link.child().label())) {
                RowRules child = rulesOf(link.child());
                reached.put(link.child().label(), child);
                links.addAll(child.children());
            }
        }
        return reached;
    }

    RowRules rulesOf(Table table) {
        List<Slot> slots = table.columns().stream()
                .map(column -> binding.slot(column.name()))
                .toList();
        List<Expr> checks = table.constraints(Constraint.Check.class).stream()
                .map(check -> condition(
                        check.text(),
                        check.names(),
                        check.properties()
                                .intStream()
                                .mapToObj(id -> slots.get(table.positionOf(id)))
                                .toList()))
                .toList();
        return new RowRules(
                table,
                IntArrayList.toList(table.columns().stream().mapToInt(TableColumn::property)),
                table.columns().stream().map(column -> defaultOf(table, column)).toList(),
                slots,
                checks,
                table.foreignKeys().stream()
                        .map(key -> Link.of(table, key, schema))
                        .toList(),
                schema.catalog().referencesTo(table).stream()
                        .map(reference -> Link.of(reference.child(), reference.key(), schema))
                        .toList());
    }

    private Expr defaultOf(Table table, TableColumn column) {
        String text = column.defaultText();
        TableColumn.Identity identity = column.identity();
        if (identity != null) {
            return Fit.into(table, column, new NextIdentity(identity, column.name()), Position.NONE);
        } else if (text == null) {
            return new Constant(null);
        }
        Expression value = parse(text);
        return RowChangeBinder.fitted(table, column, binderIn(new Scope(null)).bind(value), value.at());
    }

    private Expr condition(String text, List<String> names, List<Slot> slots) {
        Scope scope = new Scope(null);
        for (int i = 0; i < names.size(); i++) {
            scope.put(names.get(i), Typed.of(slots.get(i), null));
        }
        return binderIn(scope).condition(parse(text));
    }

    private ExpressionBinder binderIn(Scope scope) {
        return new ExpressionBinder(binding, scope, expression -> {
            if (expression instanceof Expression.Parameter || expression instanceof Expression.Subquery) {
                throw Refusals.meaningless(
                        expression.at(), "A DEFAULT or a CHECK can have no parameter and no subquery.");
            }
            return null;
        });
    }

    private static Expression parse(String text) {
        SelectBody.Values values =
                (SelectBody.Values) SelectBinder.parse("VALUES (" + text + ")").body();
        return values.rows().get(0).get(0);
    }
}
