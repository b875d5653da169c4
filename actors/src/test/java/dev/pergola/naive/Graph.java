package dev.pergola.naive;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A graph as two lists. Elements are immutable, and an element's number is its place in its list. */
public record Graph(List<Node> nodes, List<Arc> arcs) {
    public sealed interface Element {
        int number();

        Set<String> labels();

        Map<String, Object> properties();
    }

    public record Node(int number, Set<String> labels, Map<String, Object> properties) implements Element {}

    public record Arc(int number, Set<String> labels, Map<String, Object> properties, Node source, Node target)
            implements Element {}

    public record Walk(List<Node> nodes, List<Arc> arcs) {
        Node end() {
            return nodes.get(nodes.size() - 1);
        }

        Walk then(Arc arc, Node node) {
            Walk longer = new Walk(new ArrayList<>(nodes), new ArrayList<>(arcs));
            longer.nodes.add(node);
            longer.arcs.add(arc);
            return longer;
        }
    }

    public Graph() {
        this(new ArrayList<>(), new ArrayList<>());
    }

    public Graph copy() {
        return new Graph(new ArrayList<>(nodes), new ArrayList<>(arcs));
    }

    public Node addNode(Set<String> labels, Map<String, Object> properties) {
        Node node = new Node(nodes.size(), labels, properties);
        nodes.add(node);
        return node;
    }

    public Arc addArc(Node source, String label, Node target, Map<String, Object> properties) {
        Arc arc = new Arc(arcs.size(), Set.of(label), properties, source, target);
        arcs.add(arc);
        return arc;
    }
}
