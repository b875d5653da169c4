package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.path.DepthFirst;
import dev.pergola.query.path.FoundPaths;
import dev.pergola.query.path.PathQuery;
import dev.pergola.query.path.PathSearch;
import dev.pergola.query.path.ShortestBetween;
import dev.pergola.query.path.ShortestToAll;
import dev.pergola.query.path.Walks;
import dev.pergola.query.path.shape.Shape;
import dev.pergola.query.path.shape.Strategy;
import dev.pergola.query.plan.Hop;
import dev.pergola.query.plan.Step;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs {@link Step.Follow} for a quantified edge or a shape. */
final class FindPaths extends Multiplying {
    private static final int STEPS_PER_BATCH = 32;

    private final Step.Follow follow;
    private final Hop.Repeat repeat;
    private final Execution run;
    private final boolean turned;
    private final FoundPaths found;
    private final Batch oneRow = new Batch();
    private @Nullable PathSearch search;
    private long[] sources = {};
    private long @Nullable [] targets;
    private int row;

    FindPaths(Step.Follow follow, Operator input, Execution run) {
        super(input);
        this.follow = follow;
        this.repeat = Objects.requireNonNull(follow.hop().repeat());
        this.run = run;
        Shape shape = repeat.shape();
        // A shape that can be searched from one end only has that end bound, so here both are.
        this.turned = shape != null && !shape.searchableFrom(follow.hop().reversed());
        this.found = new FoundPaths(follow.keeps(repeat.length()), follow.hop().reversed() != turned, run.meter());
    }

    @Override
    void begin(Batch batch) {
        Hop hop = follow.hop();
        Shape shape = repeat.shape();
        if (search == null) {
            search = shape == null
                    ? walkSearch()
                    : new Strategy(shape, hop.reversed() != turned, follow.into(), follow.endsOnly(), follow.kept())
                            .open(run);
        }
        sources = batch.vertices((turned ? hop.to() : hop.from()).index());
        targets = follow.into() ? batch.vertices((turned ? hop.from() : hop.to()).index()) : null;
        startRow(0);
    }

    private void startRow(int position) {
        row = position;
        found.serve(position);
        Objects.requireNonNull(search)
                .start(
                        oneRow.reset(rows(), new int[] {position}, 1),
                        sources[position],
                        targets == null ? PathSearch.NO_TARGET : targets[position]);
    }

    private PathSearch walkSearch() {
        PathQuery query = new PathQuery(follow.hop().edges(), repeat.min(), repeat.max(), follow.keeps(repeat.list()));
        if (repeat.depthFirst()) {
            return new DepthFirst(query, run);
        } else if (!follow.endsOnly()) {
            return new Walks(query, follow.into(), run);
        }
        return follow.into() ? new ShortestBetween(query, run) : new ShortestToAll(query, run);
    }

    @Override
    Batch produce() {
        PathSearch paths = Objects.requireNonNull(search);
        found.clear();
        for (int steps = 0; steps < STEPS_PER_BATCH && !found.enough(); steps++) {
            run.meter().work(4);
            if (!paths.step(found)) {
                if (row + 1 == rows().size()) {
                    finish();
                    break;
                }
                startRow(row + 1);
            }
        }
        Batch output = output(found.rows(), found.size());
        if (repeat.shape() != null) {
            follow.kept().forEach(slot -> output.put(slot.index(), found.column(slot)));
        }
        if (!follow.into()) {
            output.put(follow.hop().to().index(), found.ends());
        }
        output.put(repeat.length().index(), found.lengths());
        output.put(repeat.list().index(), found.edgeLists());
        return output;
    }
}
