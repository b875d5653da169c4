package dev.pergola.query.path;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import it.unimi.dsi.fastutil.longs.LongList;
import org.jspecify.annotations.Nullable;

/**
 * The vertices that lie on walks of at most some length between two vertices, each with its distance to the target. The
 * length is at first the least that a walk can have, and then grows on demand; or it is the greatest at once.
 *
 * <p>Searches from both ends go on until their depths add up to the length. From there the target's goes on alone, and
 * only through vertices that the source's has reached early enough.
 */
public final class Corridor {
    /** The length if no walk is short enough. */
    public static final int NO_WALK = -1;

    private static final int FAR = Integer.MAX_VALUE;

    private final PathQuery query;
    private final BothEnds ends;

    /** The levels that have been expanded. The deepest, which is the largest, needs no entries. */
    private final Distances fromSource;

    private final Distances toTarget;

    private Batch row = Batch.EMPTY;
    private long source;
    private long target;
    private int firstLength;
    private int length;
    private boolean widest;
    private boolean admitsAll;
    private @Nullable BreadthFirst expanding;

    private Corridor(EdgeChoice edges, int min, int max, Execution run) {
        this.query = new PathQuery(edges, min, max, false);
        this.ends = new BothEnds(query, run);
        this.fromSource = new Distances(run.meter());
        this.toTarget = new Distances(run.meter());
    }

    /** Null if following the edges backwards would take a scan, or a second look at an edge might judge it otherwise. */
    public static @Nullable Corridor of(EdgeChoice edges, int min, int max, Execution run) {
        return edges.isReversible(run.graph().paths())
                        && edges.conditions().stream().noneMatch(Expr::varies)
                ? new Corridor(edges, min, max, run)
                : null;
    }

    /** Whether it saves work in listing all paths of up to so many edges. Their last edge is looked up anyway. */
    public static boolean shortensListing(int max) {
        return max > 2 && max != Integer.MAX_VALUE;
    }

    public void start(Batch newRow, long from, long to, boolean greatest) {
        widest = greatest;
        row = newRow;
        source = from;
        target = to;
        firstLength = source == target ? query.min() : NO_WALK;
        measure(source == target && !widest ? query.min() : query.max());
    }

    /** Starts on a greater length, if there is one. The steps grow, so that starting over costs only a few rounds. */
    public boolean widen() {
        if (length == query.max()) {
            return false;
        }
        measure((int) Math.min(query.max(), length + 1L + (length - firstLength) / 3));
        return true;
    }

    /** Does a bounded piece of work. Once it returns false, {@link #length} and {@link #admits} hold. */
    public boolean step() {
        if (expanding != null) {
            expand(expanding);
            return true;
        } else if (ends.length() < length && !ends.exhausted()) {
            beginLevel(ends.choose());
            return true;
        } else if (firstLength == NO_WALK) {
            length = NO_WALK;
            return false;
        } else if (ends.length() < length) {
            length = query.max();
            admitsAll = ends.backward.size() > 0;
            return false;
        }
        return goOnFromTarget();
    }

    public int length() {
        return length;
    }

    /** Whether a walk that has come to a vertex by so many edges may still reach the target within the length. */
    public boolean admits(long vertex, long edges) {
        return admitsAll || edges == 0 || edges + toTarget.of(vertex, FAR) <= length;
    }

    /** The vertices that it admits after so many edges, from 1 to the length; or null if it admits all. */
    public @Nullable LongList admitted(long edges) {
        return admitsAll ? null : toTarget.within(length - edges);
    }

    private void measure(int newLength) {
        fromSource.clear();
        toTarget.clear();
        length = newLength;
        admitsAll = false;
        expanding = null;
        ends.start(row, source, target);
    }

    private void expand(BreadthFirst search) {
        int from = search.size();
        search.expand();
        if (firstLength == NO_WALK && ends.meeting(search, from) != BothEnds.NO_MEETING) {
            firstLength = Math.max(ends.length(), query.min());
            length = widest ? length : firstLength;
        }
        if (search.levelDone()) {
            expanding = null;
        }
    }

    /** The last level would hold only the source, and is left out. */
    private boolean goOnFromTarget() {
        BreadthFirst backward = ends.backward;
        int left = length - backward.depth();
        backward.retain(
                vertex -> ends.forward.hasVisited(vertex) && fromSource.of(vertex, ends.forward.depth()) <= left);
        if (left <= 1 || backward.size() == 0) {
            toTarget.add(backward);
            return false;
        }
        beginLevel(backward);
        backward.wantOnly(fromSource.within(left - 1L));
        return true;
    }

    private void beginLevel(@Nullable BreadthFirst search) {
        if (search != null) {
            (search == ends.forward ? fromSource : toTarget).add(search);
            search.beginLevel(false);
            expanding = search;
        }
    }
}
