package dev.pergola.query;

import dev.pergola.query.bind.Binder;
import dev.pergola.query.bind.BoundQuery;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.budget.Profile;
import dev.pergola.query.exec.Analysis;
import dev.pergola.query.exec.Operator;
import dev.pergola.query.exec.Pipeline;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Explanation;
import dev.pergola.query.plan.NamedGraph;
import dev.pergola.query.plan.Planner;
import dev.pergola.query.plan.Step;
import dev.pergola.query.plan.Writes;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.GraphWriter;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A statement made ready to run on one version of a graph's schema, with its parameters unbound. Thread-safe. */
public final class Plan {
    private static final List<String> EXPLANATION = List.of("plan");
    private static final List<String> DESCRIPTION = List.of("name", "type");

    private final CachedStatement statement;
    private final BoundQuery query;
    private final Planner.Planned planned;
    private final Statement.@Nullable Explain explain;
    private final int[] columnSlots;
    private final Step.@Nullable Write write;

    private Plan(CachedStatement statement, GraphReader graph, OtherGraphs others) {
        this.statement = statement;
        this.explain = statement.syntax() instanceof Statement.Explain asked ? asked : null;
        this.query = Binder.bind(
                explain == null ? (Statement.Run) statement.syntax() : explain.run(),
                graph,
                name -> others.find(name).reader());
        this.write = explain != null && !explain.analyze()
                ? null
                : Writes.first(query.steps(), query.subqueries()).orElse(null);
        List<GraphReader> graphs = new ArrayList<>(List.of(graph));
        named(others).forEach(other -> graphs.add(other.reader()));
        this.planned = Planner.plan(query.steps(), query.subqueries(), query.columns(), query.slotCount(), graphs);
        this.columnSlots = explain == null
                ? Slot.indexes(query.columns())
                : IntStream.range(0, columns().size()).toArray();
    }

    static Plan of(CachedStatement statement, GraphReader graph, OtherGraphs others) {
        return new Plan(statement, graph, others);
    }

    /** The names of the result's columns; none if the statement has no {@code RETURN}. */
    public List<String> columns() {
        return explain == null ? query.columnNames() : describesColumns() ? DESCRIPTION : EXPLANATION;
    }

    /** For each column its type, or null if only its values show that. */
    public List<@Nullable ColumnType> columnTypes() {
        return explain == null
                ? query.columnTypes()
                : Collections.nCopies(columns().size(), ColumnType.of(ColumnType.Base.TEXT));
    }

    public boolean writes() {
        return write != null;
    }

    /** The first change that a run would make, as the statement was bound. Null if it only reads. */
    public @Nullable String firstWrite() {
        return write == null ? null : write.describe();
    }

    /** Whether it gives the graph labels or properties that it lacks. */
    public boolean addsNames() {
        return query.extendedSchema() != null;
    }

    public List<String> warnings() {
        return query.warnings();
    }

    CachedStatement statement() {
        return statement;
    }

    boolean holdsFor(GraphReader graph, OtherGraphs others) {
        boolean holds = planned.premises().get(0).holdFor(graph);
        for (int i = 0; holds && i < query.graphs().size(); i++) {
            BoundQuery.GraphReference reference = query.graphs().get(i);
            holds = planned.premises()
                    .get(reference.number())
                    .holdFor(others.find(reference.name()).reader());
        }
        return holds;
    }

    /** The graphs that its steps number from 1 on. */
    private List<NamedGraph> named(OtherGraphs others) {
        List<NamedGraph> graphs = new ArrayList<>();
        for (BoundQuery.GraphReference reference : query.graphs()) {
            if (reference.number() > graphs.size()) {
                graphs.add(others.find(reference.name()));
            }
        }
        return graphs;
    }

    /** A plan that adds names outdates itself when it runs, and an explanation shows estimates that change. */
    boolean reusable() {
        return !addsNames() && explain == null;
    }

    QueryRun start(
            GraphReader graph,
            OtherGraphs graphs,
            @Nullable GraphWriter transaction,
            Map<String, ?> parameters,
            Meter meter) {
        List<NamedGraph> others = query.graphs().isEmpty() ? List.of() : named(graphs);
        if (explain != null && !explain.analyze()) {
            Operator lines = new Analysis(
                    () -> null, rows -> describesColumns() ? description() : List.of(explanation(graph, others, null)));
            return new QueryRun(lines, columnSlots, new Execution(graph, null, new Object[0], meter));
        }
        List<GraphReader> readers = others.isEmpty()
                ? List.of()
                : others.stream().map(NamedGraph::reader).toList();
        Execution run =
                new Execution(graph, readers, transaction, query.parameters().valuesFrom(parameters), meter);
        Schema extended = query.extendedSchema();
        if (extended != null) {
            run.transaction().declareNames(extended);
            run.finishWriteClause();
        }
        if (transaction != null && query.missedName()) {
            transaction.missedName();
        }
        try {
            return new QueryRun(
                    explain == null ? Pipeline.open(planned.steps(), run) : analysis(graph, others, run),
                    columnSlots,
                    run);
        } catch (RuntimeException e) {
            meter.close();
            throw e;
        }
    }

    private Operator analysis(GraphReader graph, List<NamedGraph> others, Execution run) {
        Profile profile = new Profile();
        run.meter().keep(profile);
        return new Analysis(
                Pipeline.open(planned.steps(), run),
                rows -> List.of(explanation(
                        graph,
                        others,
                        new Explanation.Observed(profile, run.meter().counters(), rows))));
    }

    private boolean describesColumns() {
        return explain != null && explain.columns();
    }

    private List<List<String>> description() {
        return List.of(
                query.columnNames(),
                query.columnTypes().stream()
                        .map(type -> Objects.toString(type, null))
                        .toList());
    }

    private List<String> explanation(
            GraphReader graph, List<NamedGraph> others, Explanation.@Nullable Observed observed) {
        Schema names = Objects.requireNonNullElse(query.extendedSchema(), graph.schema());
        return Explanation.of(planned, query.columnNames(), names, graph, others, observed);
    }
}
