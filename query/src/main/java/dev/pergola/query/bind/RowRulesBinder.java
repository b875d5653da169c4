package dev.pergola.query.bind;

import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Names;
import dev.pergola.query.syntax.Position;
import dev.pergola.query.syntax.SelectBody;
import dev.pergola.query.syntax.TableStatement;
import dev.pergola.query.table.Fit;
import dev.pergola.query.table.Link;
import dev.pergola.query.table.NextIdentity;
import dev.pergola.query.table.RowRules;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableColumn;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Binds the defaults and checks of tables, which the catalog holds as text. */
public final class RowRulesBinder {
    /** A table's rules outside any statement, and the parameters that a run of them needs. */
    public record Bound(RowRules rules, Parameters parameters) {}

    private static final String BEFORE_TEXT = "VALUES (";

    private final Binding binding;
    private final Schema schema;

    /** The names that the texts bound so far have read, each with the slot that it stood for. */
    private final List<Map.Entry<Name, Expr>> mentions = new ArrayList<>();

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
    public static List<TableColumn> columnsIn(TableStatement.Formula condition, Table table, Schema schema) {
        RowRulesBinder binder = new RowRulesBinder(new Binding(schema, Binder.NO_GRAPHS));
        List<String> names = table.columns().stream().map(TableColumn::name).toList();
        List<Slot> slots = names.stream().map(binder.binding::slot).toList();
        Set<Slot> read =
                Expr.slotsOf(List.of(placed(condition, () -> binder.condition(condition.text(), table, names, slots))));
        return read.stream()
                .map(slot -> table.columns().get(slots.indexOf(slot)))
                .toList();
    }

    /** The column with a new default, which must mean something and, if it is constant, fit. */
    public static TableColumn withDefault(
            TableColumn column, TableStatement.@Nullable Formula value, Table table, Schema schema) {
        TableColumn changed = column.withDefault(value == null ? null : value.text());
        if (value != null) {
            placed(value, () -> new RowRulesBinder(new Binding(schema, Binder.NO_GRAPHS)).defaultOf(table, changed));
        }
        return changed;
    }

    /** The condition of a check, as it reads once a column has another name. */
    public static String renamed(
            Constraint.Check check, Table table, TableColumn column, String newName, Schema schema) {
        RowRulesBinder binder = new RowRulesBinder(new Binding(schema, Binder.NO_GRAPHS));
        List<String> names = table.namesOf(check.properties());
        List<Slot> slots = names.stream().map(binder.binding::slot).toList();
        binder.condition(check.text(), table, names, slots);
        NavigableMap<Integer, Name> places = new TreeMap<>();
        binder.mentions.stream()
                .filter(mention -> slots.indexOf(mention.getValue()) == names.indexOf(column.name()))
                .forEach(
                        mention -> places.put(mention.getKey().at().offset() - BEFORE_TEXT.length(), mention.getKey()));
        StringBuilder text = new StringBuilder(check.text());
        places.descendingMap().forEach((start, name) -> {
            String quote = name.quoted() ? text.substring(start, start + 1) : "";
            String written = quote + name.text().replace(quote, quote + quote) + quote;
            text.replace(start, start + written.length(), Names.spell(newName));
        });
        return text.toString();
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
                        table,
                        table.namesOf(check.properties()),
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
        return RowChangeBinder.fitted(table, column, binderIn(Scope.ofFormula()).bind(value), value.at());
    }

    private Expr condition(String text, Table table, List<String> names, List<Slot> slots) {
        Scope scope = Scope.ofFormula();
        for (int i = 0; i < names.size(); i++) {
            binding.types.declare(
                    slots.get(i),
                    Objects.requireNonNull(table.column(names.get(i), true)).type());
            scope.put(names.get(i), Typed.of(slots.get(i), null));
        }
        return binderIn(scope).condition(parse(text));
    }

    private ExpressionBinder binderIn(Scope scope) {
        return new ExpressionBinder(binding, scope, expression -> {
            if (expression instanceof Expression.Parameter || expression instanceof Expression.Subquery) {
                throw Refusals.meaningless(
                        expression.at(), "A DEFAULT or a CHECK can have no parameter and no subquery.");
            } else if (expression instanceof Expression.Variable variable && scope.find(variable.name()) != null) {
                mentions.add(
                        Map.entry(variable.name(), scope.get(variable.name()).expr()));
            }
            return null;
        });
    }

    /** A formula is bound from a text of its own, so its errors are moved to where the user wrote it. */
    private static Expr placed(TableStatement.Formula formula, Supplier<Expr> binder) {
        try {
            return binder.get();
        } catch (CodedException e) {
            throw formula.at().error(e.code(), Position.withoutPlace(e));
        }
    }

    private static Expression parse(String text) {
        SelectBody.Values values =
                (SelectBody.Values) SelectBinder.parse(BEFORE_TEXT + text + ")").body();
        return values.rows().get(0).get(0);
    }
}
