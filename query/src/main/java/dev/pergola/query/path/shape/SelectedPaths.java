package dev.pergola.query.path.shape;

import static dev.pergola.query.path.shape.StateGraph.NONE;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.path.Corridor;
import dev.pergola.query.path.FoundPaths;
import dev.pergola.query.path.PathSearch;
import dev.pergola.query.path.weighted.CostQueue;
import dev.pergola.query.path.weighted.Costs;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Finds the selected paths of a shape for each pair of ends. It settles states in the order of their cost, without
 * regard to modes, and notes the moves between them. As soon as all moves that a path of some cost can use are known,
 * {@link Retracing} lists the paths of that cost to an end. An end that wants more comes up again at the next length.
 *
 * <p>With a {@link Corridor} it keeps to that, and starts over in a wider one if it wants more paths. The corridor of
 * a shape with several edges takes in walks that do not fit it, and may grow large where the shape reaches little. So
 * such a search first tries a short way without.
 */
final class SelectedPaths implements PathSearch {
    private static final int TURNS_PER_STEP = 16;
    private static final int MOVES_PER_TURN = 64;
    private static final int EDGES_BEFORE_CORRIDOR = 1024;

    private final Program program;
    private final Selection selection;
    private final Interpreter interpreter;
    private final Moves moves;
    private final Meter meter;
    private final Costs costs = new Costs();
    private final StateGraph graph;
    private final Retracing retracing;
    private final @Nullable Corridor offered;

    /** Whether a path that is not a cheapest one to each of its states can be selected. */
    private final boolean detours;

    private final CostQueue frontier = new CostQueue(costs);
    private final CostQueue ends = new CostQueue(costs);
    private final Int2ObjectMap<Retracing.End> unfinished = new Int2ObjectOpenHashMap<>();

    /** Ends that wait until all states are known. */
    private final Deque<Retracing.End> postponed = new ArrayDeque<>();

    private final int[] expanding = new int[Batch.FIRST_SIZE];
    private final long[] vertices = new long[expanding.length];
    private final @Nullable Object[] @Nullable [] carried = new Object[expanding.length][];

    private @Nullable Corridor corridor;

    /** The meter's count of edges at which the search starts over in the corridor, unless it has reached the target. */
    private long patience;

    private Batch input = Batch.EMPTY;
    private long source;
    private int maxLength;

    /** Narrower corridors have given the paths below this length, and so many of them were selected. */
    private int minLength;

    private int selected;
    private boolean measuring;
    private boolean searching;
    private Retracing.@Nullable End current;

    SelectedPaths(
            Shape shape,
            boolean reversed,
            Selection selection,
            Report report,
            @Nullable Corridor corridor,
            Execution run) {
        this.program = new Program(shape, reversed, !selection.weighted());
        this.selection = selection;
        this.interpreter = new Interpreter(program, run);
        this.moves = new Moves(interpreter);
        this.meter = run.meter();
        this.graph = new StateGraph(program, costs, meter);
        this.retracing = new Retracing(interpreter, graph, costs, selection, report);
        this.offered = corridor;
        this.detours = shape.restricted() || selection.count() > 1;
    }

    @Override
    public void start(Batch row, long from, long target) {
        source = from;
        searching = true;
        minLength = 0;
        selected = 0;
        interpreter.serve(row, target);
        input = row;
        corridor = null;
        if (offered != null && program.shape.repeatsOneEdge()) {
            enter(offered);
        } else {
            patience = meter.expandedEdges() + EDGES_BEFORE_CORRIDOR;
            maxLength = program.shape.maxLength();
            leaveSource();
        }
    }

    @Override
    public boolean step(FoundPaths found) {
        for (int i = 0; i < TURNS_PER_STEP && searching && !found.enough(); i++) {
            meter.work(4);
            if (corridor != null && measuring) {
                measure(corridor);
            } else if (offered != null && meter.expandedEdges() >= patience) {
                enter(offered);
            } else if (current != null) {
                retrace(current, found);
            } else if (!moves.done()) {
                moves.fill();
                note(false);
                i += moves.size() / MOVES_PER_TURN;
            } else if (endIsDue()) {
                takeEnd();
            } else if (!frontier.isEmpty()) {
                takeStates();
            } else if (!postponed.isEmpty()) {
                beginRound(postponed.remove(), true);
            } else if (corridor != null && corridor.widen()) {
                minLength = maxLength + 1;
                measuring = true;
            } else {
                searching = false;
            }
        }
        return searching;
    }

    private void enter(Corridor between) {
        corridor = between;
        patience = Long.MAX_VALUE;
        measuring = true;
        between.start(input, source, interpreter.target(), false);
    }

