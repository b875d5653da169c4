package dev.pergola.query.bind;

import dev.pergola.query.syntax.Chain;
import dev.pergola.query.syntax.PathPattern.Mode;
import java.util.ArrayList;
import java.util.List;

/**
 * A chain with the parentheses taken off those subpaths that have no quantifier. Link i joins stops i and i + 1.
 *
 * @param stops the vertex patterns that all match one vertex, of which there may be none
 * @param spans the subpaths that were opened, the inner ones first
 */
record FlatPath(List<List<Chain.VertexPattern>> stops, List<Chain.Link> links, List<Span> spans) {
    /** A subpath, and the stops at its ends. */
    record Span(Chain.Subpath subpath, int from, int to) {}

    static FlatPath of(Chain chain) {
        FlatPath path = withOneStop();
        path.append(chain);
        return path;
    }

    /** A link between two stops of which it says nothing. */
    static FlatPath around(Chain.Link link) {
        return new FlatPath(List.of(List.of(), List.of()), List.of(link), List.of());
    }

    /** One repetition of a quantified link. */
    static FlatPath repetitionOf(Chain.Link link) {
        if (link instanceof Chain.EdgePattern edge) {
            return around(edge.once());
        }
        FlatPath path = withOneStop();
        path.open((Chain.Subpath) link);
        return path;
    }

    /** The number of its edge patterns, at every depth. */
    int edgePatterns() {
        return links.stream()
                .mapToInt(link ->
                        link instanceof Chain.Subpath ? repetitionOf(link).edgePatterns() : 1)
                .sum();
    }

    boolean hasQuantifier() {
        return links.stream().anyMatch(link -> link.quantifier() != null);
    }

    boolean hasInnerMode() {
        return spans.stream().anyMatch(span -> span.subpath.mode() != Mode.WALK);
    }

    private static FlatPath withOneStop() {
        FlatPath path = new FlatPath(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        path.stops.add(new ArrayList<>());
        return path;
    }

    private void append(Chain chain) {
        stops.get(links.size()).add(chain.vertices().get(0));
        for (int i = 0; i < chain.links().size(); i++) {
            Chain.Link link = chain.links().get(i);
            if (link instanceof Chain.Subpath subpath && link.quantifier() == null) {
                open(subpath);
            } else {
                links.add(link);
                stops.add(new ArrayList<>());
            }
            stops.get(links.size()).add(chain.vertices().get(i + 1));
        }
    }

    private void open(Chain.Subpath subpath) {
        int from = links.size();
        append(subpath.chain());
        if (links.size() == from) {
            throw Refusals.meaningless(subpath.at(), "A path in parentheses needs an edge. Drop the parentheses.");
        }
        spans.add(new Span(subpath, from, links.size()));
    }
}
