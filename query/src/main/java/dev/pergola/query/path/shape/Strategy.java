package dev.pergola.query.path.shape;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.Corridor;
import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.path.FoundPaths;
import dev.pergola.query.path.Heading;
import dev.pergola.query.path.PathQuery;
import dev.pergola.query.path.PathSearch;
import dev.pergola.query.path.ShortestBetween;
import dev.pergola.query.path.ShortestToAll;
import dev.pergola.query.path.Walks;
import dev.pergola.query.path.shape.Shape.Leg;
import dev.pergola.query.path.shape.Shape.Term;
import dev.pergola.query.path.weighted.Weight;
import dev.pergola.query.path.weighted.WeightedQuery;
import dev.pergola.query.path.weighted.WeightedSearch;
import dev.pergola.query.syntax.PathPattern.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Picks the search for a shape. One repeated edge needs no program if all of its walks are wanted, or one best path to
 * each end: a best walk between two vertices repeats nothing, so it suits every mode.
 */
public final class Strategy {
    private final Shape shape;
    private final boolean reversed;
    private final boolean into;
    private final @Nullable Selection selection;
    private final Report report;
    private final Leg leg;

    /**
     * Looks at a shape and at how a plan uses it.
     *
     * @param reversed whether the rows hold its right end
     * @param into whether they hold both ends
     * @param onePath whether one path for each pair of ends will do
     * @param kept the slots that later steps read
     */
    public Strategy(Shape shape, boolean reversed, boolean into, boolean onePath, List<Slot> kept) {
        Selection written = shape.selection();
        this.shape = shape;
        this.reversed = reversed;
        this.into = into;
        this.selection = onePath ? new Selection(1, false, written != null && written.weighted()) : written;
        this.report = new Report(shape, kept);
        this.leg = shape.legs().get(0);
    }

    /** The name of the search, for {@code EXPLAIN}. */
    public String name() {
        if (selection == null) {
            return listsWalks() ? "Walk" : "DepthFirstSearch";
        } else if (!takesBestWalk()) {
            return hasCorridor() ? "BidirectionalSelectPaths" : "SelectPaths";
        } else if (shape.estimate() != null) {
            return "AStar";
        } else if (selection.weighted()) {
            return into ? "BidirectionalDijkstra" : "Dijkstra";
        }
        return into ? "BidirectionalSearch" : "BreadthFirstSearch";
    }

    public PathSearch open(Execution run) {
        if (selection == null) {
            if (listsWalks()) {
                return new Walks(edgeQuery(false), into, run);
            }
            boolean narrowed = into && shape.repeatsOneEdge() && Corridor.shortensListing(leg.max());
            return new AllPaths(shape, reversed, report, narrowed ? corridor(run) : null, run);
        } else if (!takesBestWalk()) {
            return new SelectedPaths(shape, reversed, selection, report, hasCorridor() ? corridor(run) : null, run);
        }
        // The best walk back to the source is not acyclic; and if it may turn round, perhaps not a trail.
        boolean acyclic = leg.min() == 1 && has(Mode.ACYCLIC);
        boolean turns = leg.min() == 1 && has(Mode.TRAIL) && leg.edges().get(0).heading() == Heading.EITHER;
        PathQuery query = edgeQuery(acyclic || turns);
        PathSearch search;
        Shape.Estimate estimate = shape.estimate();
        if (estimate != null) {
            search = new EstimatedSearch(
                    query, weights().get(0), estimate, shape.totals().cost(), run);
        } else if (selection.weighted()) {
            search = new WeightedSearch(
                    new WeightedQuery(query, weights().get(0), into, null, null),
                    shape.totals().cost(),
                    run);
        } else {
            search = into ? new ShortestBetween(query, run) : new ShortestToAll(query, run);
        }
        return turns && !acyclic
                ? new WithCycles(search, new SelectedPaths(shape, reversed, selection, report, null, run))
                : search;
    }

    private boolean listsWalks() {
        return isOneEdge() && shape.restrictions().isEmpty();
    }

    private boolean takesBestWalk() {
        Selection best = Objects.requireNonNull(selection);
        return isOneEdge()
                && best.onePath()
                && weights().size() == (best.weighted() ? 1 : 0)
                && shape.restrictions().stream().allMatch(rule -> rule.depth() == 0)
                && (leg.min() <= 1 || (shape.restrictions().isEmpty() && !best.weighted()));
    }

    private boolean hasCorridor() {
        return into && !Objects.requireNonNull(selection).weighted();
    }

    /** Null if following the edges backwards would take a scan. */
    private @Nullable Corridor corridor(Execution run) {
        List<EdgeChoice> edges = shape.legs().stream()
                .flatMap(each -> each.edges().stream())
                .map(each -> reversed ? each.reversed() : each)
                .toList();
        if (!edges.stream().allMatch(each -> each.isReversible(run.graph().paths()))) {
            return null;
        } else if (shape.repeatsOneEdge()) {
            return Corridor.of(edgeQuery(false).edges(), leg.min(), leg.max(), run);
        }

        return Corridor.of(EdgeChoice.covering(edges), shape.minLength(), shape.maxLength(), run);
    }

    private boolean isOneEdge() {
        return shape.repeatsOneEdge()
                && shape.terms().isEmpty()
                && shape.lateTests().isEmpty()
                && report.outputs().isEmpty();
    }

    private boolean has(Mode mode) {
        return shape.restrictions().stream().anyMatch(rule -> rule.mode() == mode);
    }

    private List<Weight> weights() {
        List<Weight> weights = new ArrayList<>();
        for (Term term : leg.terms()) {
            if (term.weight() != null) {
                weights.add(term.weight());
            }
        }
        return weights;
    }

    private PathQuery edgeQuery(boolean open) {
        EdgeChoice edge = leg.edges().get(0);
        List<Expr> conditions = leg.terms().stream()
                .filter(term -> term.weight() == null)
                .map(Term::value)
                .toList();
        Set<Slot> columns = shape.readByRepetitions();
        EdgeChoice.Ends ends = leg.vertices().stream().anyMatch(columns::contains)
                ? new EdgeChoice.Ends(leg.vertices().get(0), leg.vertices().get(1))
                : null;
        columns.removeIf(slot -> slot.source() != edge.edge().index());
        EdgeChoice choice =
                new EdgeChoice(edge.heading(), edge.labels(), edge.edge(), conditions, List.copyOf(columns), ends);
        return new PathQuery(reversed ? choice.reversed() : choice, leg.min(), leg.max(), report.traced(), open);
    }

    /** One search for the paths that end elsewhere, and then another for those that end at their source. */
    private static final class WithCycles implements PathSearch {
        private final PathSearch open;
        private final SelectedPaths cycles;
        private boolean openDone;
        private boolean cyclesDone;

        WithCycles(PathSearch open, SelectedPaths cycles) {
            this.open = open;
            this.cycles = cycles;
        }

        @Override
        public void start(Batch row, long source, long target) {
            open.start(row, source, target);
            openDone = false;
            cyclesDone = target != NO_TARGET && target != source;
            if (!cyclesDone) {
                cycles.start(row, source, source);
            }
        }

        @Override
        public boolean step(FoundPaths found) {
            if (!openDone) {
                openDone = !open.step(found);
            } else if (!cyclesDone) {
                cyclesDone = !cycles.step(found);
            }
            return !openDone || !cyclesDone;
        }
    }
}
