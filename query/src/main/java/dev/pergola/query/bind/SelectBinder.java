package dev.pergola.query.bind;

import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.expr.Subscript;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.query.syntax.QueryParser;
import dev.pergola.query.syntax.Select;
import dev.pergola.query.syntax.SelectBody;
import dev.pergola.query.syntax.Source;
import dev.pergola.query.syntax.Statement;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds a query in SQL to the steps that GQL has. */
final class SelectBinder {
    private SelectBinder() {}

    /** Adds the steps of a whole query. The steps after them run on the same graph as those before. */
    static ReturnBinder.Result bind(Select select, Binding binding, Scope scope) {
        int graph = binding.graph();
        Columns around = scope.columns();
        ReturnBinder.Result result = body(select, binding, around == null ? Columns.none(binding) : around);
        binding.use(graph);
        return result;
    }

    /** Adds the steps of {@code FROM} and {@code WHERE}, and returns the scope that has their columns. */
    static Scope rows(List<Source> from, @Nullable Expression where, Binding binding) {
        Columns around = Columns.none(binding);
        Relation relation = new SourceBinder(binding, around).bind(from, where);
        RegionOrder.emit(relation.region(), binding);
        binding.use(Binding.TABLES);
        return Scope.over(around.over(relation));
    }

    /** The row of the stored table that has this name or alias in a scope of {@link #rows}. */
    static Slot rowOf(Scope scope, Name table) {
        Columns columns = Objects.requireNonNull(scope.columns());
        return Objects.requireNonNull(
                Objects.requireNonNull(columns.range(table)).row());
    }

    /** The text must be one query. */
    static Select parse(String text) {
        Statement.Run run = (Statement.Run) QueryParser.parse(text).get(0).statement();
        return (Select) Objects.requireNonNull(run.query().sql());
    }

    /** A query as a source. One that only joins, filters and computes dissolves into the query around it. */
    static Relation relation(Select select, Binding binding, Columns around) {
        if (select.paging().equals(Clause.Paging.NONE)
                && select.body() instanceof SelectBody.Block block
                && BlockBinder.dissolves(block)) {
            return BlockBinder.dissolve(block, binding, WithBinder.declare(select, binding, around));
        }
        return apart(binding, () -> body(select, binding, around));
    }

    /** The rows of the steps that a body binds, as a source. */
    static Relation apart(Binding binding, Supplier<ReturnBinder.Result> body) {
        Region region = new Region();
        return Relation.of(region, region.add(Region.Kind.QUERY, binding, () -> owning(binding, body)));
    }

    static ReturnBinder.Result body(SelectBody body, Binding binding, Columns around) {
        binding.countPart(body.at());
        if (body instanceof SelectBody.Block block) {
            return BlockBinder.bind(block, Clause.Paging.NONE, binding, around);
        } else if (body instanceof SelectBody.Values values) {
            return values(values, binding, around);
        } else if (body instanceof SelectBody.Combined combined) {
            return CombinationBinder.bind(combined, binding, operand -> body(operand, binding, around));
        }
        Select select = (Select) body;
        Columns place = WithBinder.declare(select, binding, around);
        if (select.body() instanceof SelectBody.Block block) {
            return BlockBinder.bind(block, select.paging(), binding, place);
        }
        ReturnBinder.Result rows = body(select.body(), binding, place);
        return select.paging().equals(Clause.Paging.NONE)
                ? rows
                : BlockBinder.page(Relation.of(new Region(), rows), select.paging(), select.at(), binding, place);
    }

    /** A column that is a slot of an outer query gets a slot of its own, so that it belongs to these rows. */
    private static ReturnBinder.Result owning(Binding binding, Supplier<ReturnBinder.Result> body) {
        int first = binding.nextSlot();
        ReturnBinder.Result result = body.get();
        if (result.slots().stream().allMatch(slot -> slot.source() >= first)) {
            return result;
        }
        List<Slot> copies = result.slots().stream()
                .map(slot -> binding.types.like(binding.slot(slot.name()), slot))
                .toList();
        binding.steps.add(new Step.Project(copies, List.copyOf(result.slots())));
        return new ReturnBinder.Result(result.names(), copies, result.scope());
    }

    /** The rows are a list of lists. */
    private static ReturnBinder.Result values(SelectBody.Values values, Binding binding, Columns around) {
        Position at = values.at();
        int width = values.rows().get(0).size();
        Binding.checkWidth(width, "columns", at);
        ExpressionBinder binder = new ExpressionBinder(binding, Scope.over(around.over(Relation.unit())));
        List<List<Expr>> columns = IntStream.range(0, width)
                .mapToObj(i -> binder.coercions()
                        .alike(
                                values.rows().stream()
                                        .map(row -> binder.bind(row.get(i)).expr())
                                        .toList(),
                                at))
                .toList();
        Expr list = ExpressionBinder.listOf(
                IntStream.range(0, values.rows().size())
                        .mapToObj(i -> ExpressionBinder.listOf(
                                columns.stream().map(column -> column.get(i)).toList(), at))
                        .toList(),
                at);
        Slot row = binding.slot("row");
        binding.steps.add(new Step.Unwind(list, row, null, 0, at));
        List<String> names =
                IntStream.rangeClosed(1, width).mapToObj(i -> "column" + i).toList();
        List<Slot> slots = names.stream().map(binding::slot).toList();
        for (int i = 0; i < width; i++) {
            binding.types.note(slots.get(i), binding.types.shared(columns.get(i)));
        }
        binding.steps.add(new Step.Project(
                slots,
                IntStream.range(0, width)
                        .<Expr>mapToObj(i -> new Subscript(row, new Constant((long) i), at))
                        .toList()));
        return new ReturnBinder.Result(names, slots, new Scope(null));
    }
}
