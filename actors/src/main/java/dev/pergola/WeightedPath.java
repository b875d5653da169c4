package dev.pergola;

import dev.pergola.actors.Output;
import dev.pergola.query.RowBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A cheapest path, and what it took to find.
 *
 * @param cost a {@code Long} if the search met only integer weights, else a {@code Double}
 * @param vertices element IDs from the source to the target, one more than there are edges
 * @param sequence the commit that the search read
 * @param expandedStates how many times the search went on from a vertex
 */
public record WeightedPath(
        Number cost,
        List<Long> vertices,
        List<Long> edges,
        RouteOptions.Algorithm algorithm,
        long sequence,
        long expandedStates,
        long expandedEdges) {
    /** The results in the rows of a route query. */
    static List<Optional<WeightedPath>> allIn(Output output, RouteOptions.Algorithm algorithm) {
        long sequence = Objects.requireNonNull(output.outcome()).sequence();
        List<Optional<WeightedPath>> paths = new ArrayList<>();
        for (RowBatch batch : output.batches()) {
            for (int i = 0; i < batch.size(); i++) {
                int row = i;
                paths.add(Optional.ofNullable((Number) batch.get(row, 0))
                        .map(cost -> new WeightedPath(
                                cost,
                                idsAt(batch, row, 1),
                                idsAt(batch, row, 2),
                                algorithm,
                                sequence,
                                (Long) Objects.requireNonNull(batch.get(row, 3)),
                                (Long) Objects.requireNonNull(batch.get(row, 4)))));
            }
        }
        return paths;
    }

    private static List<Long> idsAt(RowBatch batch, int row, int column) {
        return ((List<?>) Objects.requireNonNull(batch.get(row, column)))
                .stream().map(Long.class::cast).toList();
    }
}
