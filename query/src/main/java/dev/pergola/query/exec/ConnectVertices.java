package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.path.Connections;
import dev.pergola.query.plan.Hop;
import dev.pergola.query.plan.Step;
import it.unimi.dsi.fastutil.longs.LongArrays;
import org.jspecify.annotations.Nullable;

/** Runs {@link Step.Follow} for one edge that nothing reads, between bound vertices: a row comes once for each. */
final class ConnectVertices extends Multiplying {
    private final Hop hop;
    private final Execution run;
    private @Nullable Connections connections;
    private long[] owed = LongArrays.EMPTY_ARRAY;
    private int row;

    ConnectVertices(Step.Follow follow, Operator input, Execution run) {
        super(input);
        this.hop = follow.hop();
        this.run = run;
    }

    @Override
    void begin(Batch batch) {
        if (connections == null) {
            connections = new Connections(hop.edges(), run);
        }
        owed = LongArrays.grow(owed, batch.size(), 0);
        connections.count(
                batch.vertices(hop.from().index()), batch.vertices(hop.to().index()), batch.size(), owed);
        row = 0;
    }

    @Override
    Batch produce() {
        while (row < rows().size() && room() > 0) {
            int count = (int) Math.min(room(), owed[row]);
            if (count > 0) {
                repeat(row, count);
                owed[row] -= count;
            }
            row += owed[row] == 0 ? 1 : 0;
        }
        if (row == rows().size()) {
            finish();
        }
        Batch output = output();
        run.meter().work(output.size());
        return output;
    }
}
