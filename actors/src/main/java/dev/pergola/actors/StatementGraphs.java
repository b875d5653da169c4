package dev.pergola.actors;

import dev.pergola.query.OtherGraphs;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.plan.NamedGraph;
import dev.pergola.query.syntax.Name;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.Definition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a statement in SQL reads: one version of the tables, and one of each graph that it names. Its host,
 * the keyspace of its transaction or snapshot, is read as that shows it. Any other is read at its newest commit when it
 * is first asked for, and held until this is closed.
 */
final class StatementGraphs implements OtherGraphs, AutoCloseable {
    private record Held(OpenGraph graph, Snapshot snapshot) {}

    private final Graphs graphs;
    private final @Nullable GraphName current;
    private final Budget budget;
    private final GraphName host;
    private final GraphReader ofHost;
    private final List<Held> held = new ArrayList<>(0);
    private final Map<@Nullable GraphName, NamedGraph> byName = new HashMap<>();
    private final Map<String, NamedGraph> mapped = new HashMap<>();

    /** The host's name is exact. */
    StatementGraphs(Graphs graphs, GraphName host, GraphReader ofHost, @Nullable GraphName current, Budget budget) {
        this.graphs = graphs;
        this.host = host;
        this.ofHost = ofHost;
        this.current = current;
        this.budget = budget;
    }

    GraphReader tables() {
        return read(GraphName.TABLES);
    }

    @Override
    public NamedGraph find(@Nullable Name name) {
        return byName.computeIfAbsent(name == null ? current : GraphName.of(name), this::open);
    }

    private NamedGraph open(@Nullable GraphName given) {
        GraphName name = given == null ? graphs.mappingMeant(null) : given;
        GraphReader tables = tables();
        Definition mapping = name == null ? null : tables.schema().catalog().mapping(name.text(), name.exact());
        if (mapping != null) {
            return mapped.computeIfAbsent(
                    mapping.name(),
                    exact -> new NamedGraph(
                            exact, MappedRead.reader(tables, new GraphName(exact, true), graphs, budget)));
        }
        GraphName exact = graphs.resolve(name);
        return new NamedGraph(exact.text(), read(exact));
    }

    private GraphReader read(GraphName exact) {
        if (exact.equals(host)) {
            return ofHost;
        }
        for (Held known : held) {
            if (known.graph().hasName(exact.text())) {
                return known.snapshot().reader();
            }
        }
        OpenGraph graph = graphs.enter(exact);
        held.add(new Held(graph, graph.acquireOrLeave()));
        return held.get(held.size() - 1).snapshot().reader();
    }

    @Override
    public void close() {
        for (Held each : held) {
            each.snapshot().close();
            each.graph().leave();
        }
        held.clear();
    }
}
