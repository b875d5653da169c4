package dev.pergola.query.path.shape;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.path.Corridor;
import dev.pergola.query.path.FoundPaths;
import dev.pergola.query.path.PathSearch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lists every path of a shape, depth first, and goes no further along one that breaks a mode. Memory follows the depth,
 * not the number of paths. It may keep to a {@link Corridor}.
 */
final class AllPaths implements PathSearch {
    private static final int MOVES_PER_STEP = 1024;
    private static final int MOVES_PER_FILL = 64;

    /** The moves out of one state of the path. The first frame has the first moves. */
    private static final class Frame {
        final Moves moves;
        final long[] vertex = new long[1];
        final @Nullable Object[] @Nullable [] carried = new Object[1][];
        int pattern;
        int gap;
        int next;

        Frame(Interpreter interpreter) {
            moves = new Moves(interpreter);
        }
    }

    private final Program program;
    private final Interpreter interpreter;
    private final Report report;
    private final Meter meter;
    private final PartialPath path;
    private final @Nullable Corridor corridor;
    private final List<Frame> frames = new ArrayList<>();

    private boolean measuring;
    private int depth;

    AllPaths(Shape shape, boolean reversed, Report report, @Nullable Corridor corridor, Execution run) {
        this.corridor = corridor;
        this.program = new Program(shape, reversed, false);
        this.interpreter = new Interpreter(program, run);
        this.report = report;
        this.meter = run.meter();
        this.path = new PartialPath(shape, reversed, meter);
    }

    @Override
    public void start(Batch row, long source, long target) {
        depth = 0;
        interpreter.serve(row, target);
        path.start(source);
        descend().moves.begin(source);
        if (corridor != null) {
            corridor.start(row, source, target, true);
            measuring = true;
        }
    }

    @Override
    public boolean step(FoundPaths found) {
        if (corridor != null && measuring) {
            measuring = corridor.step();
            return measuring || corridor.length() != Corridor.NO_WALK;
        }
        for (int i = 0; i < MOVES_PER_STEP && depth > 0 && !found.enough(); i++) {
            Frame frame = frames.get(depth - 1);
            if (frame.next < frame.moves.size()) {
                take(frame, frame.next++, found);
            } else if (!frame.moves.done()) {
                frame.moves.fill();
                frame.next = 0;
                i += MOVES_PER_FILL;
            } else if (--depth > 1) {
                path.pop();
            }
        }
        return depth > 0;
    }

    private void take(Frame frame, int move, FoundPaths found) {
        Moves moves = frame.moves;
        long vertex = moves.vertex(move);
        boolean byEdge = depth > 1;
        int length = depth - 1;
        if ((corridor != null && !corridor.admits(vertex, length))
                || (byEdge && !path.allows(frame.gap, frame.pattern, moves.edgeId(move), vertex))) {
            return;
        }
        meter.reachDepth(length);
        meter.visitVertices(1);
        boolean complete = moves.place(move) == program.end();
        if (complete) {
            found.add(vertex, length);
            if (!report.needsPath()) {
                return;
            }
        }
        if (byEdge) {
            path.push(frame.gap, frame.pattern, moves.edgeId(move), moves.signedLabel(move), vertex);
        }
        if (complete) {
            report.bind(path.toMatch(), found);
            if (byEdge) {
                path.pop();
            }
        } else {
            Frame next = descend();
            next.vertex[0] = vertex;
            next.gap = moves.gap(move);
            next.carried[0] = moves.carried(move);
            next.pattern = program.cross(moves.place(move)).pattern();
            next.moves.start(moves.place(move), moves.count(move), next.vertex, next.carried, 1, false);
            next.moves.wantOnly(corridor == null ? null : corridor.admitted(length + 1L));
        }
    }

    private Frame descend() {
        if (depth == frames.size()) {
            frames.add(new Frame(interpreter));
        }
        Frame frame = frames.get(depth++);
        frame.next = 0;
        meter.holdFrontier(depth);
        return frame;
    }
}
