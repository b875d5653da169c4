package dev.pergola.query.plan;

import dev.pergola.query.expr.Slot;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tree that hangs from a pattern by one leg, and that nothing outside it reads. Its matches need only be counted,
 * once for each vertex that it hangs from.
 *
 * @param conjuncts the conditions on the leg and its far vertex
 * @param exception a condition that the far vertex differs from one outside the tree, whose matches are subtracted
 * @param slots all that the tree defines
 */
record Twig(
        Leg leg,
        List<Conjunct> conjuncts,
        List<Twig> children,
        @Nullable Conjunct exception,
        BitSet slots) {
    /** Whether its count is a degree. */
    boolean isBare() {
        return leg.isSingleEdge() && endsAnywhere();
    }

    boolean endsAnywhere() {
        return children.isEmpty() && conjuncts.isEmpty();
    }

    boolean hasWalks() {
        return !leg.isSingleEdge() || children.stream().anyMatch(Twig::hasWalks);
    }

    @Nullable
    Slot excepted() {
        return exception == null ? null : exception.differsFrom(leg.hop.to());
    }

    /** The matches for one vertex. */
    double matches(PatternGraph pattern) {
        double matches = farVertices(pattern);
        for (Twig child : children) {
            matches *= child.matches(pattern);
        }
        return Math.min(Flow.MAX_ROWS, matches);
    }

    /** Whether its count is worth keeping for each vertex, since the rows may hold one several times. */
    boolean repeatsIn(Flow flow) {
        return !flow.distinct() || flow.leader() != leg.from;
    }

    /** The cost of counting it for these rows. */
    double cost(Flow flow, PatternGraph pattern) {
        double rows = flow.rows();
        boolean inOrder = flow.leader() == leg.from;
        double subtraction = exception == null ? 0 : rows * (leg.costInto() + Costs.OPEN);
        if (isBare()) {
            return rows * leg.cost(0, inOrder) + subtraction;
        }
        double roots = Math.min(rows, pattern.size(leg.from));
        double cost = rows * (repeatsIn(flow) ? Costs.REMEMBERED_ROW : Costs.ROW)
                + roots * leg.cost(leg.listed, inOrder)
                + subtraction;
        for (Conjunct conjunct : conjuncts) {
            cost += roots * leg.listed * conjunct.costPerRow();
        }
        double reached = roots * farVertices(pattern);
        for (Twig child : children) {
            cost += child.cost(Flow.of(reached), pattern);
        }
        return cost;
    }

    double farVertices(PatternGraph pattern) {
        double vertices = leg.perPair * pattern.size(leg.to);
        for (Conjunct conjunct : conjuncts) {
            vertices *= conjunct.share;
        }
        return vertices;
    }
}