    private void measure(Corridor between) {
        measuring = between.step();
        if (!measuring) {
            maxLength = between.length();
            searching = maxLength != Corridor.NO_WALK;
            if (searching) {
                leaveSource();
            }
        }
    }

    private void leaveSource() {
        costs.reset();
        graph.start();
        moves.begin(source);
        note(true);
    }

    private boolean mayGoOn(long vertex, long length) {
        return length < maxLength && (corridor == null || corridor.admits(vertex, length));
    }

    /** An edge adds to a length, but may add nothing to a cost. */
    private boolean endIsDue() {
        if (ends.isEmpty() || frontier.isEmpty()) {
            return !ends.isEmpty();
        }
        boolean needsEveryTie = selection.weighted() && (detours || selection.ties());
        return needsEveryTie ? ends.firstCost() < frontier.firstCost() : ends.firstCost() <= frontier.firstCost();
    }

    /** Starts on the next states, as many as have their cost, place and count in common. */
    private void takeStates() {
        long cost = frontier.firstCost();
        int place = graph.place(frontier.first());
        int count = graph.count(frontier.first());
        int size = 0;
        while (size < expanding.length
                && !frontier.isEmpty()
                && frontier.firstCost() == cost
                && graph.place(frontier.first()) == place
                && graph.count(frontier.first()) == count) {
            int state = frontier.removeFirst();
            if (graph.settle(state) && (detours || !graph.isOutdone(state, selection.ties()))) {
                expanding[size] = state;
                vertices[size] = graph.vertex(state);
                carried[size++] = graph.carried(state);
            }
        }
        if (size > 0) {
            moves.start(place, count, vertices, carried, size, !selection.weighted() && cost == maxLength - 1);
            moves.wantOnly(corridor == null ? null : corridor.admitted(cost + 1));
        }
    }

    private void note(boolean first) {
        long uncharged = (first || selection.weighted()) ? 0 : 1;
        for (int move = 0; move < moves.size(); move++) {
            Number charged = moves.weight(move);
            long weight = charged != null ? costs.encode(charged) : uncharged;
            int origin = first ? NONE : expanding[moves.origin(move)];
            long cost = costs.add(graph.cost(origin), weight);
            boolean complete = moves.place(move) == program.end();
            if (!complete && !selection.weighted() && !mayGoOn(moves.vertex(move), cost)) {
                continue;
            }
            int state = graph.stateAfter(moves, move);
            boolean better = graph.firstMove(state) == NONE || cost < graph.cost(state);
            if (better || detours || (selection.ties() && cost == graph.cost(state))) {
                int noted = first
                        ? graph.newMove(NONE, 0, 0, moves.gap(move), weight)
                        : graph.newMove(origin, moves.edgeId(move), moves.signedLabel(move), moves.gap(move), weight);
                if (better) {
                    graph.improve(state, cost, noted, detours);
                    (complete ? ends : frontier).add(cost, state);
                } else {
                    graph.addAlternative(state, noted);
                }
            }
        }
        meter.holdFrontier((long) frontier.size() + ends.size());
    }

    private void takeEnd() {
        int state = ends.removeFirst();
        patience = Long.MAX_VALUE;
        Retracing.End end = graph.settle(state) ? firstRoundOf(state) : unfinished.remove(state);
        if (end != null) {
            beginRound(end, false);
        }
    }

    /** Null if a narrower corridor has given the end's shortest paths: then it comes up again at the next length. */
    private Retracing.@Nullable End firstRoundOf(int state) {
        Retracing.End end = new Retracing.End(state);
        end.selected = selected;
        if (graph.cost(state) >= minLength) {
            return end;
        }
        end.detour = minLength - graph.cost(state);
        await(end);
        return null;
    }

    private void await(Retracing.End end) {
        unfinished.put(end.state, end);
        ends.add(graph.cost(end.state) + end.detour, end.state);
    }

    private void beginRound(Retracing.End end, boolean allKnown) {
        current = end;
        retracing.beginRound(end, allKnown, maxLength);
    }

    private void retrace(Retracing.End end, FoundPaths found) {
        if (retracing.step(found)) {
            return;
        }
        current = null;
        selected = corridor == null ? 0 : end.selected;
        if (end.selected == selection.count()) {
            searching = interpreter.target() == NO_TARGET;
        } else if (retracing.allKnown()) {
            if (retracing.nextDetour() != Costs.OVERFLOW) {
                end.detour = retracing.nextDetour();
                beginRound(end, true);
            }
        } else if (selection.weighted()) {
            postponed.add(end);
        } else if (graph.cost(end.state) + ++end.detour <= maxLength) {
            // Going on costs little while it is less than the search so far. Beyond that, the end may be hopeless.
            if (frontier.isEmpty() || end.work > graph.moveCount()) {
                postponed.add(end);
            } else {
                await(end);
            }
        }
    }
}
