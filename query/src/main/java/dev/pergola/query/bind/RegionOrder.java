package dev.pergola.query.bind;

import dev.pergola.query.bind.Region.Condition;
import dev.pergola.query.bind.Region.Kind;
import dev.pergola.query.bind.Region.Part;
import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.HasLabel;
import dev.pergola.query.expr.In;
import dev.pergola.query.plan.Branch;
import dev.pergola.query.plan.Lateral;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.access.GraphReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/**
 * Turns a region into steps, with each condition right after the last part that it reads. Tables that are joined to
 * each other stay together, so the planner orders them by cost. The part with the fewest rows comes first, and the others follow the conditions that link them.
 */
final class RegionOrder {
    /** Why a part should come next, from the weakest reason to the strongest. */
    private enum Claim {
        NONE,
        UNLINKED,
        EXTENDS,
        LINKED,
        LINKED_TABLE
    }

    /** The share of its rows that a part is taken to keep with an equality, and with any other condition. */
    private static final double KEPT_BY_EQUALITY = 0.001;

    private static final double KEPT_BY_OTHER = 0.3;
    private static final int MOST_PUSHED = 32;

    private record Bid(Claim claim, double rows) {
        boolean beats(Bid other) {
            return claim == other.claim ? rows < other.rows : claim.compareTo(other.claim) > 0;
        }
    }

    private record Waiting(Condition condition, BitSet needs) {}

    private final Binding binding;
    private final List<Part> parts;
    private final List<Waiting> waiting = new ArrayList<>();
    private final BitSet unbound;
    private final boolean manyRows;
    private boolean started;

    private RegionOrder(Region region, Binding binding) {
        this.binding = binding;
        this.parts = new ArrayList<>(region.parts);
        this.unbound = region.slots();
        BitSet outer = new BitSet();
        for (Condition condition : region.conditions) {
            BitSet needs = sources(condition.bound());
            outer.or(needs);

            waiting.add(new Waiting(condition, needs));
        }
        parts.forEach(part -> outer.or(sources(part.reads())));
        outer.andNot(unbound);
        this.manyRows = region.manyRows || !outer.isEmpty();
        Pushdown.among(region.conditions.stream()
                        .flatMap(condition -> condition.bound().stream())
                        .toList())
                .stream()
                .limit(MOST_PUSHED)
                .forEach(this::push);
    }

    private void push(Pushdown condition) {
        parts.replaceAll(part -> part.kind() == Kind.QUERY && within(sources(List.of(condition.subject())), part.own())
                ? new Part(part.kind(), part.graph(), condition.into(part.steps()), part.own(), part.reads())
                : part);
    }

    static void emit(Region region, Binding binding) {
        RegionOrder order = new RegionOrder(region, binding);
        while (!order.parts.isEmpty()) {
            order.add(order.parts.remove(order.next()));
        }
        order.addFilter(order.take(needs -> true));
    }

    private int next() {
        int best = -1;
        Bid strongest = null;
        for (int i = 0; i < parts.size(); i++) {
            Bid bid = sources(parts.get(i).reads()).intersects(unbound) ? null : bid(parts.get(i), i);
            if (bid != null && (strongest == null || bid.beats(strongest))) {
                best = i;
                strongest = bid;
            }
        }
        return best;
    }

    /** The size of a query is not known here. It streams if it is written first, and is else joined when its turn comes. */
    private Bid bid(Part part, int position) {
        if (part.kind() == Kind.EXTENSION) {
            return new Bid(started ? Claim.EXTENDS : Claim.NONE, 0);
        }
        boolean linked = !part.reads().isEmpty();
        List<Expr> local = new ArrayList<>();
        BitSet others = (BitSet) unbound.clone();
        others.andNot(part.own());
        for (Waiting each : waiting) {
            if (each.needs().intersects(part.own()) && !each.needs().intersects(others)) {
                linked |= !within(each.needs(), part.own());
                local.addAll(each.condition().bound());
            }
        }
        if (linked) {
            return new Bid(part.kind() == Kind.TABLE ? Claim.LINKED_TABLE : Claim.LINKED, 0);
        }
        double unknown = position == 0 ? 0 : Double.MAX_VALUE;
        return new Bid(Claim.UNLINKED, part.kind() == Kind.QUERY ? unknown : startingRows(part, local));
    }

