package dev.pergola.query.plan;

import static dev.pergola.storage.access.GraphReader.ANY_LABEL;

import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.Corridor;
import dev.pergola.query.path.Heading;
import dev.pergola.query.path.shape.Shape;
import dev.pergola.storage.access.AccessPaths;
import dev.pergola.storage.model.ElementKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A hop in one of its two directions, with what following it is expected to cost and to give. */
final class Leg {
    private static final int HOPS_ESTIMATED = 8;

    /** Each takes steps of its own in the plan. */
    private static final int MOST_HOPS_COUNTED = 16;

    final Hop hop;
    final int from;
    final int to;

    /** The slots that the hop defines, other than vertices. */
    final int[] own;

    final Conjunct.Needs needs;

    /** The edges of one vertex. */
    final double degree;

    /** The edges, or paths, that are listed for one vertex. */
    final double listed;

    /** The matches between a given pair of vertices that have the labels of its ends. */
    final double perPair;

    /** The other legs that leave the same vertex by the same kind of edge. */
    final List<Leg> twins = new ArrayList<>(0);

    private final double costPerEdge;
    private final double scatteredOpen;

    /** What each vertex costs more in a mapped graph. A scan for a missing index is counted as if it were repeated. */
    private final double mappedOpen;

    private final double skew;
    private Leg back = this;

    private Leg(Hop hop, PatternGraph pattern, Statistics statistics) {
        Cardinalities counts = statistics.cardinalities();
        this.hop = hop;
        this.from = hop.from().index();
        this.to = hop.to().index();
        this.own = Slot.indexes(hop.ownSlots());
        this.needs = new Conjunct.Needs(hop.outerSlots());
        int near = statistics.labelOf(from);
        this.degree = counts.edges(near, hop.edges(), ANY_LABEL) / pattern.size(from);
        Hop.Repeat repeat = hop.repeat();
        if (repeat == null) {
            this.listed = degree;
            this.perPair =
                    counts.edges(near, hop.edges(), statistics.labelOf(to)) / (pattern.size(from) * pattern.size(to));
            this.skew = Math.max(1, counts.degreeAtAnEdge(near, hop.edges()) / degree);
        } else {
            double vertices = counts.count(ElementKind.VERTEX, ANY_LABEL);
            double growth = Math.max(1.5, counts.edges(ANY_LABEL, hop.edges(), ANY_LABEL) / vertices);
            double walks = Math.pow(growth, Math.min(repeat.max(), HOPS_ESTIMATED));
            this.listed = repeat.shortest() ? Math.min(walks, vertices * growth) : walks;
            this.perPair = repeat.shortest() ? Math.min(1, walks / vertices) : walks / vertices;
            this.skew = 1;
        }
        this.scatteredOpen = Costs.OPEN + Costs.CACHE_MISSES * Math.min(1, pattern.size(from) / Costs.CACHED_VERTICES);
        AccessPaths paths = statistics.paths();
        double seek = paths.storesEdges() ? 0 : Costs.KEY_SEEK;
        this.mappedOpen = seek + hop.edges().scannedRows(repeat == null ? near : ANY_LABEL, paths) * Costs.ROW;
        boolean looksUp = paths.storesEdges()
                && hop.edges().heading() != Heading.OUT
                && statistics.readsProperties(hop.edges().edge());
        this.costPerEdge = (repeat == null ? Costs.EDGE : Costs.PATH) + (looksUp ? Costs.INCOMING_PROPERTY : 0) + seek;
    }

    /** The leg in the direction that the hop was written in. */
    static Leg of(Hop hop, PatternGraph pattern, Statistics statistics) {
        Leg forward = new Leg(hop, pattern, statistics);
        forward.back = new Leg(hop.turned(), pattern, statistics);
        forward.back.back = forward;
        return forward;
    }

    Leg back() {
        return back;
    }

    boolean isSingleEdge() {
        return hop.repeat() == null;
    }

    /** Whether its matches can be counted edge by edge: it is one edge, or short walks that depend on nothing else. */
    boolean isCountable() {
        Hop.Repeat repeat = hop.repeat();
        return repeat == null
                || (repeat.shape() == null
                        && !repeat.shortest()
                        && repeat.max() > 0
                        && repeat.max() <= MOST_HOPS_COUNTED
                        && needs.slots().length == 0);
    }

    boolean isOpen(BitSet unbound) {
        return unbound.get(own[0]);
    }

    /** A vertex that was reached by such an edge, or has shown one, is likely to have many. */
    double crowding(BitSet unbound) {
        for (Leg twin : twins) {
            if (!twin.isOpen(unbound)) {
                return skew;
            }
        }
        return 1;
    }

    /** The cost of listing so many of one vertex's edges or paths. Vertices that come in order are quicker to find. */
    double cost(double edges, boolean inOrder) {
        return (inOrder ? Costs.OPEN : scatteredOpen) + mappedOpen + edges * costPerEdge;
    }

    /** The cost for one row that holds both ends. */
    double costInto() {
        Hop.Repeat repeat = hop.repeat();
        if (repeat == null) {
            return 2 * (Costs.OPEN + mappedOpen);
        }
        Shape shape = repeat.shape();
        boolean fromBothEnds = repeat.shortest()
                || (shape != null && shape.selection() != null)
                || (Corridor.shortensListing(repeat.max()) && (shape == null || shape.repeatsOneEdge()));
        return cost(fromBothEnds ? 2 * Math.sqrt(listed) : listed, false);
    }
}
