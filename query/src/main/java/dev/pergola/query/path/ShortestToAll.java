package dev.pergola.query.path;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;

/** Finds one shortest walk, among those of an allowed length, to each vertex that has one. It takes no targets. */
public final class ShortestToAll implements PathSearch {
    private final PathQuery query;
    private final BreadthFirst search;
    private final Meter meter;
    private boolean searching;

    /** How many vertices of the deepest level have been reported. */
    private int reported;

    public ShortestToAll(PathQuery query, Execution run) {
        this.query = query;
        this.search = new BreadthFirst(query, query.edges(), run);
        this.meter = run.meter();
    }

    @Override
    public void start(Batch row, long source, long target) {
        search.start(source, row);
        searching = true;
        reported = 0;
    }

    @Override
    public boolean step(FoundPaths found) {
        if (searching && reported == search.size()) {
            advance();
        }
        if (reported < search.size()) {
            report(found);
        }
        return searching;
    }

    private void advance() {
        if (search.levelDone()) {
            if (search.depth() == query.max() || search.size() == 0) {
                searching = false;
                return;
            }
            search.beginLevel(search.depth() < query.min() && !query.open());
            reported = 0;
        } else if (search.depth() == query.max()) {
            search.dropVertices();
            reported = 0;
        }
        search.expand();
    }

    private void report(FoundPaths found) {
        int depth = search.depth();
        meter.reachDepth(depth);
        if (depth < query.min()) {
            reported = search.size();
        } else if (!query.traced()) {
            found.add(search.vertices(), reported, search.size() - reported, depth);
            reported = search.size();
        }
        for (; reported < search.size() && !found.enough(); reported++) {
            found.add(search.vertices()[reported], depth);
            found.trace(search.edgesTo(reported));
        }
    }
}