    /** The vertices with the rarest label that its pattern asks for, or with a guess at those that its conditions keep. */
    private double startingRows(Part part, List<Expr> conditions) {
        int graph = part.graph();
        for (Step step : part.steps()) {
            graph = step instanceof Step.Use use ? use.graph() : graph;
            conditions.addAll(step instanceof Step.Match pattern ? pattern.conditions() : List.of());
        }
        double rows = binding.vertices(graph, GraphReader.ANY_LABEL);
        double share = 1;
        for (Expr condition : conditions) {
            if (condition instanceof HasLabel test) {
                rows = Math.min(rows, binding.vertices(graph, test.label()));
            } else {
                share = Math.min(share, singlesOut(condition) ? KEPT_BY_EQUALITY : KEPT_BY_OTHER);
            }
        }
        return rows * share;
    }

    private void add(Part part) {
        unbound.andNot(part.own());
        if (part.kind() != Kind.QUERY || (!started && !manyRows)) {
            addSteps(part);
        } else if (part.reads().isEmpty()) {
            addHashed(part);
        } else {
            List<Step> steps = new ArrayList<>();
            binding.apart(steps, () -> addSteps(part));
            binding.steps.add(new Lateral(
                    Decorrelation.ofAggregate(new Branch(steps, part.reads(), List.of()), binding),
                    binding.slot("row")));
        }
        started = true;
        addFilter(take(needs -> !needs.intersects(unbound)));
    }

    private Part addSteps(Part part) {
        binding.use(part.graph());
        part.steps().forEach(binding::add);
        return part;
    }

    /** The part runs once, with the conditions that read nothing else, and is joined by the equalities. */
    private void addHashed(Part part) {
        List<Step> build = new ArrayList<>();
        binding.apart(build, () -> {
            addSteps(part);
            return addFilter(take(needs -> !needs.isEmpty() && within(needs, part.own())));
        });
        List<Expr> conditions = take(needs -> !needs.intersects(unbound));
        List<Expr> buildKeys = new ArrayList<>();
        List<Expr> probeKeys = new ArrayList<>();
        for (Expr condition : conditions) {
            if (isEquality(condition) && !condition.varies()) {
                for (int side = 0; side < 2; side++) {
                    Expr own = condition.operands().get(side);
                    Expr other = condition.operands().get(1 - side);
                    if (within(sources(List.of(own)), part.own())
                            && !sources(List.of(other)).intersects(part.own())) {
                        buildKeys.add(own);
                        probeKeys.add(other);
                    }
                }
            }
        }
        binding.steps.add(new Step.Join(build, buildKeys, probeKeys, List.of()));
        addFilter(conditions);
    }

    /** Removes the conditions whose needs pass a test, and gives them as the graph at hand evaluates them. */
    private List<Expr> take(Predicate<BitSet> ready) {
        List<Expr> taken = new ArrayList<>();
        waiting.removeIf(each -> {
            Condition condition = each.condition();
            boolean due = ready.test(each.needs()) && !(varies(condition) && !parts.isEmpty());
            if (due) {
                taken.addAll(
                        condition.graph() == binding.graph()
                                ? condition.bound()
                                : condition.binder().get());
            }
            return due;
        });
        return taken;
    }

    private List<Expr> addFilter(List<Expr> conditions) {
        if (!conditions.isEmpty()) {
            binding.addFilter(conditions, Position.NONE);
        }
        return conditions;
    }

    private static boolean varies(Condition condition) {
        return condition.bound().stream().anyMatch(Expr::varies);
    }

    static boolean isEquality(Expr condition) {
        return condition instanceof Comparison test && test.relation() == Expression.Relation.EQUAL;
    }

    static boolean singlesOut(Expr condition) {
        return isEquality(condition) || condition instanceof In;
    }

    private static boolean within(BitSet some, BitSet all) {
        return some.stream().allMatch(all::get);
    }

    private static BitSet sources(List<? extends Expr> expressions) {
        BitSet sources = new BitSet();
        Expr.slotsOf(expressions).forEach(slot -> sources.set(slot.source()));
        return sources;
    }
}
