package dev.pergola.query.plan;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.HasLabel;
import dev.pergola.query.expr.Slot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Turns the cheapest order of a pattern into steps. Each condition runs as soon as it can. */
final class PatternPlanner {
    /**
     * @param weights slots whose product is the number of matches that a row stands for
     * @param order holds the estimates
     */
    record Planned(List<Step> steps, List<Slot> weights, Partial order) {}

    private final PatternGraph pattern;
    private final Statistics statistics;
    private final List<Step> steps = new ArrayList<>();
    private final List<Slot> weights = new ArrayList<>();

    private PatternPlanner(PatternGraph pattern) {
        this.pattern = pattern;
        this.statistics = pattern.statistics;
    }

    /** The unread slots are those of the pattern that may be counted instead of bound. */
    static Planned plan(Step.Match match, BitSet unread, Flow given, Statistics statistics) {
        List<Conjunct> conjuncts = match.conditions().stream()
                .distinct()
                .map(condition -> new Conjunct(condition, match, statistics))
                .toList();
        PatternGraph pattern = new PatternGraph(match, conjuncts, statistics);
        Partial order = JoinOrder.cheapest(pattern, unread, given);
        PatternPlanner planner = new PatternPlanner(pattern);
        planner.addMoves(order);
        planner.addLastFilter(order);
        return new Planned(planner.steps, planner.weights, order);
    }

    private void addMoves(Partial order) {
        for (Partial partial : order.history()) {
            Partial before = Objects.requireNonNull(partial.before());
            if (!(partial.move() instanceof Move.Follow follow && follow.intersects())) {
                addEarlyFilter(before);
            }
            Step step = stepFor(Objects.requireNonNull(partial.move()), partial);
            add(step, partial.listed(), steps);
        }
    }

    private Step stepFor(Move move, Partial partial) {
        if (move instanceof Move.Start start) {
            Anchor anchor = start.anchor();
            return anchor == null ? scan(start.vertex()) : seek(start.vertex(), anchor);
        } else if (move instanceof Move.Follow follow) {
            Hop.Repeat repeat = follow.leg().hop.repeat();
            return new Step.Follow(follow.leg().hop, follow.into(), repeat != null && repeat.shortest(), List.of());
        } else if (move instanceof Move.StartAtEdge start) {
            int label = statistics.labelOf(start.leg().from);
            return new Step.SeekEdges(start.leg().hop, start.anchor().lookup(), label, statistics.newSlot("row"));
        } else if (move instanceof Move.Join join) {
            return join(join);
        } else if (move instanceof Move.Stored stored) {
            stored.given().forEach(conjunct -> conjunct.state = Conjunct.State.GIVEN);
            weights.add(statistics.newSlot("matches"));
            return new Step.CountElements(stored.kind(), stored.labels(), weights.get(weights.size() - 1));
        }
        return count(
                ((Move.Count) move).twig(),
                Objects.requireNonNull(partial.before()).flow());
    }

    private Step scan(Slot vertex) {
        int label = statistics.labelOf(vertex.index());
        for (Conjunct conjunct : pattern.about(vertex.index())) {
            HasLabel test = conjunct.label();
            if (test != null && test.label() == label) {
                conjunct.state = Conjunct.State.GIVEN;
            }
        }
        return new Step.Scan(vertex, label);
    }

    /** A seek is exact about its label and its equalities. Its other keys only narrow what the filter gets. */
    private static Step seek(Slot vertex, Anchor anchor) {
        Conjunct label = anchor.label();
        if (label != null) {
            label.state = Conjunct.State.GIVEN;
        }
        for (Restriction used : anchor.used()) {
            if (used.test() == Lookup.Test.EQUAL) {
                boolean sure =
                        anchor.used().stream().allMatch(each -> each.key().neverFails());
                used.conjunct().state = sure ? Conjunct.State.GIVEN : Conjunct.State.SOUGHT;
            }
        }
        return new Step.Seek(vertex, anchor.lookup());
    }

    private static Step join(Move.Join join) {
        PatternPlanner build = new PatternPlanner(join.part());
        build.addMoves(join.order());
        build.addEarlyFilter(join.order());
        return new Step.Join(
                build.steps,
                join.keys().stream().map(Conjunct.Equality::side).toList(),
                join.keys().stream().map(Conjunct.Equality::other).toList(),
                List.of());
    }

    /** Returns the last step for the twig. If it excepts a vertex, the one for all its matches is added first. */
    private Step count(Twig twig, Flow flow) {
        double rows = flow.rows();
        Slot weight = statistics.newSlot("matches");
        weights.add(weight);
        Conjunct exception = twig.exception();
        boolean repeats = twig.repeatsIn(flow);
        if (exception == null) {
            return countAll(twig, rows, repeats, weight);
        }
        exception.state = Conjunct.State.GIVEN;
        Slot total = statistics.newSlot("all_matches");
        add(countAll(twig, rows, repeats, total), rows, steps);
        Hop hop = twig.leg().hop;
        List<Step> body = new ArrayList<>();
        body.add(new Step.Project(List.of(hop.to()), List.of(Objects.requireNonNull(twig.excepted()))));
        add(new Step.Follow(hop, true, false, List.of()), rows * Math.min(1, twig.leg().listed), body);
        List<Slot> outer = List.of(hop.from(), Objects.requireNonNull(twig.excepted()));
        Branch matches = new Branch(body, outer, addBeyond(twig, rows, body));
        return new CountMatches(List.of(matches), statistics.newSlot("row"), CountMatches.Form.PLAIN, total, 0, weight);
    }

