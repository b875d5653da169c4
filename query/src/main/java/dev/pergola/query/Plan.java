package dev.pergola.query;

import dev.pergola.query.bind.Binder;
import dev.pergola.query.bind.BoundQuery;
import dev.pergola.query.bind.Parameters;
import dev.pergola.query.bind.Refusals;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.exec.Pipeline;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Explanation;
import dev.pergola.query.plan.Planner;
import dev.pergola.query.plan.Premises;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.GraphWriter;
import dev.pergola.storage.model.Schema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A statement made ready to run on one version of a graph's schema, with its parameters unbound. Thread-safe. */
public final class Plan {
    private final CachedStatement statement;
    private final BoundQuery query;
    private final Premises premises;
    private final int[] columnSlots;

    private Plan(CachedStatement statement, BoundQuery query, Premises premises) {
        this.statement = statement;
        this.query = query;
        this.premises = premises;
        this.columnSlots = Slot.indexes(query.columns());
    }

    static Plan of(CachedStatement statement, GraphReader graph) {
        Statement.Explain explain = statement.syntax() instanceof Statement.Explain asked ? asked : null;
        if (explain != null && explain.analyze()) {
            throw Refusals.unsupported(explain.at(), "EXPLAIN ANALYZE");
        }
        BoundQuery bound =
                Binder.bind(explain == null ? (Statement.Run) statement.syntax() : explain.run(), graph.schema());
        Planner.Planned planned = Planner.plan(bound.steps(), bound.subqueries(), bound.columns(), graph);
        BoundQuery query = bound.withSteps(planned.steps());
        return new Plan(statement, explain == null ? query : explaining(query, explain, graph), planned.premises());
    }

    /** The names of the result's columns; none if the statement has no {@code RETURN}. */
    public List<String> columns() {
        return query.columnNames();
    }

    public boolean writes() {
        return statement.writes();
    }

    public List<String> warnings() {
        return query.warnings();
    }

    CachedStatement statement() {
        return statement;
    }

    boolean holdsFor(GraphReader graph) {
        return premises.holdFor(graph);
    }

    /** A plan that adds names outdates itself when it runs, and an explanation quotes counts that change. */
    boolean reusable() {
        return query.extendedSchema() == null && statement.syntax() instanceof Statement.Run;
    }

    QueryRun start(GraphReader graph, @Nullable GraphWriter transaction, Map<String, ?> parameters, Meter meter) {
        Execution run = new Execution(graph, transaction, query.parameters().valuesFrom(parameters), meter);
        Schema extended = query.extendedSchema();
        if (extended != null) {
            run.transaction().declareNames(extended);
            run.finishWriteClause();
        }
        if (transaction != null && query.missedName()) {
            transaction.missedName();
        }
        try {
            return new QueryRun(Pipeline.open(query.steps(), run), columnSlots, run);
        } catch (RuntimeException e) {
            meter.close();
            throw e;
        }
    }

    /** A query that returns the lines of another's explanation. */
    private static BoundQuery explaining(BoundQuery query, Statement explain, GraphReader graph) {
        Schema names = Objects.requireNonNullElse(query.extendedSchema(), graph.schema());
        List<String> lines = Explanation.of(query.steps(), query.columnNames(), names, graph);
        Slot line = Slot.of(0, "plan");
        Step step = new Step.Unwind(new Constant(lines), line, null, 0, explain.at());
        return new BoundQuery(
                List.of(step),
                List.of(),
                List.of(line.name()),
                List.of(line),
                Parameters.NONE,
                null,
                false,
                query.warnings());
    }
}
