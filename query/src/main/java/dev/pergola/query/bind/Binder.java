package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Query;
import dev.pergola.query.syntax.RowChange;
import dev.pergola.query.syntax.Select;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds a query, clause by clause. */
public final class Binder {
    static final Function<@Nullable Name, Schema> NO_GRAPHS = name -> {
        throw Refusals.noGraphs();
    };

    private static final ReturnBinder.Result NO_RESULT = new ReturnBinder.Result(List.of(), List.of(), new Scope(null));

    private final Binding binding;
    private Scope scope;
    private ReturnBinder.Result result = NO_RESULT;

    private Binder(Binding binding, Scope scope) {
        this.binding = binding;
        this.scope = scope;
    }

    /** Throws a coded error with its place if the query means nothing on this schema. */
    public static BoundQuery bind(Statement.Run statement, Schema schema) {
        return bind(statement, schema, NO_GRAPHS);
    }

    /** The same for SQL, on the tables' schema and on those of the graphs that it names. Null names the current one. */
    public static BoundQuery bind(Statement.Run statement, Schema schema, Function<@Nullable Name, Schema> graphs) {
        return bind(statement, new Binding(schema, graphs));
    }

    /** The same with the graphs themselves, whose sizes say which of a join's sides to start from. */
    public static BoundQuery bind(
            Statement.Run statement, GraphReader first, Function<@Nullable Name, GraphReader> others) {
        Map<Schema, GraphReader> readers = new HashMap<>(Map.of(first.schema(), first));
        Binding binding = new Binding(first.schema(), name -> {
            GraphReader reader = others.apply(name);
            readers.put(reader.schema(), reader);
            return reader.schema();
        });
        binding.sizes = (schema, label) -> readers.getOrDefault(schema, first).estimate(ElementKind.VERTEX, label);
        return bind(statement, binding);
    }

    private static BoundQuery bind(Statement.Run statement, Binding binding) {
        Schema schema = binding.names.schema();
        GraphNames names = binding.names;
        if (statement.query().stages().stream()
                .flatMap(stage -> stage.first().clauses().stream())
                .anyMatch(Clause.Delete.class::isInstance)) {
            names.refuseNearMisses();
        }
        ReturnBinder.Result result = bind(statement.query(), binding, new Scope(null));
        if (result.names().isEmpty() && !statement.writes()) {
            throw Refusals.meaningless(
                    statement.at(), "The query has no result and changes nothing. End it with RETURN.");
        }
        return new BoundQuery(
                binding.steps,
                binding.subqueries,
                binding.nextSlot(),
                result.names(),
                result.slots(),
                result.slots().stream()
                        .<@Nullable ColumnType>map(binding.types::of)
                        .toList(),
                binding.parameters(),
                names.schema().hasNamesOf(schema) ? null : names.schema(),
                binding.graphs().stream().anyMatch(GraphNames::missedName),
                binding.graphs().stream()
                        .flatMap(graph -> graph.warnings().stream())
                        .distinct()
                        .toList(),
                binding.references);
    }

    /** Adds the steps of a query or of a part of one. The result has no columns if it returns nothing. */
    static ReturnBinder.Result bind(Query query, Binding binding, Scope scope) {
        Binder binder = new Binder(binding, scope);
        query.stages().forEach(binder::bind);
        return binder.result;
    }

    private void bind(Query.Stage stage) {
        if (stage.rest().isEmpty()) {
            stage.first().clauses().forEach(this::bind);
        } else {
            returns(CombinationBinder.bind(stage, binding, scope));
        }
    }

    private void returns(ReturnBinder.Result returned) {
        result = returned;
        scope = scope.holding(returned.scope());
    }

    private void bind(Clause clause) {
        binding.countPart(clause.at());
        result = NO_RESULT;
        if (clause instanceof Clause.Match match && match.optional()) {
            OptionalBinder.bind(match, binding, scope);
        } else if (clause instanceof Select select) {
            result = SelectBinder.bind(select, binding, scope);
        } else if (clause instanceof RowChange change) {
            result = RowChangeBinder.bind(change, binding);
        } else if (clause instanceof Clause.Update update) {
            UpdateBinder.bind(update, binding, scope);
        } else if (clause instanceof Clause.Delete delete) {
            UpdateBinder.bind(delete, binding, scope);
        } else if (clause instanceof Clause.Merge merge) {
            MergeBinder.bind(merge, binding, scope);
        } else if (clause instanceof Clause.Match match) {
            MatchBinder.bind(match, binding, scope);
        } else if (clause instanceof Clause.Insert insert) {
            InsertBinder.bind(insert, binding, scope);
        } else if (clause instanceof Clause.Return returned) {
            returns(ReturnBinder.bind(returned, binding, scope));
        } else if (clause instanceof Clause.OrderAndPage paging) {
            ReturnBinder.bind(paging, binding, scope);
        } else if (clause instanceof Clause.InlineCall call) {
            InlineCallBinder.bind(call, binding, scope);
        } else if (clause instanceof Clause.For loop) {
            bindFor(loop);
        } else if (clause instanceof Clause.Let let) {
            let.bindings().forEach(this::bindLet);
        } else if (clause instanceof Clause.Filter filter) {
            List<Expr> conditions = new ArrayList<>();
            new ExpressionBinder(binding, scope).addConjuncts(filter.condition(), conditions);
            binding.addFilter(conditions, filter.at());
        } else {
            result = CallBinder.bind((Clause.Call) clause, binding, scope);
        }
    }

    private void bindFor(Clause.For loop) {
        Expr list = new ExpressionBinder(binding, scope).bind(loop.list()).expr();
        Slot item = binding.slotFor(loop.variable());
        scope.declare(loop.variable(), Typed.of(item, null));
        Name counterName = loop.counter();
        Slot counter = null;
        if (counterName != null) {
            counter = binding.slotFor(counterName);
            scope.declare(counterName, Typed.of(counter, ValueKind.INTEGER));
        }
        binding.steps.add(new Step.Unwind(
                list, item, counter, loop.counterStart(), loop.list().at()));
    }

    private void bindLet(Clause.Binding let) {
        binding.countPart(let.variable().at());
        Typed value = new ExpressionBinder(binding, scope).bind(let.value());
        Slot slot = binding.slotFor(let.variable());
        scope.declare(let.variable(), value.in(slot));
        binding.steps.add(new Step.Project(List.of(slot), List.of(value.expr())));
    }
}
