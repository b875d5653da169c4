package dev.pergola.query.bind;

import dev.pergola.query.bind.ShapeVariables.Level;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.path.Heading;
import dev.pergola.query.path.shape.Output;
import dev.pergola.query.path.shape.Restriction;
import dev.pergola.query.path.shape.Selection;
import dev.pergola.query.path.shape.Shape;
import dev.pergola.query.path.shape.Shape.Leg;
import dev.pergola.query.path.shape.Shape.Term;
import dev.pergola.query.path.weighted.Weight;
import dev.pergola.query.plan.Hop;
import dev.pergola.query.syntax.Chain;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.PathPattern.Mode;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds a path, or a link of one, that one search matches as a whole. Its two ends are its caller's to declare. */
final class ShapeBinder {
    final Shape.Totals totals;

    private final Binding binding;
    private final Scope scope;
    private final MatchVertices shared;
    private final ShapeVariables variables;
    private final @Nullable Selection selection;
    private final List<Mode> modes;
    private final Position at;

    private final List<Term> terms = new ArrayList<>();
    private final List<Expr> lateTests = new ArrayList<>();
    private final List<Expr> leftToPlan = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();

    /** The indexes of the slots that hold one element during the search, and of those that need a whole path. */
    private final Set<Integer> inner = new HashSet<>();

    private final Set<Integer> late = new HashSet<>();
    private boolean hasCost;
    private Shape.@Nullable Estimate estimate;

    /** Declares the variables. The modes are those of the whole shape. */
    ShapeBinder(
            FlatPath path,
            @Nullable Selection selection,
            List<Mode> modes,
            String name,
            MatchVertices shared,
            Binding binding,
            Scope scope) {
        this.binding = binding;
        this.scope = scope;
        this.shared = shared;
        this.selection = selection;
        this.modes = modes;
        this.at = path.links().get(0).at();
        this.totals = new Shape.Totals(
                binding.slot("edges(" + name + ")"),
                binding.slot("path_length(" + name + ")"),
                binding.slot("path_cost(" + name + ")"));
        this.variables = new ShapeVariables(path, totals, shared, binding, scope);
    }

    /** Binds the conditions, and adds to the list those that the search need not check. */
    Hop bind(Slot from, Slot to, List<Expr> conditions) {
        Level whole = variables.whole;
        noteSlots(whole);
        late.addAll(List.of(
                totals.edges().index(), totals.length().index(), totals.cost().index()));
        for (Output output : variables.outputs) {
            if (!inner.contains(output.slot().index())) {
                late.add(output.slot().index());
            }
        }
        whole.vertices.add(0, from);
        whole.vertices.add(to);
        List<Restriction> restrictions = new ArrayList<>(variables.restrictions);
        modes.forEach(mode -> restrictions.add(new Restriction(mode, 0, variables.patternCount(), 0)));
        List<Leg> legs = new ArrayList<>();
        bindLevel(whole, terms, legs);
        Shape shape = new Shape(
                List.copyOf(whole.vertices),
                legs,
                terms,
                List.of(),
                lateTests,
                restrictions,
                selection,
                estimate,
                variables.outputs,
                totals);
        check(shape);
        conditions.addAll(leftToPlan);
        return Hop.of(shape, text.toString());
    }

    private void noteSlots(Level level) {
        level.vertices.forEach(vertex -> inner.add(vertex.index()));
        for (int i = 0; i < level.edges.size(); i++) {
            Level repetition = level.repetitions.get(i);
            if (repetition == null) {
                inner.add(Objects.requireNonNull(level.edges.get(i)).index());
            } else {
                noteSlots(repetition);
            }
        }
    }

