package dev.pergola.algorithms;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.pergola.algorithms.RandomGraph.Link;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.interfaces.ShortestPathAlgorithm;
import org.jgrapht.alg.scoring.ClusteringCoefficient;
import org.jgrapht.alg.scoring.PageRank;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.DirectedWeightedPseudograph;
import org.jgrapht.graph.SimpleDirectedGraph;
import org.jgrapht.graph.SimpleGraph;

/** The answers for a graph's outgoing edges: JGraphT's, or those of plain loops where it has no such algorithm. */
record Oracle(RandomGraph graph) {
    Map<Integer, Number> degrees() {
        return each(weighted(link -> 1)::outDegreeOf);
    }

    Map<Integer, Number> weakComponents() {
        return named(new ConnectivityInspector<>(weighted(link -> 1)).connectedSets());
    }

    Map<Integer, Number> strongComponents() {
        return named(new KosarajuStrongConnectivityInspector<>(weighted(link -> 1)).stronglyConnectedSets());
    }

    Map<Integer, Number> pageRank(ToDoubleFunction<Link> weight, int iterations) {
        return each(new PageRank<>(weighted(weight), 0.85, iterations, Double.MIN_VALUE)::getVertexScore);
    }

    Map<Integer, Number> personalPageRank(List<Integer> sources, int iterations) {
        Map<Integer, Number> degrees = degrees();
        Map<Integer, Number> ranks = each(vertex -> Collections.frequency(sources, vertex) / (double) sources.size());
        for (int i = 0; i < iterations; i++) {
            Map<Integer, Number> before = ranks;
            Map<Integer, Double> next = new HashMap<>();
            graph.links()
                    .forEach(link -> next.merge(
                            link.to(),
                            0.85
                                    * before.get(link.from()).doubleValue()
                                    / degrees.get(link.from()).intValue(),
                            Double::sum));
            double left = 1 - next.values().stream().mapToDouble(rank -> rank).sum();
            sources.forEach(source -> next.merge(source, left / sources.size(), Double::sum));
            ranks = each(vertex -> next.getOrDefault(vertex, 0.0));
        }
        return ranks;
    }

    Map<Integer, Number> communities(int iterations, boolean keepsCurrent) {
        Graph<Integer, DefaultWeightedEdge> edges = weighted(link -> 1);
        Map<Integer, Number> labels = each(vertex -> vertex);
        for (int i = 0; i < iterations; i++) {
            Map<Integer, Number> before = labels;
            labels = each(vertex -> {
                Map<Integer, Long> votes = Graphs.successorListOf(edges, vertex).stream()
                        .collect(groupingBy(neighbour -> before.get(neighbour).intValue(), counting()));
                long most = votes.isEmpty() ? 0 : Collections.max(votes.values());
                votes.values().removeIf(count -> count < most);
                return votes.isEmpty()
                                || (keepsCurrent
                                        && votes.containsKey(before.get(vertex).intValue()))
                        ? before.get(vertex)
                        : Collections.min(votes.keySet());
            });
        }
        return labels;
    }

    Map<Integer, Number> clustering(boolean directed) {
        Graph<Integer, DefaultEdge> simple = simple(directed);
        if (!directed) {
            return each(new ClusteringCoefficient<>(simple)::getVertexScore);
        }
        return each(vertex -> {
            double neighbours = Graphs.neighborSetOf(simple, vertex).size();
            return neighbours < 2 ? 0 : edgesAround(simple, vertex) / (neighbours * (neighbours - 1));
        });
    }

    Map<Integer, Number> triangles() {
        Graph<Integer, DefaultEdge> simple = simple(false);
        return each(vertex -> edgesAround(simple, vertex) / 2);
    }

    Map<Integer, Number> levels(int source) {
        return reached(new BFSShortestPath<>(weighted(link -> 1)).getPaths(source));
    }

    Map<Integer, Number> distances(int source, ToDoubleFunction<Link> weight) {
        return reached(new DijkstraShortestPath<>(weighted(weight)).getPaths(source));
    }

    private static long edgesAround(Graph<Integer, DefaultEdge> simple, int vertex) {
        Set<Integer> around = Graphs.neighborSetOf(simple, vertex);
        return around.stream()
                .flatMap(neighbour -> Graphs.successorListOf(simple, neighbour).stream())
                .filter(around::contains)
                .count();
    }

    private Map<Integer, Number> reached(ShortestPathAlgorithm.SingleSourcePaths<Integer, DefaultWeightedEdge> paths) {
        Map<Integer, Number> costs = each(paths::getWeight);
        costs.values().removeIf(cost -> Double.isInfinite(cost.doubleValue()));
        return costs;
    }

    private static Map<Integer, Number> named(List<Set<Integer>> groups) {
        Map<Integer, Number> names = new HashMap<>();
        for (Set<Integer> group : groups) {
            int least = Collections.min(group);
            group.forEach(member -> names.put(member, least));
        }
        return names;
    }

    private Map<Integer, Number> each(Function<Integer, ? extends Number> value) {
        Map<Integer, Number> values = new HashMap<>();
        graph.vertices().forEach(vertex -> values.put(vertex, value.apply(vertex)));
        return values;
    }

    private Graph<Integer, DefaultWeightedEdge> weighted(ToDoubleFunction<Link> weight) {
        Graph<Integer, DefaultWeightedEdge> edges = new DirectedWeightedPseudograph<>(DefaultWeightedEdge.class);
        Graphs.addAllVertices(edges, graph.vertices());
        graph.links()
                .forEach(
                        link -> edges.setEdgeWeight(edges.addEdge(link.from(), link.to()), weight.applyAsDouble(link)));
        return edges;
    }

    private Graph<Integer, DefaultEdge> simple(boolean directed) {
        Graph<Integer, DefaultEdge> simple =
                directed ? new SimpleDirectedGraph<>(DefaultEdge.class) : new SimpleGraph<>(DefaultEdge.class);
        Graphs.addAllVertices(simple, graph.vertices());
        graph.links().stream()
                .filter(link -> link.from() != link.to())
                .forEach(link -> simple.addEdge(link.from(), link.to()));
        return simple;
    }
}
