package dev.pergola.differential;

import dev.pergola.naive.Graph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Makes a graph, and then writes that add to it. Vertices have up to three labels and keys {@code id} and {@code code};
 * edges are often parallel, loops, or at the hub, which is vertex 0.
 */
final class RandomGraph {
    static final List<String> VERTEX_LABELS = List.of("A", "A", "A", "B", "B", "C");
    static final List<String> EDGE_LABELS = List.of("R", "R", "R", "S", "S", "T");

    record Write(String text, Map<String, Object> parameters) {}

    private final Dice dice;
    private long vertices;
    private long edges;

    RandomGraph(Dice dice) {
        this.dice = dice;
    }

    /** Long enough for index keys to share a long prefix. */
    static String code(long id) {
        return "code ".repeat(id % 3 == 0 ? 40 : 1) + id;
    }

    long vertices() {
        return vertices;
    }

    Graph initial() {
        Graph graph = new Graph();
        int size = dice.pick(List.of(3, 8, 13, 13, 21, 21, 34, 89));
        for (int i = 0; i < size; i++) {
            graph.addNode(labels(), vertexProperties());
        }
        int source = 0;
        int target = 0;
        for (int left = size * (1 + dice.below(3)); left > 0; left--) {
            if (!dice.percent(12)) {
                source = (int) endPoint();
                target = dice.percent(8) ? source : (int) endPoint();
            }
            List<Graph.Node> nodes = graph.nodes();
            graph.addArc(nodes.get(source), dice.pick(EDGE_LABELS), nodes.get(target), edgeProperties());
        }
        return graph;
    }

    /** A graph with no hub, so that the number of its paths is known. */
    Graph even(int size, int edgesPerVertex) {
        Graph graph = new Graph();
        for (int i = 0; i < size; i++) {
            graph.addNode(labels(), vertexProperties());
        }
        List<Graph.Node> nodes = graph.nodes();
        for (int left = size * edgesPerVertex; left > 0; left--) {
            graph.addArc(dice.pick(nodes), dice.pick(EDGE_LABELS), dice.pick(nodes), edgeProperties());
        }
        return graph;
    }

    /** The graph as one INSERT. */
    static Write insertOf(Graph graph) {
        List<String> chains = new ArrayList<>();
        Map<String, Object> parameters = new HashMap<>();
        for (Graph.Node node : graph.nodes()) {
            chains.add("(v" + node.number() + filler(node.labels(), node.properties(), parameters) + ")");
        }
        for (Graph.Arc arc : graph.arcs()) {
            String edge = filler(arc.labels(), arc.properties(), parameters);
            chains.add("(v" + arc.source().number() + ")-[" + edge + "]->(v"
                    + arc.target().number() + ")");
        }
        return new Write("INSERT " + String.join(", ", chains), parameters);
    }

    /** Gives the graph every label and every kind of value, so that no query meets an unknown name or a type error. */
    Write everyNameAndKind() {
        List<String> chains = new ArrayList<>();
        Map<String, Object> parameters = new HashMap<>();
        for (int i : new int[] {0, 3, 5, 7}) {
            Map<String, Object> vertex = vertexProperties();
            Map<String, Object> edge = edgeProperties();
            for (Attribute attribute : Attribute.ALL) {
                vertex.put(attribute.key(), attribute.pool.get(i % attribute.pool.size()));
                edge.put(attribute.key(), vertex.get(attribute.key()));
            }
            chains.add("(v" + i + filler(Set.of(VERTEX_LABELS.get(i % 6)), vertex, parameters) + ")-["
                    + filler(Set.of(EDGE_LABELS.get(i % 6)), edge, parameters) + "]->(v0)");
        }
        return new Write("INSERT " + String.join(", ", chains), parameters);
    }

    Write nextWrite() {
        Map<String, Object> parameters = new HashMap<>();
        String edge = filler(Set.of(dice.pick(EDGE_LABELS)), edgeProperties(), parameters);
        String arrow = dice.pick("-[" + edge + "]->", "<-[" + edge + "]-");
        parameters.put("a", endPoint());
        parameters.put("b", endPoint());
        List<Object> pairs = new ArrayList<>();
        for (int left = dice.below(7); left > 0; left--) {
            pairs.add(Map.of("a", endPoint(), "b", endPoint()));
        }
        parameters.put("pairs", pairs);
        String text =
                switch (dice.below(6)) {
                    case 0 -> "INSERT " + newVertex(parameters);
                    case 1 -> "INSERT " + newVertex(parameters) + arrow + newVertex(parameters);
                    case 2 -> "MATCH (a {id: $a}) INSERT (a)" + arrow + newVertex(parameters);
                    case 3 -> "MATCH (a {id: $a}), (b {id: $b}) INSERT (a)" + arrow + "(b)";
                    case 4 -> "FOR p IN $pairs MATCH (a:A {id: p.a}), (b {id: p.b}) INSERT (a)" + arrow + "(b)";
                    default -> "MATCH (a {id: $a})-[e:T]->(b) WHERE e.b INSERT (b)-[:S {n: e.n}]->(a)";
                };
        return new Write(text, parameters);
    }

    private long endPoint() {
        return dice.percent(15) ? 0 : dice.below((int) vertices);
    }

    private String newVertex(Map<String, Object> parameters) {
        return "(" + filler(labels(), vertexProperties(), parameters) + ")";
    }

    private Set<String> labels() {
        Set<String> labels = new TreeSet<>();
        for (int left = dice.pick(List.of(0, 1, 1, 1, 2, 2, 4)); left > 0; left--) {
            labels.add(dice.pick(VERTEX_LABELS));
        }
        return labels;
    }

    private Map<String, Object> vertexProperties() {
        Map<String, Object> properties = attributes();
        properties.put("code", code(vertices));
        properties.put("id", vertices++);
        return properties;
    }

    private Map<String, Object> edgeProperties() {
        Map<String, Object> properties = attributes();
        properties.put("id", edges++);
        return properties;
    }

    private Map<String, Object> attributes() {
        Map<String, Object> properties = new HashMap<>();
        for (Attribute attribute : Attribute.ALL) {
            if (dice.percent(80)) {
                properties.put(attribute.key(), dice.pick(attribute.pool));
            }
        }
        return properties;
    }

    private static String filler(Set<String> labels, Map<String, Object> properties, Map<String, Object> parameters) {
        List<String> entries = new ArrayList<>();
        properties.forEach((key, value) -> {
            String parameter = "p" + parameters.size();
            parameters.put(parameter, value);
            entries.add(key + ": $" + parameter);
        });
        String names = labels.stream().map(label -> ":" + label).collect(Collectors.joining());
        return names + " {" + String.join(", ", entries) + "}";
    }
}