    private Step countAll(Twig twig, double rows, boolean repeats, Slot weight) {
        Leg leg = twig.leg();
        if (twig.isBare()) {
            return new Step.CountEdges(leg.hop, weight);
        }
        double roots = Math.min(rows, pattern.size(leg.from));
        if (!leg.isSingleEdge()) {
            return countWalks(twig, leg.hop.from(), 0, roots, repeats, weight);
        }
        List<Step> body = new ArrayList<>();
        add(new Step.Follow(leg.hop, false, false, List.of()), roots * leg.listed, body);
        List<Slot> factors = addBeyond(twig, roots * twig.farVertices(pattern), body);
        return total(List.of(new Branch(body, List.of(leg.hop.from()), factors)), repeats, 0, weight);
    }

    /** Counts the walks that have come to a vertex by so many edges: those that end there, and those that go on. */
    private Step countWalks(Twig twig, Slot from, int depth, double rows, boolean repeats, Slot weight) {
        Hop hop = twig.leg().hop;
        Hop.Repeat repeat = Objects.requireNonNull(hop.repeat());
        List<Branch> ways = new ArrayList<>();
        if (depth >= repeat.min()) {
            List<Step> ending = new ArrayList<>(List.of(new Step.Project(List.of(hop.to()), List.of(from))));
            ways.add(new Branch(ending, List.of(from), addBeyond(twig, rows, ending)));
        }
        boolean last = depth + 1 == repeat.max();
        Hop edge = hop.once(from, last ? hop.to() : statistics.newSlot("_step" + (depth + 1)));
        List<Expr> conditions = hop.edges().conditions();
        double reached = rows * twig.leg().degree;
        List<Step> onward = new ArrayList<>();
        List<Slot> factors = List.of(statistics.newSlot("matches"));
        boolean byDegree = last && conditions.isEmpty() && twig.endsAnywhere();
        if (byDegree) {
            add(new Step.CountEdges(edge, factors.get(0)), rows, onward);
        } else {
            add(new Step.Follow(edge, false, false, List.of()), reached, onward);
            if (!conditions.isEmpty()) {
                add(Step.Filter.of(conditions), reached, onward);
            }
            if (last) {
                factors = addBeyond(twig, reached, onward);
            } else {
                double distinct = Math.min(reached, pattern.size(edge.to().index()));
                add(countWalks(twig, edge.to(), depth + 1, distinct, true, factors.get(0)), reached, onward);
            }
        }
        ways.add(new Branch(onward, List.of(from), factors));
        return total(ways, repeats && !byDegree, depth + 1, weight);
    }

    private Step total(List<Branch> ways, boolean remembered, int depth, Slot weight) {
        CountMatches.Form form = remembered ? CountMatches.Form.REMEMBERED : CountMatches.Form.PLAIN;
        return new CountMatches(ways, statistics.newSlot("row"), form, null, depth, weight);
    }

    /** Adds a twig's conditions and the counts of its children, and returns the slots of those counts. */
    private List<Slot> addBeyond(Twig twig, double rows, List<Step> body) {
        twig.conjuncts().forEach(conjunct -> conjunct.state = Conjunct.State.GIVEN);
        if (!twig.conjuncts().isEmpty()) {
            add(new Step.Filter(expressions(twig.conjuncts().stream()), true, List.of()), rows, body);
        }
        List<Slot> factors = new ArrayList<>();
        for (Twig child : twig.children()) {
            Slot factor = statistics.newSlot("matches");
            add(countAll(child, rows, true, factor), rows * Math.min(1, child.matches(pattern)), body);
            factors.add(factor);
        }
        return factors;
    }

    private void addEarlyFilter(Partial partial) {
        List<Conjunct> ready = takeReady(partial.unbound());
        if (!ready.isEmpty()) {
            add(new Step.Filter(expressions(ready.stream()), true, List.of()), partial.rows(), steps);
        }
    }

    /** If a condition was put off, all that can fail are tried again here. */
    private void addLastFilter(Partial order) {
        List<Conjunct> ready = takeReady(order.unbound());
        List<Expr> recheck = expressions(Stream.concat(
                ready.stream().filter(conjunct -> conjunct.safe),
                pattern.conjuncts.stream()
                        .filter(conjunct -> conjunct.state == Conjunct.State.SOUGHT
                                || (conjunct.state == Conjunct.State.FILTERED && !conjunct.safe))));
        if (!recheck.isEmpty()) {
            add(new Step.Filter(expressions(ready.stream()), false, recheck), order.rows(), steps);
        }
    }

    /** Those that cannot fail come first: they are cheap, and spare the others rows. */
    private List<Conjunct> takeReady(BitSet unbound) {
        List<Conjunct> ready = new ArrayList<>();
        for (Conjunct conjunct : pattern.conjuncts) {
            if (conjunct.pending() && conjunct.needs.noneOf(unbound)) {
                conjunct.state = Conjunct.State.FILTERED;
                ready.add(conjunct);
            }
        }
        ready.sort(Comparator.comparing(conjunct -> !conjunct.safe));
        return ready;
    }

    private void add(Step step, double rows, List<Step> to) {
        statistics.estimates().put(step, rows);
        to.add(step);
    }

    private static List<Expr> expressions(Stream<Conjunct> conjuncts) {
        return conjuncts.map(conjunct -> conjunct.expression).toList();
    }
}
