package dev.pergola.query.path.shape;

import static dev.pergola.query.path.shape.StateGraph.NONE;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.RowFilter;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.FoundPaths;
import dev.pergola.query.path.weighted.Costs;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.VertexRef;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lists the paths to one end by going back along noted moves, depth first, in rounds of a growing detour (IDA*, Korf
 * 1985). A move's detour is what it costs above the cheapest way to its state, so a round never enters a state from
 * which the source is too far. Only a mode can lead it into a dead end.
 */
final class Retracing {
    private static final int MOVES_PER_STEP = 256;
    private static final int BYTES_PER_FRAME = 32;

    /** How far the selection for one end has come. */
    static final class End {
        final int state;

        /** The detour of the paths that the next round lists. */
        long detour;

        /** Paths so far or, with ties, rounds that had any. */
        int selected;

        long work;

        End(int state) {
            this.state = state;
        }
    }

    private final Interpreter interpreter;
    private final Program program;
    private final Shape shape;
    private final StateGraph graph;
    private final Costs costs;
    private final Selection selection;
    private final Report report;
    private final Meter meter;
    private final PartialPath path;
    private final WayBack wayBack;
    private final RowFilter lateTests;

    /** The best paths begin no more free repetitions in one state: cutting cycles out would give better ones. */
    private final int mostVisits;

    private int[] states = {};
    private int[] nextMoves = {};
    private long[] detours = {};
    /** For each state on the path, whether a free repetition begins in the state that it leads to. */
    private boolean[] leadsToFree = {};

    private int depth;
    private int[] visits = {};
    private int revisits;

    private @Nullable End end;
    private int maxLength;
    private boolean allKnown;
    private boolean anyFound;
    private long nextDetour;

    Retracing(Interpreter interpreter, StateGraph graph, Costs costs, Selection selection, Report report) {
        this.interpreter = interpreter;
        this.program = interpreter.program;
        this.shape = program.shape;
        this.graph = graph;
        this.costs = costs;
        this.selection = selection;
        this.report = report;
        this.meter = interpreter.run.meter();
        this.path = new PartialPath(shape, !program.reversed, meter);
        this.wayBack = new WayBack(graph, path, meter);
        this.lateTests = new RowFilter(interpreter.run, false);
        this.mostVisits = selection.weighted() && selection.ties() ? 2 : selection.count();
    }

    /** If all states are known, the round avoids states that the path has cut off from the source. */
    void beginRound(End newEnd, boolean complete, int mostEdges) {
        maxLength = mostEdges;
        end = newEnd;
        allKnown = complete;
        anyFound = false;
        nextDetour = Costs.OVERFLOW;
        visits = IntArrays.grow(visits, graph.stateCount());
        path.start(graph.vertex(newEnd.state));
        enter(newEnd.state, 0, false);
    }

    boolean allKnown() {
        return allKnown;
    }

    /** The least detour that the round passed over, or {@link Costs#OVERFLOW} if there was none. */
    long nextDetour() {
        return nextDetour;
    }

    /** Returns false once the round is over. */
    boolean step(FoundPaths found) {
        End goal = Objects.requireNonNull(end);
        if (selection.onePath() && !shape.restricted() && !report.needsPath()) {
            add(goal, graph.depth(goal.state), found);
        }
        int taken = 0;
        for (; taken < MOVES_PER_STEP && depth > 0 && !found.enough(); taken++) {
            int move = nextMoves[depth - 1];
            if (goal.selected == selection.count()) {
                leave();
            } else if (wayBack.searching()) {
                if (wayBack.step() == WayBack.Answer.NONE) {
                    leave();
                }
            } else if (move == NONE) {
                leave();
            } else {
                nextMoves[depth - 1] = graph.nextMove(move);
                take(move, goal, found);
            }
        }
        meter.work(taken);
        goal.work += taken;
        if (depth == 0 && anyFound && selection.ties()) {
            goal.selected++;
        }
        return depth > 0;
    }

