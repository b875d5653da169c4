package dev.pergola.query.bind;

import dev.pergola.query.expr.Arithmetic;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.IsVertex;
import dev.pergola.query.expr.Operation;
import dev.pergola.query.expr.PathOf;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.path.shape.Selection;
import dev.pergola.query.plan.Hop;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Chain;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.PathPattern;
import dev.pergola.query.syntax.PathPattern.Mode;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Binds one path pattern in two passes, since a condition may read any variable of its {@code MATCH}: first
 * {@link #declare} for every path, then {@link #bindConditions}. Each link becomes a hop, unless a selector or a mode
 * needs one search over the whole path: then that is the only hop.
 */
final class PathBinder {
    /**
     * A hop whose conditions are still to be bound.
     *
     * @param edges its edge, or its list of edges
     * @param length null for one edge
     */
    private record Piece(Slot edges, @Nullable Slot length, BiFunction<Slot, Slot, Hop> between) {}

    final PathPattern pattern;
    final FlatPath path;

    /** The vertices at the ends of the hops. */
    final List<Slot> vertices = new ArrayList<>();

    final List<Hop> hops = new ArrayList<>();
    final List<Expr> conditions = new ArrayList<>();

    private final Binding binding;
    private final Scope scope;
    private final MatchVertices shared;
    private final @Nullable Selection selection;
    private final List<Mode> modes = new ArrayList<>();
    private final boolean whole;
    private final List<List<Chain.VertexPattern>> stops;
    private final List<Piece> pieces = new ArrayList<>();
    private @Nullable Slot cost;

    PathBinder(
            PathPattern pattern,
            FlatPath path,
            boolean differentEdges,
            MatchVertices shared,
            Binding binding,
            Scope scope) {
        this.pattern = pattern;
        this.path = path;
        this.shared = shared;
        this.binding = binding;
        this.scope = scope;
        this.selection = selectionOf(pattern);
        if (pattern.mode() != Mode.WALK) {
            modes.add(pattern.mode());
        }
        if (differentEdges && (pattern.mode() == Mode.WALK || pattern.mode() == Mode.SIMPLE)) {
            modes.add(Mode.TRAIL);
        }
        this.whole = (selective() && !isOneShortestWalk())
                || path.hasInnerMode()
                || (!modes.isEmpty() && path.hasQuantifier());
        this.stops = whole
                ? List.of(path.stops().get(0), path.stops().get(path.links().size()))
                : path.stops();
    }

    /** The slot of a variable that stands where a vertex must, after a step that checks it if its kind is not known. */
    static Slot boundVertex(Name name, Typed value, boolean nullIsError, Binding binding) {
        if (!nullIsError && value.origin() instanceof Typed.Deleted) {
            throw Refusals.meaningless(name.at(), name.text() + " has been deleted. Match it before the DELETE.");
        }
        if (value.kind() == null
                || value.origin() instanceof Typed.MayBeNull
                || (value.kind() == ValueKind.VERTEX && value.origin() instanceof Typed.Deleted)) {
            binding.steps.add(Step.Filter.of(List.of(new IsVertex((Slot) value.expr(), nullIsError, name.at()))));
        } else if (value.kind() != ValueKind.VERTEX) {
            throw ElementPatterns.wrongKind(name, value.kind(), "a vertex");
        }
        return (Slot) value.expr();
    }

    /** Binds {@code path_cost}. */
    static Typed costOf(Typed path, Position at) {
        if (path.origin() instanceof Typed.MatchedPath matched && matched.cost() != null) {
            return Typed.of(matched.cost(), null);
        }
        throw Refusals.meaningless(
                at,
                "path_cost needs the variable of an ANY CHEAPEST or ALL CHEAPEST path. To use the cost after NEXT,"
                        + " return it as a column of its own.");
    }

    /** Whether it keeps only some of the paths between each pair of ends. */
    boolean selective() {
        return selection != null && !path.links().isEmpty();
    }

    void declare() {
        binding.countPart(pattern.at());
        if (selection != null && selection.weighted() && !selective()) {
            throw noCost(pattern.at());
        }
        for (int i = 0; i < stops.size(); i++) {
            if (i > 0) {
                pieces.add(
                        whole
                                ? declareShape(path, selection)
                                : declareLink(path.links().get(i - 1)));
            }
            vertices.add(declareStop(stops.get(i)));
        }
        for (FlatPath.Span span : ownSpans()) {
            declarePath(span.subpath().variable(), span.from(), span.to());
        }
        declarePath(pattern.variable(), 0, pieces.size());
    }

    void bindConditions() {
        for (int i = 0; i < stops.size(); i++) {
            if (i > 0) {
                hops.add(pieces.get(i - 1).between.apply(vertices.get(i - 1), vertices.get(i)));
            }
            for (Chain.VertexPattern vertex : whole ? List.<Chain.VertexPattern>of() : stops.get(i)) {
                conditions.addAll(ElementPatterns.conditions(vertex, vertices.get(i), binding, scope));
            }
        }
        for (FlatPath.Span span : ownSpans()) {
            refuseCost(span.subpath().cost());
            Expression estimate = span.subpath().estimate();
            if (estimate != null) {
                throw strayEstimate(estimate);
            }
            conditions.addAll(ElementPatterns.conjuncts(span.subpath().where(), binding, scope));
        }
        if (!whole) {
            Differences.addMode(pattern.mode(), vertices, hops, conditions);
        }
    }

    static CodedException endless(Chain.Quantifier quantifier) {
        return Refusals.meaningless(
                quantifier.at(),
                "A quantifier with no upper bound can match endless walks. Put ANY or ANY SHORTEST before the path,"
                        + " or TRAIL or ACYCLIC, or give a bound such as {1,5}.");
    }

    static CodedException strayCost(Expression cost) {
        return Refusals.meaningless(
                cost.at(), "COST has no effect here. Put ANY CHEAPEST or ALL CHEAPEST before the path.");
    }

    static CodedException strayEstimate(Expression estimate) {
        return Refusals.meaningless(
                estimate.at(),
                "ESTIMATE belongs to an ANY CHEAPEST path over one repeated edge, as in"
                        + " (a)(-[r COST r.km]->(v) ESTIMATE abs(v.x - b.x))+(b).");
    }

    static CodedException noCost(Position at) {
        return Refusals.meaningless(
                at, "CHEAPEST needs to know what an edge costs. Say so as in -[r:ROAD COST r.length]->+.");
    }

    private static @Nullable Selection selectionOf(PathPattern pattern) {
        return switch (pattern.selector()) {
            case ALL -> null;
            case ANY, ANY_SHORTEST, SHORTEST, DEPTH_FIRST -> new Selection(pattern.count(), false, false);
            case ALL_SHORTEST, SHORTEST_GROUPS -> new Selection(pattern.count(), true, false);
            case ANY_CHEAPEST -> new Selection(1, false, true);
            case ALL_CHEAPEST -> new Selection(1, true, true);
        };
    }

    private boolean isOneShortestWalk() {
        return new Selection(1, false, false).equals(selection)
                && path.links().size() == 1
                && path.spans().isEmpty()
                && path.links().get(0) instanceof Chain.EdgePattern edge
                && edge.quantifier() != null
                && path.stops().stream().flatMap(List::stream).noneMatch(this::mayReadTheEdges);
    }

    /** A condition of an end that reads the path has to be checked before the choice. */
    private boolean mayReadTheEdges(Chain.VertexPattern end) {
        List<Expression> expressions = new ArrayList<>();
        end.properties().forEach(entry -> expressions.add(entry.value()));
        if (end.where() != null) {
            expressions.add(end.where());
        }
        Name edges = ((Chain.EdgePattern) path.links().get(0)).variable();
        return expressions.stream()
                .anyMatch(expression -> Trees.any(
                        expression,
                        part -> part instanceof Expression.Subquery
                                || (part instanceof Expression.Variable variable
                                        && (alike(variable.name(), edges)
                                                || alike(variable.name(), pattern.variable())))));
    }

    private static boolean alike(Name name, @Nullable Name other) {
        return other != null && Scope.fold(name.text()).equals(Scope.fold(other.text()));
    }

    private List<FlatPath.Span> ownSpans() {
        return whole ? List.of() : path.spans();
    }

    private Slot declareStop(List<Chain.VertexPattern> stop) {
        List<Name> names = MatchVertices.namesIn(List.of(stop));
        Name known = names.stream()
                .filter(name -> scope.find(name) != null)
                .findFirst()
                .orElse(names.isEmpty() ? null : names.get(0));
        Slot slot = shared.declare(known);
        for (Name name : names.size() == 1 ? List.<Name>of() : names) {
            if (scope.find(name) == null) {
                scope.declare(name, Typed.of(slot, ValueKind.VERTEX));
            } else {
                Slot other = shared.declare(name);
                if (!other.equals(slot)) {
                    conditions.add(ElementPatterns.same(slot, other));
                }
            }
        }
        return slot;
    }

    private Piece declareShape(FlatPath part, @Nullable Selection selected) {
        String name = whole && pattern.variable() != null ? pattern.variable().text() : "_";
        ShapeBinder shape = new ShapeBinder(part, selected, modes, name, shared, binding, scope);
        cost = selected != null && selected.weighted() ? shape.totals.cost() : null;
        return new Piece(shape.totals.edges(), shape.totals.length(), (from, to) -> shape.bind(from, to, conditions));
    }

    private Piece declareLink(Chain.Link link) {
        if (!(link instanceof Chain.EdgePattern edge)) {
            return declareShape(FlatPath.around(link), null);
        }
        binding.countPart(edge.at());
        refuseCost(edge.cost());
        Name name = edge.variable();
        Slot slot = binding.slotFor(name);
        Hop.Repeat repeat = edge.quantifier() == null ? null : declareRepeat(edge.quantifier(), name, slot);
        if (repeat == null && name != null) {
            Typed known = scope.find(name);
            if (known == null) {
                scope.declare(name, ElementPatterns.matched(slot));
            } else {
                conditions.add(ElementPatterns.sameEdge(slot, name, known));
            }
        }
        return new Piece(
                repeat == null ? slot : repeat.list(),
                repeat == null ? null : repeat.length(),
                (from, to) -> bindHop(edge, slot, repeat, from, to));
    }

    private Hop.Repeat declareRepeat(Chain.Quantifier quantifier, @Nullable Name name, Slot edge) {
        if (!quantifier.bounded() && !selective()) {
            throw endless(quantifier);
        }
        Slot list = binding.slot(edge.name());
        if (name != null) {
            Typed.EdgeGroup group = new Typed.EdgeGroup(binding.slot(edge.name()), ValueKind.EDGE);
            scope.declare(name, new Typed(list, ValueKind.LIST, group));
        }
        Name variable = pattern.variable();
        String length = variable != null && path.links().size() == 1
                ? "path_length(" + variable.text() + ")"
                : "size(" + edge + ")";
        return new Hop.Repeat(
                quantifier.min(),
                quantifier.max(),
                selective(),
                list,
                binding.slot(length),
                null,
                pattern.selector() == PathPattern.Selector.DEPTH_FIRST);
    }

    private Hop bindHop(Chain.EdgePattern edge, Slot slot, Hop.@Nullable Repeat repeat, Slot from, Slot to) {
        Name name = edge.variable();
        Typed matched = ElementPatterns.matched(slot);
        List<Expr> own = ElementPatterns.conditions(
                edge, matched, binding, repeat == null || name == null ? scope : scope.with(name, matched));
        if (repeat == null) {
            conditions.addAll(own);
        }
        EdgeChoice choice = ElementPatterns.choice(edge, slot, repeat == null ? List.of() : own, binding);
        return new Hop(from, to, choice, repeat, false, ElementPatterns.describe(edge, choice, binding));
    }

    private void declarePath(@Nullable Name name, int from, int to) {
        if (name != null) {
            List<Piece> part = pieces.subList(from, to);
            Expr value = new PathOf(
                    name.text(),
                    vertices.get(from),
                    part.stream().map(Piece::edges).toList());
            scope.declare(name, new Typed(value, ValueKind.PATH, new Typed.MatchedPath(lengthOf(part), cost)));
        }
    }

    private Expr lengthOf(List<Piece> part) {
        List<Operation> repeated = part.stream()
                .filter(piece -> piece.length != null)
                .map(piece ->
                        new Operation(Expression.Operator.ADD, Objects.requireNonNull(piece.length), pattern.at()))
                .toList();
        Expr single = new Constant((long) part.size() - repeated.size());
        if (repeated.isEmpty()) {
            return single;
        }
        return part.size() == 1 ? repeated.get(0).operand() : new Arithmetic(single, repeated);
    }

    private static void refuseCost(@Nullable Expression written) {
        if (written != null) {
            throw strayCost(written);
        }
    }
}
