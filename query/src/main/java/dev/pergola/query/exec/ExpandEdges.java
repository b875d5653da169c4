package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.path.Expansion;
import dev.pergola.query.plan.Hop;
import dev.pergola.query.plan.Step;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs {@link Step.Follow} for one edge. */
final class ExpandEdges extends Multiplying {
    private final Hop hop;
    private final boolean into;
    private final boolean listsEnds;
    private final Execution run;
    private @Nullable Expansion expansion;

    ExpandEdges(Step.Follow follow, Operator input, Execution run) {
        super(input);
        this.hop = follow.hop();
        this.into = follow.into();
        this.listsEnds = follow.keeps(hop.to());
        this.run = run;
    }

    @Override
    void begin(Batch batch) {
        if (expansion == null) {
            expansion = new Expansion(hop.edges(), listsEnds ? Expansion.Detail.NEIGHBOUR : Expansion.Detail.NONE, run);
        }
        expansion.start(
                batch.vertices(hop.from().index()),
                into ? batch.vertices(hop.to().index()) : null,
                batch.size());
    }

    @Override
    Batch produce() {
        Expansion edges = Objects.requireNonNull(expansion);
        int count = edges.fill();
        if (edges.done()) {
            finish();
        }
        Batch output = output(edges.origins(), count);
        if (listsEnds) {
            output.put(hop.to().index(), edges.neighbours());
        }
        edges.addColumnsTo(output);
        return output;
    }
}
