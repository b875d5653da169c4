package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.path.FoundPaths;
import dev.pergola.query.path.PathQuery;
import dev.pergola.query.path.PathSearch;
import dev.pergola.query.path.ShortestBetween;
import dev.pergola.query.path.ShortestToAll;
import dev.pergola.query.path.Walks;
import dev.pergola.query.plan.Hop;
import dev.pergola.query.plan.Step;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs {@link Step.Follow} for a quantified edge. */
final class FindPaths extends Multiplying {
    private static final int STEPS_PER_BATCH = 32;

    private final Step.Follow follow;
    private final Hop.Repeat repeat;
    private final Execution run;
    private final FoundPaths found;
    private @Nullable PathSearch search;

    FindPaths(Step.Follow follow, Operator input, Execution run) {
        super(input);
        this.follow = follow;
        this.repeat = Objects.requireNonNull(follow.hop().repeat());
        this.run = run;
        this.found = new FoundPaths(follow.keeps(repeat.length()), follow.hop().reversed(), run.meter());
    }

    @Override
    void begin(Batch batch) {
        Hop hop = follow.hop();
        if (search == null) {
            PathQuery query = new PathQuery(hop.edges(), repeat.min(), repeat.max(), follow.keeps(repeat.list()));
            if (!follow.endsOnly()) {
                search = new Walks(query, run);
            } else {
                search = follow.into() ? new ShortestBetween(query, run) : new ShortestToAll(query, run);
            }
        }
        search.start(
                batch,
                batch.vertices(hop.from().index()),
                follow.into() ? batch.vertices(hop.to().index()) : null);
    }

    @Override
    Batch produce() {
        PathSearch paths = Objects.requireNonNull(search);
        found.clear();
        for (int steps = 0; steps < STEPS_PER_BATCH && !found.enough(); steps++) {
            run.meter().work(4);
            if (!paths.step(found)) {
                finish();
                break;
            }
        }
        Batch output = output(found.rows(), found.size());
        output.put(follow.hop().to().index(), found.ends());
        output.put(repeat.length().index(), found.lengths());
        output.put(repeat.list().index(), found.edgeLists());
        return output;
    }
}