    /** Adds a leg for each link. */
    private void bindLevel(Level level, List<Term> into, List<Leg> legs) {
        add(within -> level.identities, level, into);
        int links = level.path.links().size();
        for (int i = 0; i <= links; i++) {
            Slot vertex = level.vertices.get(i);
            if (level.repeated || (i > 0 && i < links)) {
                text.append(level.path.stops().get(i).isEmpty() ? "()" : "(" + vertex + ")");
            }
            for (Chain.VertexPattern pattern : level.path.stops().get(i)) {
                add(within -> ElementPatterns.conditions(pattern, vertex, binding, within), level, into);
            }
            if (i < links) {
                Level repetition = level.repetitions.get(i);
                legs.add(
                        repetition == null
                                ? bindEdge(level, i, into)
                                : bindRepetition(repetition, level.path.links().get(i)));
            }
        }
        for (FlatPath.Span span : level.path.spans()) {
            add(within -> ElementPatterns.conjuncts(span.subpath().where(), binding, within), level, into);
            addCost(span.subpath().cost(), legs.subList(span.from(), span.to()), level, into);
            bindEstimate(span.subpath().estimate(), level);
        }
    }

    private Leg bindEdge(Level level, int position, List<Term> into) {
        Chain.EdgePattern pattern = (Chain.EdgePattern) level.path.links().get(position);
        Slot edge = Objects.requireNonNull(level.edges.get(position));
        EdgeChoice choice = ElementPatterns.choice(pattern, edge, List.of(), binding);
        Leg leg = Leg.of(choice);
        text.append(choice.heading() == Heading.IN ? "<-[" : "-[")
                .append(ElementPatterns.describe(pattern, choice, binding))
                .append(choice.heading() == Heading.OUT ? "]->" : "]-");
        add(
                within -> ElementPatterns.conditions(
                        pattern,
                        within.equals(scope) ? Typed.of(edge, ValueKind.EDGE) : ElementPatterns.matched(edge),
                        binding,
                        within),
                level,
                into);
        addCost(pattern.cost(), List.of(leg), level, into);
        return leg;
    }

    private Leg bindRepetition(Level repetition, Chain.Link link) {
        Chain.Quantifier quantifier = Objects.requireNonNull(link.quantifier());
        List<Term> own = new ArrayList<>();
        List<Leg> body = new ArrayList<>();
        text.append('(');
        bindLevel(repetition, own, body);
        if (Leg.length(body, Leg::min) == 0) {
            throw Refusals.meaningless(
                    quantifier.at(),
                    "Each repetition needs an edge, but this path can match with none. Give a quantifier inside it a"
                            + " lower bound of 1.");
        }
        text.append(')').append(Hop.bounds(quantifier.min(), quantifier.max()));
        return Leg.repeating(repetition.vertices, body, quantifier.min(), quantifier.max(), own);
    }

    /** Sorts conditions by when they can be checked. One that waits for a whole path sees the query's variables. */
    private void add(Function<Scope, List<Expr>> bound, Level level, List<Term> into) {
        List<Expr> conditions = bound.apply(level.scope);
        List<Expr> outside = null;
        for (int i = 0; i < conditions.size(); i++) {
            Expr condition = conditions.get(i);
            if (level.repeated) {
                requireNoList(condition);
            }
            boolean waits = reads(condition, late) || (selection == null && readsOtherPaths(condition));
            if (level.repeated || (!waits && reads(condition, inner))) {
                into.add(Term.condition(condition));
            } else {
                outside = outside == null ? bound.apply(scope) : outside;
                (waits && selection != null ? lateTests : leftToPlan).add(outside.get(i));
            }
        }
    }

    private void addCost(@Nullable Expression cost, List<Leg> legs, Level level, List<Term> into) {
        if (cost == null) {
            return;
        } else if (selection == null || !selection.weighted()) {
            throw PathBinder.strayCost(cost);
        }
        Expr value = new ExpressionBinder(binding, level.scope).bind(cost).expr();
        requireNoList(value);
        List<Slot> edges = legs.stream()
                .flatMap(leg -> leg.edges().stream())
                .map(EdgeChoice::edge)
                .toList();
        into.add(new Term(value, new Weight(value, cost.at()), edges));
        hasCost = true;
    }

