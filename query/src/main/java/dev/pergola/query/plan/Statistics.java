package dev.pergola.query.plan;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Answers the planner's questions about a query and its graph, and remembers the latter as the plan's premises. */
final class Statistics {
    private final GraphReader graph;
    private final Set<Premises.Coverage> coverages = new LinkedHashSet<>();
    private final Set<Premises.Estimate> estimates = new LinkedHashSet<>();
    private final BitSet edgesWithProperties = new BitSet();
    private final Set<Slot> groupedBy = new HashSet<>();
    private boolean afterWrite;

    Statistics(GraphReader graph, List<Step> steps, List<Slot> columns) {
        this.graph = graph;
        List<Expr> read = new ArrayList<>(columns);
        for (Step step : steps) {
            read.addAll(step.reads());
            if (step instanceof Step.Aggregate aggregate) {
                groupedBy.addAll(Expr.slotsOf(aggregate.keys()));
            }
        }
        Expr.slotsOf(read).stream()
                .filter(Slot::isEdgeProperty)
                .forEach(slot -> edgesWithProperties.set(slot.source()));
    }

    boolean groupsBy(Slot vertex) {
        return groupedBy.contains(vertex);
    }

    boolean readsProperties(Slot edge) {
        return edgesWithProperties.get(edge.index());
    }

    /** From here on the plan reads a graph that it has changed itself. */
    void passWrite() {
        afterWrite = true;
    }

    boolean everyVertexHas(int label) {
        if (afterWrite || label < 0) {
            return false;
        }
        boolean everyVertex = graph.everyVertexHas(label);
        coverages.add(new Premises.Coverage(label, everyVertex));
        return everyVertex;
    }

    long estimate(ElementKind kind, int label) {
        long count = graph.estimate(kind, label);
        estimates.add(new Premises.Estimate(kind, label, count));
        return count;
    }

    List<IndexDefinition> vertexIndexes(int label) {
        return graph.schema().indexes().stream()
                .filter(index -> index.kind() == ElementKind.VERTEX
                        && index.label() == label
                        && index.state() == IndexDefinition.State.READY)
                .toList();
    }

    Premises premises() {
        return new Premises(graph.schema(), List.copyOf(coverages), List.copyOf(estimates));
    }
}
