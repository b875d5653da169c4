package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.path.Neighbours;
import dev.pergola.query.plan.Step;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs {@link Step.Intersect}: for each row it goes through one list of neighbours, and searches the other, sorted one. */
final class IntersectEdges extends Multiplying {
    private static final int WORK_PER_CALL = 16_384;

    /** The second list is the one to search, since its vertex changes less often, unless it is this much shorter. */
    private static final int IMBALANCE = 8;

    private record Sides(Neighbours first, Neighbours second) {}

    private final Step.Intersect step;
    private final Execution run;
    private final ValueVector shared = new ValueVector();
    private @Nullable Sides sides;
    private int row;

    private @Nullable Neighbours searched;
    private long[] list = {};
    private int length;
    private int position;

    /** How many more rows the neighbour before the position gives. */
    private long owed;

    IntersectEdges(Step.Intersect step, Operator input, Execution run) {
        super(input);
        this.step = step;
        this.run = run;
    }

    @Override
    void begin(Batch batch) {
        if (sides == null) {
            sides = new Sides(
                    new Neighbours(step.first().edges(), run),
                    new Neighbours(step.second().edges(), run));
        }
        row = -1;
    }

    @Override
    Batch produce() {
        long[] firsts = rows().vertices(step.first().from().index());
        long[] seconds = rows().vertices(step.second().from().index());
        shared.clear();
        int work = 0;
        while (room() > 0 && work < WORK_PER_CALL) {
            if (owed > 0) {
                owed--;
                repeat(row, 1);
                shared.appendBits(Layout.VERTICES, list[position - 1]);
            } else if (position < length) {
                work += advance(Objects.requireNonNull(searched));
            } else if (++row < rows().size()) {
                work += IMBALANCE;
                open(Objects.requireNonNull(sides), firsts[row], seconds[row]);
            } else {
                finish();
                break;
            }
        }
        run.meter().work(work);
        Batch output = output();
        output.put(step.first().to().index(), shared);
        return output;
    }

    private void open(Sides both, long first, long second) {
        both.first().moveTo(first);
        both.second().moveTo(second);
        boolean swap = both.first().degree() > IMBALANCE * both.second().degree();
        Neighbours listed = swap ? both.second() : both.first();
        searched = swap ? both.first() : both.second();
        list = listed.list();
        length = (int) listed.degree();
        position = 0;
    }

    /** Goes on to the next shared neighbour, and returns how many it passed. */
    private int advance(Neighbours other) {
        int from = position;
        int until = Math.min(length, from + WORK_PER_CALL);
        int at = from;
        long edges = 0;
        while (edges == 0 && at < until) {
            edges = other.edgesTo(list[at++]);
        }
        position = at;
        owed = edges;
        return at - from;
    }
}
