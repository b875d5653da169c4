package dev.pergola.query.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The start of an order for a pattern: its last move, and what the moves so far are expected to cost and to give.
 *
 * @param counted the slots that are counted rather than bound
 * @param listed the rows that the last move gives, before the conditions leave the flow
 */
record Partial(
        @Nullable Partial before,
        @Nullable Move move,
        BitSet unbound,
        BitSet counted,
        double listed,
        Flow flow,
        double cost) {
    double rows() {
        return flow.rows();
    }

    /** The cost, with the least that the next step will spend on the rows. */
    double score() {
        return cost + rows() * Costs.ROW;
    }

    /** The partial orders from the first move up to this one. */
    List<Partial> history() {
        List<Partial> history = new ArrayList<>();
        for (Partial partial = this; partial.before != null; partial = partial.before) {
            history.add(partial);
        }
        Collections.reverse(history);
        return history;
    }
}
