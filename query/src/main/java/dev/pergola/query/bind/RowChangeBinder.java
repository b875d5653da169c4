package dev.pergola.query.bind;

import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.ElementProperty;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Field;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.expr.Subscript;
import dev.pergola.query.function.Call;
import dev.pergola.query.plan.RowsStep;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.query.syntax.RowChange;
import dev.pergola.query.syntax.Select;
import dev.pergola.query.syntax.SelectBody;
import dev.pergola.query.syntax.Source;
import dev.pergola.query.table.Fit;
import dev.pergola.query.table.OnConflict;
import dev.pergola.query.table.RowRules;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds {@code INSERT}, {@code UPDATE} and {@code DELETE} on a table: the steps of a query, and then one that writes. */
final class RowChangeBinder {
    private final Binding binding;
    private final RowChange.Target target;
    private final Table table;
    private final RowRules rules;
    private final RowRulesBinder rulesBinder;

    private RowChangeBinder(RowChange.Target target, Binding binding) {
        this.binding = binding;
        this.target = target;
        this.table = TableNames.table(binding.names.schema().catalog(), target.table());
        this.rulesBinder = new RowRulesBinder(binding);
        this.rules = rulesBinder.rulesOf(table);
    }

    static ReturnBinder.Result bind(RowChange change, Binding binding) {
        RowChangeBinder binder = new RowChangeBinder(change.target(), binding);
        if (change instanceof RowChange.Insert insert) {
            List<Expr> values = binder.rowsOf(insert);
            return binder.write(
                    null, values, insert.onConflict() == null ? null : binder.onConflict(insert.onConflict()));
        } else if (change instanceof RowChange.Update update) {
            Scope scope = binder.matching(update.from(), update.where());
            Slot row = SelectBinder.rowOf(scope, change.target().alias());
            List<Expr> unchanged = binder.table.columns().stream()
                    .<Expr>map(column -> new ElementProperty(row, column.property(), column.name()))
                    .toList();
            return binder.write(row, binder.assigned(unchanged, update.assignments(), scope), null);
        }
        RowChange.Delete delete = (RowChange.Delete) change;
        Scope scope = binder.matching(delete.using(), delete.where());
        return binder.write(SelectBinder.rowOf(scope, change.target().alias()), List.of(), null);
    }

    /** The value in the column's type. Text for a JSON column is parsed, unless it is JSON already. */
    static Expr fitted(Table table, TableColumn column, Typed value, Position at) {
        Expr expr = value.expr();
        boolean isJson = givesJson(expr)
                || (value.origin() instanceof Typed.StoredProperty stored
                        && stored.kindsHeld() == column.type().kinds());
        if (column.type().base() == ColumnType.Base.JSON && isJson) {
            return expr;
        }
        Fit fit = Fit.into(table, column, expr, at);
        return expr instanceof Constant constant ? new Constant(fit.apply(constant.value())) : fit;
    }

    private static boolean givesJson(Expr value) {
        return value instanceof Subscript
                || value instanceof Field
                || (value instanceof Call call
                        && call.function().signature().name().equals("cast_as_json"));
    }

    /** Whether a column of the query that has been bound is JSON already, as far as its projections show. */
    private boolean holdsJson(Expr value) {
        if (binding.types.isJson(value)) {
            return true;
        }
        for (Step step : binding.steps) {
            if (step instanceof Step.Project project && project.slots().contains(value)) {
                return holdsJson(project.values().get(project.slots().indexOf(value)));
            }
        }
        return givesJson(value)
                && !(value instanceof Subscript item && item.operands().get(0) instanceof Slot);
    }

    private Scope matching(List<Source> others, @Nullable Expression where) {
        Position at = target.table().at();
        Source own = new Source.Aliased(new Source.Named(target.table(), at), target.alias(), List.of(), at);
        return SelectBinder.rows(Stream.concat(Stream.of(own), others.stream()).toList(), where, binding);
    }