    private void bindEstimate(@Nullable Expression written, Level level) {
        if (written == null) {
            return;
        } else if (!new Selection(1, false, true).equals(selection)
                || level.within.depth() != 1
                || level.repetitions.get(0) != null
                || variables.patternCount() != 1
                || estimate != null) {
            throw PathBinder.strayEstimate(written);
        }
        Slot reached = level.vertices.get(1);
        Expr value = new ExpressionBinder(binding, level.scope).bind(written).expr();
        for (Slot slot : Expr.slotsOf(List.of(value))) {
            if (!slot.equals(reached) && (inner.contains(slot.source()) || late.contains(slot.source()))) {
                throw Refusals.meaningless(
                        written.at(),
                        "ESTIMATE cannot read " + slot + ". It may read the vertex after the edge, the ends of the"
                                + " path, and the variables of earlier clauses.");
            }
        }
        estimate = new Shape.Estimate(value, reached, written.at());
    }

    private void requireNoList(Expr expression) {
        for (Slot slot : Expr.slotsOf(List.of(expression))) {
            if (late.contains(slot.source())) {
                throw Refusals.meaningless(
                        at,
                        "A COST, or a condition under a quantifier, cannot read " + slot + ", which is not known until"
                                + " the path is complete. Read single vertices and edges there.");
            }
        }
    }

    private boolean readsOtherPaths(Expr condition) {
        return Expr.slotsOf(List.of(condition)).stream()
                .anyMatch(slot -> shared.ofThisClause(slot)
                        && !inner.contains(slot.source())
                        && !variables.whole.vertices.contains(slot));
    }

    private void check(Shape shape) {
        if (selection != null && selection.weighted() && !hasCost) {
            throw PathBinder.noCost(at);
        } else if (!shape.searchableFrom(false) && !shape.searchableFrom(true)) {
            throw Refusals.meaningless(
                    at,
                    "Conditions under quantifiers read inner variables both to their left and to their right. Match"
                            + " one of those variables in a clause before this one.");
        }
        checkQuantifiers(variables.whole, shape.legs(), 1, shape);
    }

    /** A search keeps the counts of all the loops that it is in as one int, of which those around take so many values. */
    private void checkQuantifiers(Level level, List<Leg> legs, long countsAround, Shape shape) {
        for (int i = 0; i < legs.size(); i++) {
            Level repetition = level.repetitions.get(i);
            if (repetition == null) {
                continue;
            }
            Chain.Quantifier quantifier =
                    Objects.requireNonNull(level.path.links().get(i).quantifier());
            Output.Within loop = repetition.within;
            long counts = countsAround * legs.get(i).counts();
            if (loop.depth() > 1 && counts > Integer.MAX_VALUE) {
                throw quantifier
                        .at()
                        .error(
                                ErrorCode.LIMIT_EXCEEDED,
                                "The bounds of quantifiers within each other, each plus 1, multiply to more than the"
                                        + " limit of " + Integer.MAX_VALUE
                                        + ". Lower them, or leave an upper one out.");
            } else if (!quantifier.bounded()
                    && shape.restrictions().stream().noneMatch(rule -> rule.endsLoopAt(loop.first(), loop.depth()))) {
                requireChoice(quantifier);
            }
            checkQuantifiers(repetition, legs.get(i).body(), counts, shape);
        }
    }

    private void requireChoice(Chain.Quantifier endless) {
        if (selection == null) {
            throw PathBinder.endless(endless);
        } else if (!lateTests.isEmpty()) {
            throw Refusals.meaningless(
                    endless.at(),
                    "A condition on a whole path could have endless walks to try before the selector chooses. Add"
                            + " TRAIL or ACYCLIC, give a bound such as {1,5}, or move it after the pattern.");
        }
    }

    private static boolean reads(Expr condition, Set<Integer> slots) {
        return Expr.slotsOf(List.of(condition)).stream().anyMatch(slot -> slots.contains(slot.source()));
    }
}
