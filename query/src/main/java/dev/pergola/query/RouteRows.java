package dev.pergola.query;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.exec.Operator;
import dev.pergola.query.expr.ElementParts;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.path.FoundPaths;
import dev.pergola.query.path.PathQuery;
import dev.pergola.query.path.weighted.Weight;
import dev.pergola.query.path.weighted.WeightedQuery;
import dev.pergola.query.path.weighted.WeightedSearch;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.PathRef;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.VertexRef;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a {@link RouteQuery}, one pair after the other. A row's columns are in the slots from 0 up. */
final class RouteRows implements Operator {
    private static final Slot EDGE = Slot.of(0, "edge");
    private static final Slot COST = Slot.of(1, "cost");

    private final RouteQuery query;
    private final Execution run;
    private final Meter meter;
    private final WeightedSearch search;
    private final FoundPaths found;
    private final Batch output = new Batch();
    private int pair;
    private boolean searching;
    private long statesBefore;
    private long edgesBefore;

    RouteRows(RouteQuery query, Execution run) {
        this.query = query;
        this.run = run;
        this.meter = run.meter();
        this.found = new FoundPaths(false, false, meter);
        Expr weight = query.function() == null ? property() : new FunctionWeight(EDGE, query.function());
        EdgeChoice edges =
                new EdgeChoice(query.heading(), labels(), EDGE, List.of(), List.copyOf(Expr.slotsOf(List.of(weight))));
        WeightedQuery weighted = new WeightedQuery(
                new PathQuery(edges, 0, query.maxHops(), true),
                new Weight(weight, null),
                query.fromBothEnds(),
                query.estimate(),
                query.maxCost());
        this.search = new WeightedSearch(weighted, COST, run);
    }

    @Override
    public @Nullable Batch next() {
        if (!searching) {
            if (pair == query.sources().size()) {
                return null;
            }
            found.clear();
            statesBefore = search.expandedStates();
            edgesBefore = meter.counters().expandedEdges();
            search.start(
                    Batch.ONE_ROW,
                    existing(query.sources().getLong(pair)),
                    existing(query.targets().getLong(pair)));
        }
        searching = search.step(found);
        return searching ? Batch.EMPTY : rowOf(query.sources().getLong(pair++));
    }

    private Batch rowOf(long source) {
        boolean reached = found.size() > 0;
        List<EdgeRef> edges = reached
                ? ((List<?>) Objects.requireNonNull(found.edgeLists().get(0)))
                        .stream().map(EdgeRef.class::cast).toList()
                : List.of();
        @Nullable
        Object[] values = {
            reached ? found.column(COST).get(0) : null,
            ElementParts.verticesOf(new PathRef(source, edges)).stream()
                    .map(VertexRef::id)
                    .toList(),
            edges.stream().map(EdgeRef::id).toList(),
            search.expandedStates() - statesBefore,
            meter.counters().expandedEdges() - edgesBefore
        };
        output.reset(1);
        for (int slot = 0; slot < values.length; slot++) {
            ValueVector column = new ValueVector();
            column.append(values[slot]);
            output.put(slot, column);
        }
        return output;
    }

    private long existing(long vertex) {
        if (vertex < 1 || vertex >= run.graph().vertexIdLimit() || run.graph().vertex(vertex) == null) {
            throw new CodedException(
                    ErrorCode.VERTEX_NOT_FOUND,
                    "There is no vertex " + vertex + ". The ends of a path are element IDs, as element_id(v) gives.");
        }
        return vertex;
    }

    private Slot property() {
        String name = Objects.requireNonNull(query.property());
        return new Slot(2, name, EDGE.index(), find(run.graph().schema().properties(), name));
    }

    private IntList labels() {
        NameTable names = run.graph().schema().labels(ElementKind.EDGE);
        return query.labels().isEmpty()
                ? IntList.of(GraphReader.ANY_LABEL)
                : IntList.of(query.labels().stream()
                        .mapToInt(name -> find(names, name))
                        .flatMap(names::including)
                        .distinct()
                        .sorted()
                        .toArray());
    }

    private int find(NameTable names, String name) {
        int id = names.find(name, false);
        if (id == NameTable.UNKNOWN && run.inTransaction()) {
            run.transaction().missedName();
        }
        return id;
    }
}
