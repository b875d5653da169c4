package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Position;
import dev.pergola.query.syntax.Select;
import dev.pergola.query.syntax.SelectBody;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds what a {@code SELECT} does with the rows of its {@code FROM}: groups, windows, columns, order and page. */
final class BlockBinder {
    /** A column of the result: one that was written, or one that {@code *} stands for. */
    private record Output(
            String name,
            @Nullable Expression syntax,
            @Nullable SqlColumn column,
            Position at) {}

    private final Binding binding;
    private final Columns columns;
    private final Scope input;
    private final List<Output> outputs = new ArrayList<>();
    private final Projection projection;

    /** A subquery equals only itself once it is bound, so one that is written twice is known by its text. */
    private final Map<Expression, Typed> bySyntax = new HashMap<>();

    private BlockBinder(List<Select.Item> items, Relation from, Binding binding, Columns around) {
        this.binding = binding;
        this.columns = around.over(from);
        this.input = Scope.over(columns);
        this.projection = new Projection(binding);
        items.forEach(this::list);
    }

    static ReturnBinder.Result bind(SelectBody.Block block, Clause.Paging paging, Binding binding, Columns around) {
        Relation from = new SourceBinder(binding, around).bind(block.from(), block.where());
        RegionOrder.emit(from.region(), binding);
        return new BlockBinder(block.items(), from, binding, around).finish(block, paging);
    }

    /** Orders and pages rows whose steps have been added. */
    static ReturnBinder.Result page(Relation rows, Clause.Paging paging, Position at, Binding binding, Columns around) {
        List<Select.Item> all = List.of(new Select.Item.All(null, at));
        return new BlockBinder(all, rows, binding, around)
                .finish(new SelectBody.Block(false, all, List.of(), null, List.of(), null, at), paging);
    }

    /** Whether each of its rows is a row of its sources, with values that the order of the joins cannot change. */
    static boolean dissolves(SelectBody.Block block) {
        Scope none = new Scope(null);
        return !block.distinct()
                && block.groupBy().isEmpty()
                && block.having() == null
                && Stream.concat(written(block), Stream.ofNullable(block.where()))
                        .noneMatch(value -> Trees.any(
                                value,
                                part -> Trees.aggregatesRows(part, none)
                                        || part instanceof Expression.Window
                                        || (part instanceof Expression.Function call && call.varies())));
    }

    static Relation dissolve(SelectBody.Block block, Binding binding, Columns around) {
        Relation from = new SourceBinder(binding, around).bind(block.from(), block.where());
        BlockBinder binder = new BlockBinder(block.items(), from, binding, around);
        List<SqlColumn> result = new ArrayList<>();
        for (Output output : binder.outputs) {
            SqlColumn column = output.column();
            result.add(
                    column != null
                            ? column.named(output.name())
                            : SqlColumn.plain(output.name(), binding.graph(), binder.ungrouped(output)));
        }
        return new Relation(from.region(), List.of(), from.region().offer(result, binding));
    }

    /** Its alias, the last name of {@code x.name}, or else its text. */
    static String nameOf(Clause.Column column) {
        return column.alias() == null && column.value() instanceof Expression.Property property
                ? property.name().text()
                : column.name();
    }

    private static Stream<Expression> written(SelectBody.Block block) {
        return block.items().stream()
                .flatMap(item -> item instanceof Select.Item.One one
                        ? Stream.of(one.column().value())
                        : Stream.empty());
    }

    private void list(Select.Item item) {
        if (item instanceof Select.Item.All star) {
            List<SqlColumn> all = columns.all(star);
            if (all.isEmpty()) {
                throw Refusals.meaningless(star.at(), "* has no columns to stand for. Add FROM, or name a value.");
            }
            all.forEach(column -> outputs.add(new Output(column.name(), null, column, star.at())));
        } else {
            Clause.Column written = ((Select.Item.One) item).column();
            SqlColumn column = columns.findOwn(written.value());
            String name = column != null && written.alias() == null ? column.name() : nameOf(written);
            outputs.add(
                    new Output(name, written.value(), column, written.value().at()));
        }
        Binding.checkWidth(
                outputs.size(), "columns", outputs.get(outputs.size() - 1).at());
    }

