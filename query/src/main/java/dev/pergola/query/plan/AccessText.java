package dev.pergola.query.plan;

import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.path.shape.Shape;
import dev.pergola.storage.access.AccessPaths;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.Direction;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Names, in brackets, every access path that a step may take. */
record AccessText(AccessPaths paths, Estimates estimates) {
    String of(Step.Scan scan) {
        return " [" + paths.scan(scan.label()) + "]";
    }

    String of(Lookup lookup) {
        if (lookup instanceof Lookup.ByLabel all) {
            return " [" + paths.scan(all.label()) + "]";
        }
        return " [" + (lookup instanceof Lookup.ByIndex by ? paths.seek(by.index()) : paths.seekById()) + "]";
    }

    /** For single edges, from their near ends. */
    String of(Hop... hops) {
        Set<String> used = new LinkedHashSet<>();
        for (Hop hop : hops) {
            add(hop.edges(), estimates.labelOf(hop.from()), used);
        }
        return bracketed(used);
    }

    /** Between two known vertices a search may go from either, but takes no scan for that. */
    String of(Step.Follow follow) {
        Hop hop = follow.hop();
        Shape shape = hop.shape();
        Set<String> used = new LinkedHashSet<>();
        for (EdgeChoice edges : shape == null ? List.of(hop.edges()) : edgesOf(shape, hop.reversed())) {
            add(edges, hop.repeat() == null ? estimates.labelOf(hop.from()) : GraphReader.ANY_LABEL, used);
            if (follow.into() && edges.isReversible(paths)) {
                add(edges.reversed(), hop.repeat() == null ? estimates.labelOf(hop.to()) : GraphReader.ANY_LABEL, used);
            }
        }
        return bracketed(used);
    }

    private static List<EdgeChoice> edgesOf(Shape shape, boolean reversed) {
        boolean fromRight = shape.searchableFrom(reversed) == reversed;
        return shape.legs().stream()
                .flatMap(leg -> leg.edges().stream())
                .map(edges -> fromRight ? edges.reversed() : edges)
                .toList();
    }

    private void add(EdgeChoice edges, int vertexLabel, Set<String> used) {
        for (Direction direction : edges.heading().directions()) {
            for (int label : edges.labels()) {
                used.addAll(paths.expansion(vertexLabel, label, direction));
            }
        }
    }

    private String bracketed(Set<String> used) {
        String none = paths.storesEdges() ? AccessPaths.ADJACENCY : "no edge table fits";
        return " [" + (used.isEmpty() ? none : String.join("; ", used)) + "]";
    }
}