    private void take(int move, End goal, FoundPaths found) {
        int origin = graph.origin(move);
        long excess = costs.excess(costs.add(graph.cost(origin), graph.weight(move)), graph.cost(states[depth - 1]));
        long detour = costs.add(detours[depth - 1], excess);
        Instruction.Cross cross = origin == NONE ? null : program.cross(graph.place(origin));
        int gap = graph.gap(move);
        int earlierVisits = Gap.isFree(gap) ? visits[states[depth - 1]] : 0;
        if (earlierVisits == mostVisits
                || (cross != null && !path.allows(gap, cross.pattern(), graph.edgeId(move), graph.vertex(origin)))) {
            return;
        }
        if (detour > goal.detour) {
            if (selection.weighted() || graph.cost(goal.state) + detour <= maxLength) {
                nextDetour = Math.min(nextDetour, detour);
            }
        } else if (cross != null) {
            path.push(gap, cross.pattern(), graph.edgeId(move), ~graph.signedLabel(move), graph.vertex(origin));
            meter.reachDepth(path.length());
            enter(origin, detour, Gap.isFree(gap));
            // A run of first moves is short and does not branch, so only the other moves are worth a check.
            if (allKnown && !shape.restrictions().isEmpty() && move != graph.firstMove(states[depth - 2])) {
                wayBack.start(origin);
            }
        } else if (detour == goal.detour) {
            complete(goal, revisits + earlierVisits > 0, found);
        }
    }

    private void complete(End goal, boolean hasFreeCycle, FoundPaths found) {
        if (hasFreeCycle && selection.weighted()) {
            throw new CodedException(
                    ErrorCode.ENDLESS_PATHS,
                    "A cycle that costs nothing lies on a cheapest path, so ALL CHEAPEST has no end. Add TRAIL or"
                            + " ACYCLIC, give the quantifier an upper bound, or ask for ANY CHEAPEST.");
        }
        Output.Match match = report.needsPath() || !shape.lateTests().isEmpty() ? path.toMatch() : null;
        if (match == null || passesLateTests(match, goal)) {
            add(goal, path.length(), found);
            if (match != null) {
                report.bind(match, found);
            }
        }
    }

    private void add(End goal, int length, FoundPaths found) {
        if (goal.selected < selection.count()) {
            found.add(graph.vertex(goal.state), length);
            if (selection.weighted()) {
                found.bind(shape.totals().cost(), costOf(goal), 0);
            }
            anyFound = true;
            goal.selected += selection.ties() ? 0 : 1;
        }
    }

    private Number costOf(End goal) {
        long cost = costs.add(graph.cost(goal.state), goal.detour);
        if (cost == Costs.OVERFLOW) {
            throw Costs.overflow();
        }
        return costs.decode(cost);
    }

    private boolean passesLateTests(Output.Match match, End goal) {
        if (shape.lateTests().isEmpty()) {
            return true;
        }
        Batch row = interpreter.inputRow(1);
        put(shape.end(!program.reversed), new VertexRef(graph.vertex(goal.state)), row);
        put(shape.totals().edges(), match.edges(), row);
        put(shape.totals().length(), (long) path.length(), row);
        put(shape.totals().cost(), costOf(goal), row);
        shape.outputs().forEach(output -> put(output.slot(), output.valueIn(match), row));
        return lateTests.apply(shape.lateTests(), row).size() > 0;
    }

    private static void put(Slot slot, Object value, Batch row) {
        ValueVector column = new ValueVector();
        column.append(value);
        row.put(slot.index(), column);
    }

    private void enter(int state, long detour, boolean free) {
        if (depth == states.length) {
            int capacity = Math.max(16, 2 * depth);
            meter.reserve((long) BYTES_PER_FRAME * (capacity - depth));
            states = Arrays.copyOf(states, capacity);
            nextMoves = Arrays.copyOf(nextMoves, capacity);
            detours = Arrays.copyOf(detours, capacity);
            leadsToFree = Arrays.copyOf(leadsToFree, capacity);
        }
        if (free && visits[states[depth - 1]]++ > 0) {
            revisits++;
        }
        leadsToFree[depth] = free;
        states[depth] = state;
        nextMoves[depth] = graph.firstMove(state);
        detours[depth++] = detour;
    }

    private void leave() {
        if (leadsToFree[--depth] && --visits[states[depth - 1]] > 0) {
            revisits--;
        }
        if (depth > 0) {
            path.pop();
        }
    }
}
