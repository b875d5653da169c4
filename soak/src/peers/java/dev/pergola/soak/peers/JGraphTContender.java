package dev.pergola.soak.peers;

import dev.pergola.soak.bench.Contender;
import dev.pergola.soak.bench.Statement;
import dev.pergola.soak.data.Dataset;
import dev.pergola.soak.data.GridGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.alg.interfaces.AStarAdmissibleHeuristic;
import org.jgrapht.alg.interfaces.ShortestPathAlgorithm;
import org.jgrapht.alg.shortestpath.AStarShortestPath;
import org.jgrapht.alg.shortestpath.BidirectionalDijkstraShortestPath;
import org.jgrapht.alg.shortestpath.IntVertexDijkstraShortestPath;
import org.jgrapht.alg.util.Triple;
import org.jgrapht.opt.graph.sparse.SparseIntDirectedWeightedGraph;

/** JGraphT at its fastest: its compressed sparse graph, and its Dijkstra for integer vertices. Its store is the edge file. */
public final class JGraphTContender implements Contender {
    private static final String EDGES = "edges.csv";

    @Override
    public Loaded load(Dataset dataset, Path files, Path store) throws IOException {
        Files.copy(
                files.resolve(dataset.edgeFiles().get(0).file()),
                Files.createDirectories(store).resolve(EDGES));
        return new Loaded(Duration.ZERO, 0);
    }

    @Override
    public Session open(Dataset dataset, Path store) throws IOException {
        try (Stream<String> lines = Files.lines(store.resolve(EDGES))) {
            List<Triple<Integer, Integer, Double>> edges = lines.skip(1)
                    .map(line -> line.split(",", -1))
                    .map(cells ->
                            Triple.of(Integer.valueOf(cells[0]), Integer.valueOf(cells[1]), Double.valueOf(cells[2])))
                    .toList();
            return new InMemory(new SparseIntDirectedWeightedGraph(dataset.vertices(), edges), (GridGraph) dataset);
        }
    }

    private record InMemory(Graph<Integer, Integer> graph, GridGraph grid) implements Session {
        @Override
        public void run(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
            AStarAdmissibleHeuristic<Integer> heuristic = grid::leastCost;
            ShortestPathAlgorithm<Integer, Integer> search =
                    switch (statement) {
                        case DIJKSTRA -> new IntVertexDijkstraShortestPath<>(graph);
                        case A_STAR -> new AStarShortestPath<>(graph, heuristic);
                        default -> new BidirectionalDijkstraShortestPath<>(graph);
                    };
            int source = ((Long) parameters.get("a")).intValue();
            int target = ((Long) parameters.get("b")).intValue();
            values.accept((long) search.getPath(source, target).getWeight());
        }

        @Override
        public void close() {}
    }
}
