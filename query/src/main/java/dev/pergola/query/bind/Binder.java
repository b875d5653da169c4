package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Query;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.List;

/** Binds a query, clause by clause. */
public final class Binder {
    private static final ReturnBinder.Result NO_RESULT = new ReturnBinder.Result(List.of(), List.of(), new Scope(null));

    private final Binding binding;
    private Scope scope = new Scope(null);
    private ReturnBinder.Result result = NO_RESULT;

    private Binder(Schema schema) {
        this.binding = new Binding(schema);
    }

    /** Throws a coded error with its place if the query means nothing on this schema. */
    public static BoundQuery bind(Statement.Run statement, Schema schema) {
        Binder binder = new Binder(schema);
        if (statement.query().stages().stream()
                .flatMap(stage -> stage.first().clauses().stream())
                .anyMatch(Clause.Delete.class::isInstance)) {
            binder.binding.names.refuseNearMisses();
        }
        statement.query().stages().forEach(binder::bind);
        if (binder.result.names().isEmpty() && !statement.writes()) {
            throw Refusals.meaningless(
                    statement.at(), "The query has no result and changes nothing. End it with RETURN.");
        }
        GraphNames names = binder.binding.names;
        return new BoundQuery(
                binder.binding.steps,
                binder.result.names(),
                binder.result.slots(),
                binder.binding.parameters(),
                names.schema().hasNamesOf(schema) ? null : names.schema(),
                names.missedName(),
                names.warnings());
    }

    private void bind(Query.Stage stage) {
        if (!stage.rest().isEmpty()) {
            throw Refusals.unsupported(
                    stage.rest().get(0).at(), stage.rest().get(0).operator().name());
        }
        result = NO_RESULT;
        stage.first().clauses().forEach(this::bind);
    }

    private void bind(Clause clause) {
        binding.countPart(clause.at());
        if (clause instanceof Clause.Match match && match.optional()) {
            OptionalBinder.bind(match, binding, scope);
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
            result = ReturnBinder.bind(returned, binding, scope);
            scope = result.scope();
        } else if (clause instanceof Clause.OrderAndPage paging) {
            ReturnBinder.bind(paging, binding, scope);
        } else if (clause instanceof Clause.For loop) {
            bindFor(loop);
        } else if (clause instanceof Clause.Let let) {
            let.bindings().forEach(this::bindLet);
        } else if (clause instanceof Clause.Filter filter) {
            List<Expr> conditions = new ArrayList<>();
            new ExpressionBinder(binding, scope).addConjuncts(filter.condition(), conditions);
            binding.addFilter(conditions, filter.at());
        } else {
            throw Refusals.unsupported(clause.at(), "CALL");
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