    private ReturnBinder.Result finish(SelectBody.Block block, Clause.Paging paging) {
        Grouping grouping = isGrouped(block, paging) ? group(block.groupBy()) : null;
        List<Expr> having = new ArrayList<>();
        if (block.having() != null) {
            new ExpressionBinder(binding, input, Objects.requireNonNull(grouping)).addConjuncts(block.having(), having);
        }
        Windows windows = new Windows(binding, input, grouping);
        ExpressionBinder binder = new ExpressionBinder(binding, input, windows);
        List<Slot> slots = new ArrayList<>();
        for (Output output : outputs) {
            SqlColumn column = output.column();
            Typed value =
                    column != null && grouping != null ? grouping.column(column, output.at()) : value(output, binder);
            Slot slot = projection.slotFor(value.expr(), output.name());
            binding.types.note(slot, SqlTypes.ofKind(value.kind()));
            slots.add(slot);
        }
        List<Expr> sortKeys = new ArrayList<>();
        for (Clause.SortKey key : paging.orderBy()) {
            Binding.checkWidth(sortKeys.size() + 1, "sort keys", key.value().at());
            sortKeys.add(sortKey(key.value(), slots, binder, block.distinct()));
        }
        if (grouping != null) {
            binding.steps.add(grouping.step());
        }
        if (!having.isEmpty()) {
            binding.addFilter(having, block.at());
        }
        windows.addSteps();
        projection.finish(block.distinct() ? slots : null, paging, sortKeys, block.at());
        return new ReturnBinder.Result(outputs.stream().map(Output::name).toList(), slots, new Scope(null));
    }

    private boolean isGrouped(SelectBody.Block block, Clause.Paging paging) {
        return !block.groupBy().isEmpty()
                || block.having() != null
                || Stream.concat(written(block), paging.orderBy().stream().map(Clause.SortKey::value))
                        .anyMatch(value -> Trees.any(value, part -> Trees.aggregatesRows(part, input)));
    }

    /** A key may give a column of the result by its position, or by a name that no column of the sources has. */
    private Grouping group(List<Expression> keys) {
        Grouping grouping = new Grouping(binding, input, new Scope(null));
        for (Expression key : keys) {
            Binding.checkWidth(keys.size(), "keys to group by", key.at());
            int position = columns.findOwn(key) == null ? positionOf(key, "group") : -1;
            Output output = position < 0 ? new Output("", key, null, key.at()) : outputs.get(position);
            Expression syntax = output.syntax();
            if (syntax == null) {
                grouping.addKey(ungrouped(output));
            } else {
                bySyntax.computeIfAbsent(syntax, written -> grouping.addKey(ungrouped(output)));
            }
        }
        return grouping;
    }

    private Typed ungrouped(Output output) {
        SqlColumn column = output.column();
        return column != null
                ? column.read(binding)
                : new ExpressionBinder(binding, input).bind(Objects.requireNonNull(output.syntax()));
    }

    private Typed value(Output output, ExpressionBinder binder) {
        Expression syntax = output.syntax();
        return syntax == null ? ungrouped(output) : bySyntax.computeIfAbsent(syntax, binder::bind);
    }

    /** A name on its own means a column of the result before one of the sources. */
    private Expr sortKey(Expression key, List<Slot> slots, ExpressionBinder binder, boolean distinct) {
        int position = positionOf(key, "order");
        if (position >= 0) {
            return slots.get(position);
        }
        Expr value = bySyntax.computeIfAbsent(key, binder::bind).expr();
        Slot slot = projection.slotFor(value, value.toString());
        if (distinct && !slots.contains(slot)) {
            throw Refusals.meaningless(
                    key.at(), "After SELECT DISTINCT, ORDER BY can read only the columns, and this is not one.");
        }
        return slot;
    }

    /** The column of the result that a key gives by its position or its name, or -1. */
    private int positionOf(Expression key, String purpose) {
        if (key instanceof Expression.Literal literal && literal.value() instanceof Long position) {
            return Projection.indexOf(position, outputs.size(), purpose, key.at());
        }
        List<Output> named = key instanceof Expression.Variable variable
                ? Columns.called(variable.name(), outputs, Output::name)
                : List.of();
        if (named.stream()
                        .map(output -> output.column() != null ? output.column() : output.syntax())
                        .distinct()
                        .count()
                > 1) {
            throw Refusals.meaningless(
                    key.at(), "Several columns are named " + named.get(0).name() + ". Rename one with AS.");
        }
        return named.isEmpty() ? -1 : outputs.indexOf(named.get(0));
    }
}
