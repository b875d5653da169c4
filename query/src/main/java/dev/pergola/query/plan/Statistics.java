package dev.pergola.query.plan;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.storage.access.AccessPaths;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.value.ValueKind;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Answers the planner's questions about a query and its graph, and remembers the latter as the plan's premises. */
final class Statistics {
    private final GraphReader graph;
    private final Cardinalities cardinalities = new Cardinalities(this);
    private final Estimates estimates = new Estimates();
    private final Set<Premises.Coverage> coverages = new LinkedHashSet<>();
    private final Set<Premises.Estimate> counts = new LinkedHashSet<>();
    private final BitSet edgesWithProperties = new BitSet();
    private final Int2IntOpenHashMap rarestLabels = new Int2IntOpenHashMap();
    private int nextSlot;
    private boolean afterWrite;

    /** The slots from {@code firstFreeSlot} on are the planner's to use. */
    Statistics(GraphReader graph, List<Step> steps, int firstFreeSlot) {
        this.graph = graph;
        this.nextSlot = firstFreeSlot;
        rarestLabels.defaultReturnValue(GraphReader.ANY_LABEL);
        noteReads(steps);
    }

    Cardinalities cardinalities() {
        return cardinalities;
    }

    Estimates estimates() {
        return estimates;
    }

    Slot newSlot(String name) {
        return Slot.of(nextSlot++, name);
    }

    boolean readsProperties(Slot edge) {
        return edgesWithProperties.get(edge.index());
    }

    /** The rarest label that a pattern asks of a vertex, or any label. */
    int labelOf(int vertex) {
        return rarestLabels.get(vertex);
    }

    void noteLabel(int vertex, int label) {
        int known = labelOf(vertex);
        if (known == GraphReader.ANY_LABEL
                || estimate(ElementKind.VERTEX, label) < estimate(ElementKind.VERTEX, known)) {
            rarestLabels.put(vertex, label);
            estimates.noteLabel(vertex, label);
        }
    }

    void noteGuess() {
        estimates.noteGuess();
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

    /** Whether a property has never held another kind of value, on any element. */
    boolean holdsOnly(int property, ValueKind kind) {
        Schema schema = graph.schema();
        int held = schema.kindsHeld(ElementKind.VERTEX, property) | schema.kindsHeld(ElementKind.EDGE, property);
        return !afterWrite && (held & ~kind.bit()) == 0;
    }

    long estimate(ElementKind kind, int label) {
        long count = graph.estimate(kind, label);
        counts.add(new Premises.Estimate(kind, label, count));
        return count;
    }

    AccessPaths paths() {
        return graph.paths();
    }

    GraphStatistics sample() {
        return graph.statistics();
    }

    List<IndexDefinition> indexes(ElementKind kind, int label) {
        List<IndexDefinition> ready = new ArrayList<>(graph.schema().indexes());
        ready.removeIf(index ->
                index.kind() != kind || index.label() != label || index.state() != IndexDefinition.State.READY);
        return ready;
    }

    Premises premises() {
        return new Premises(graph.schema(), graph.statistics(), List.copyOf(coverages), List.copyOf(counts));
    }

    private void noteReads(List<Step> steps) {
        for (Step step : steps) {
            for (Slot slot : Expr.slotsOf(step.reads())) {
                if (slot.isEdgeProperty()) {
                    edgesWithProperties.set(slot.source());
                }
            }
            if (step instanceof Step.Nesting nesting) {
                nesting.branches().forEach(branch -> noteReads(branch.steps()));
            }
        }
    }
}