    private ReturnBinder.Result write(@Nullable Expr row, List<Expr> values, @Nullable OnConflict onConflict) {
        Map<Integer, RowRules> reached = row == null && onConflict == null ? Map.of() : rulesBinder.reachedFrom(rules);
        if (target.returning().isEmpty()) {
            binding.steps.add(new RowsStep(rules, reached, row, values, onConflict, List.of(), false, List.of()));
            return new ReturnBinder.Result(List.of(), List.of(), new Scope(null));
        }
        List<Slot> columns = newSlots();
        Slot written = binding.slot("written");
        List<Slot> results = Stream.concat(columns.stream(), Stream.of(written)).toList();
        binding.steps.add(new RowsStep(rules, reached, row, values, onConflict, results, false, List.of()));
        binding.steps.add(Step.Filter.of(List.of(written)));
        return returning(Columns.none(binding).over(relationOf(columns, target.alias())));
    }

    private ReturnBinder.Result returning(Columns place) {
        List<String> names = new ArrayList<>();
        List<Typed> values = new ArrayList<>();
        for (Select.Item item : target.returning()) {
            if (item instanceof Select.Item.One one) {
                names.add(BlockBinder.nameOf(one.column()));
                values.add(new ExpressionBinder(binding, Scope.over(place))
                        .bind(one.column().value()));
            } else {
                for (SqlColumn column : place.all((Select.Item.All) item)) {
                    names.add(column.name());
                    values.add(column.read(binding));
                }
            }
            Binding.checkWidth(names.size(), "columns", target.table().at());
        }
        List<Slot> slots = IntStream.range(0, names.size())
                .mapToObj(i -> binding.types.like(binding.slot(names.get(i)), values.get(i)))
                .toList();
        binding.steps.add(
                new Step.Project(slots, values.stream().map(Typed::expr).toList()));
        return new ReturnBinder.Result(names, slots, new Scope(null));
    }

    /** Adds the steps that give the rows, and returns the value of each of the table's columns. */
    private List<Expr> rowsOf(RowChange.Insert insert) {
        Select source = insert.rows();
        List<Expr> values = new ArrayList<>(rules.defaults());
        if (source == null) {
            return values;
        } else if (source.body() instanceof SelectBody.Values listed
                && source.with().isEmpty()
                && source.paging().equals(Clause.Paging.NONE)) {
            List<TableColumn> columns = filledBy(insert, listed.rows().get(0).size());
            List<Expr> cells = cellsOf(listed, columns, insert.overriding());
            for (int i = 0; i < cells.size(); i++) {
                values.set(table.positionOf(columns.get(i).property()), cells.get(i));
            }
            return values;
        }
        ReturnBinder.Result selected = SelectBinder.bind(source, binding, new Scope(null));
        List<TableColumn> columns = filledBy(insert, selected.slots().size());
        for (int i = 0; i < columns.size(); i++) {
            TableColumn column = columns.get(i);
            Slot slot = selected.slots().get(i);
            boolean copiesJson = column.type().base() == ColumnType.Base.JSON && holdsJson(slot);
            refuseIfGenerated(column, insert.overriding(), source.at());
            values.set(
                    table.positionOf(column.property()),
                    copiesJson ? slot : fitted(table, column, Typed.of(slot, null), source.at()));
        }
        return values;
    }

    /** Without a list, the values are for the first columns. */
    private List<TableColumn> filledBy(RowChange.Insert insert, int width) {
        List<TableColumn> columns =
                insert.columns().isEmpty() ? table.columns() : TableNames.distinctColumns(table, insert.columns());
        if (width > columns.size()
                || (width < columns.size() && !insert.columns().isEmpty())) {
            throw Refusals.meaningless(
                    insert.at(),
                    "Each row has " + width + (width == 1 ? " value" : " values") + " for the columns "
                            + columns.stream().map(TableColumn::name).toList() + ". Give one for each.");
        }
        return columns.subList(0, width);
    }

    /** Several rows are a list of lists. */
    private List<Expr> cellsOf(SelectBody.Values listed, List<TableColumn> columns, boolean overriding) {
        ExpressionBinder values = new ExpressionBinder(binding, Scope.over(Columns.none(binding)));
        List<List<Expr>> rows = listed.rows().stream()
                .map(row -> IntStream.range(0, columns.size())
                        .mapToObj(i -> valueFor(columns.get(i), row.get(i), overriding, values))
                        .toList())
                .toList();
        if (rows.size() == 1) {
            return rows.get(0);
        }
        Position at = listed.at();
        Slot row = binding.slot("row");
        binding.steps.add(new Step.Unwind(
                ExpressionBinder.listOf(
                        rows.stream()
                                .map(cells -> ExpressionBinder.listOf(cells, at))
                                .toList(),
                        at),
                row,
                null,
                0,
                at));
        return IntStream.range(0, columns.size())
                .<Expr>mapToObj(i -> new Subscript(row, new Constant((long) i), at))
                .toList();
    }

