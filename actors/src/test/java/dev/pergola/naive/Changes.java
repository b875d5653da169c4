package dev.pergola.naive;

import dev.pergola.query.syntax.Change;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** One clause of {@code SET}, {@code REMOVE} or {@code DELETE}. It changes copies, and shows them only at its end. */
final class Changes {
    private record Copy(Set<String> labels, Map<String, Object> properties) {}

    private final Graph graph;
    private final Expressions expressions;
    private final IdentityHashMap<Graph.Element, Copy> copies = new IdentityHashMap<>();

    Changes(Graph graph, Expressions expressions) {
        this.graph = graph;
        this.expressions = expressions;
        Stream.<Graph.Element>concat(graph.nodes().stream(), graph.arcs().stream())
                .forEach(element -> copies.put(
                        element, new Copy(new HashSet<>(element.labels()), new HashMap<>(element.properties()))));
    }

    void update(List<Change> changes, Bindings row) {
        for (Change change : changes) {
            Copy copy = copies.get((Graph.Element) row.get(change.variable()));
            if (copy == null) {
                continue;
            } else if (change instanceof Change.SetProperty set) {
                copy.properties().put(set.property().text(), expressions.value(set.value(), row));
            } else if (change instanceof Change.SetProperties set) {
                if (set.replace()) {
                    copy.properties().clear();
                }
                ((Map<?, ?>) expressions.value(set.map(), row))
                        .forEach((key, value) -> copy.properties().put((String) key, value));
            } else if (change instanceof Change.RemoveProperty remove) {
                copy.properties().remove(remove.property().text());
            } else if (change instanceof Change.AddLabels add) {
                add.labels().forEach(label -> copy.labels().add(label.text()));
            } else {
                ((Change.RemoveLabels) change)
                        .labels()
                        .forEach(label -> copy.labels().remove(label.text()));
            }
            copy.properties().values().removeIf(Objects::isNull);
        }
    }

    /** A vertex's edges always go with it: a statement that the database would refuse is not to be asked. */
    void delete(Object value) {
        if (value instanceof Graph.Walk walk) {
            delete(List.of(walk.nodes(), walk.arcs()));
        } else if (value instanceof List<?> list) {
            list.forEach(this::delete);
        } else {
            copies.remove((Graph.Element) value);
        }
    }

    /** Makes the graph anew, and returns the rows with its new elements; with NULL for those that are gone. */
    List<Bindings> publish(List<Bindings> rows) {
        Graph before = graph.copy();
        IdentityHashMap<Object, Object> successors = new IdentityHashMap<>();
        graph.nodes().clear();
        graph.arcs().clear();
        for (Graph.Node node : before.nodes()) {
            Copy copy = copies.get(node);
            successors.put(node, copy == null ? null : graph.addNode(copy.labels(), copy.properties()));
        }
        for (Graph.Arc arc : before.arcs()) {
            Copy copy = copies.get(arc);
            successors.put(
                    arc,
                    copy != null
                                    && successors.get(arc.source()) instanceof Graph.Node source
                                    && successors.get(arc.target()) instanceof Graph.Node target
                            ? graph.addArc(source, arc.labels().iterator().next(), target, copy.properties())
                            : null);
        }
        List<Bindings> renewed = new ArrayList<>();
        for (Bindings row : rows) {
            Map<String, Object> values = new HashMap<>(row.values());
            values.replaceAll((name, value) -> successors.getOrDefault(value, value));
            renewed.add(new Bindings(values));
        }
        return renewed;
    }
}
