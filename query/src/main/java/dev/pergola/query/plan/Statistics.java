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
    /** What belongs to the whole statement, whichever of its graphs is being planned. */
    private static final class Shared {
        final List<Statistics> graphs = new ArrayList<>();
        final Estimates estimates = new Estimates();
        final BitSet edgesWithProperties = new BitSet();
        int nextSlot;
    }

    private final GraphReader graph;
    private final Cardinalities cardinalities = new Cardinalities(this);
    private final Shared shared;
    private final Set<Premises.Coverage> coverages = new LinkedHashSet<>();
    private final Set<Premises.Estimate> counts = new LinkedHashSet<>();
    private final Int2IntOpenHashMap rarestLabels = new Int2IntOpenHashMap();
    private boolean afterWrite;

    private Statistics(GraphReader graph, Shared shared) {
        this.graph = graph;
        this.shared = shared;
        rarestLabels.defaultReturnValue(GraphReader.ANY_LABEL);
    }

    /** Those of the first graph. The slots from {@code firstFreeSlot} on are the planner's to use. */
    static Statistics of(List<GraphReader> graphs, List<Step> steps, int firstFreeSlot) {
        Shared shared = new Shared();
        shared.nextSlot = firstFreeSlot;
        graphs.forEach(graph -> shared.graphs.add(new Statistics(graph, shared)));
        shared.graphs.get(0).noteReads(steps);
        return shared.graphs.get(0);
    }

    /** Those of another of the statement's graphs. */
    Statistics on(int other) {
        return shared.graphs.get(other);
    }

    Cardinalities cardinalities() {
        return cardinalities;
    }

    Estimates estimates() {
        return shared.estimates;
    }

    Slot newSlot(String name) {
        return Slot.of(shared.nextSlot++, name);
    }

    boolean readsProperties(Slot edge) {
        return shared.edgesWithProperties.get(edge.index());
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
            shared.estimates.noteLabel(vertex, label);
        }
    }

    void noteGuess() {
        shared.estimates.noteGuess();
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

    /** One for each of the statement's graphs. */
    List<Premises> premises() {
        return shared.graphs.stream().map(Statistics::ownPremises).toList();
    }

    private Premises ownPremises() {
        return new Premises(graph.schema(), graph.statistics(), List.copyOf(coverages), List.copyOf(counts));
    }

    private void noteReads(List<Step> steps) {
        for (Step step : steps) {
            for (Slot slot : Expr.slotsOf(step.reads())) {
                if (slot.isEdgeProperty() && slot.property() != Slot.LABEL) {
                    shared.edgesWithProperties.set(slot.source());
                }
            }
            if (step instanceof Step.Nesting nesting) {
                nesting.branches().forEach(branch -> noteReads(branch.steps()));
            } else if (step instanceof Step.Join join) {
                noteReads(join.build());
            }
        }
    }
}