    private Expr valueFor(TableColumn column, Expression value, boolean overriding, ExpressionBinder values) {
        if (RowChange.isDefault(value)) {
            return rules.defaults().get(table.positionOf(column.property()));
        }
        refuseIfGenerated(column, overriding, value.at());
        return fitted(table, column, values.bind(value), value.at());
    }

    private List<Expr> assigned(List<? extends Expr> unchanged, List<Clause.Binding> assignments, Scope scope) {
        List<Expr> values = new ArrayList<>(unchanged);
        List<TableColumn> columns = TableNames.distinctColumns(
                table, assignments.stream().map(Clause.Binding::variable).toList());
        for (int i = 0; i < columns.size(); i++) {
            Expr value =
                    valueFor(columns.get(i), assignments.get(i).value(), false, new ExpressionBinder(binding, scope));
            values.set(table.positionOf(columns.get(i).property()), value);
        }
        return values;
    }

    private OnConflict onConflict(RowChange.OnConflict clause) {
        List<Slot> existing = newSlots();
        List<Slot> excluded = newSlots();
        Relation own = relationOf(existing, target.alias());
        Relation both = own.beside(relationOf(excluded, new Name("excluded", false, clause.at())), clause.at());
        Scope scope = Scope.over(Columns.none(binding).over(new Relation(both.region(), both.ranges(), own.columns())));
        return new OnConflict(
                arbiters(clause),
                clause.assignments().isEmpty() ? List.of() : assigned(existing, clause.assignments(), scope),
                clause.where() == null
                        ? new Constant(true)
                        : new ExpressionBinder(binding, scope).condition(clause.where()),
                existing,
                excluded);
    }

    private List<IndexDefinition> arbiters(RowChange.OnConflict clause) {
        List<Integer> listed = clause.constraint() != null
                ? TableNames.constraint(table, clause.constraint()).properties()
                : TableNames.distinctColumns(table, clause.columns()).stream()
                        .map(TableColumn::property)
                        .toList();
        boolean anyKey = clause.constraint() == null && listed.isEmpty();
        List<IndexDefinition> indexes = binding.names.schema().indexesOf(table).stream()
                .filter(index -> index.unique() && index.state() == IndexDefinition.State.READY)
                .filter(index -> anyKey || Set.copyOf(index.properties()).equals(Set.copyOf(listed)))
                .toList();
        if (indexes.isEmpty() && !anyKey) {
            throw Refusals.meaningless(
                    clause.at(),
                    "ON CONFLICT needs the columns of a primary key, a unique constraint or a unique index of "
                            + table.name() + ".");
        }
        return indexes;
    }

    private List<Slot> newSlots() {
        return table.columns().stream()
                .map(column -> binding.slot(column.name()))
                .toList();
    }

    /** A row of the table whose columns are in slots. */
    private Relation relationOf(List<Slot> slots, Name alias) {
        List<SqlColumn> columns = new ArrayList<>();
        for (TableColumn column : table.columns()) {
            Typed.Origin origin = Typed.StoredProperty.of(column);
            columns.add(
                    SqlColumn.plain(column.name(), Binding.TABLES, new Typed(slots.get(columns.size()), null, origin)));
        }
        return new Relation(new Region(), List.of(), columns).named(alias, List.of());
    }

    private static void refuseIfGenerated(TableColumn column, boolean overriding, Position at) {
        if (column.identity() != null && column.identity().always() && !overriding) {
            throw Refusals.meaningless(
                    at,
                    "The column " + column.name() + " is GENERATED ALWAYS. Leave it out or write DEFAULT; an INSERT"
                            + " may also say OVERRIDING SYSTEM VALUE.");
        }
    }
}
