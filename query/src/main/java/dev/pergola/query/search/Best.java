package dev.pergola.query.search;

import dev.pergola.query.budget.Meter;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;

/** The best hits so far, up to a number. */
final class Best {
    private static final long BYTES_PER_HIT = 80;

    private final int wanted;
    private final Meter meter;
    private final PriorityQueue<Hit> worstFirst = new PriorityQueue<>(Hit.BEST_FIRST.reversed());
    private float least = Float.NEGATIVE_INFINITY;

    Best(int wanted, Meter meter) {
        this.wanted = wanted;
        this.meter = meter;
    }

    /** A lower score has no chance. */
    float least() {
        return least;
    }

    void offer(long vertex, float score) {
        if (score < least) {
            return;
        }
        worstFirst.add(new Hit(vertex, score));
        if (worstFirst.size() > wanted) {
            worstFirst.remove();
        } else {
            meter.reserve(BYTES_PER_HIT);
        }
        if (worstFirst.size() == wanted) {
            least = (float) worstFirst.element().score();
        }
    }

    List<Hit> inOrder() {
        List<Hit> hits = new ArrayList<>(worstFirst);
        hits.sort(Hit.BEST_FIRST);
        return hits;
    }

    /** Empties it, and gives its memory back. */
    void clear() {
        meter.release(BYTES_PER_HIT * worstFirst.size());
        worstFirst.clear();
        least = Float.NEGATIVE_INFINITY;
    }
}
