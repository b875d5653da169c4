package dev.pergola.query.bind;

import dev.pergola.query.expr.Arithmetic;
import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.IsVertex;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.expr.Operation;
import dev.pergola.query.expr.PathOf;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.path.Heading;
import dev.pergola.query.plan.Hop;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Chain;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.PathPattern;
import dev.pergola.query.syntax.PathPattern.Selector;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.value.ValueKind;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Binds one path pattern in two passes, since a condition may read any variable of its {@code MATCH}: first
 * {@link #declare} for every path, then {@link #bindConditions}.
 */
final class PathBinder {
    final PathPattern pattern;

    /** The slot of each vertex pattern. */
    final List<Slot> vertices = new ArrayList<>();

    final List<Hop> hops = new ArrayList<>();
    final List<Expr> conditions = new ArrayList<>();

    private final Binding binding;
    private final Scope scope;
    private final List<Slot> edges = new ArrayList<>();
    private final List<Hop.@Nullable Repeat> repeats = new ArrayList<>();

    PathBinder(PathPattern pattern, Binding binding, Scope scope) {
        this.pattern = pattern;
        this.binding = binding;
        this.scope = scope;
    }

    /** The slot of a variable that stands where a vertex must, after a step that checks it if its kind is not known. */
    static Slot boundVertex(Name name, Typed value, boolean nullIsError, Binding binding) {
        if (value.kind() == null
                || value.origin() instanceof Typed.MayBeNull
                || (value.kind() == ValueKind.VERTEX && value.origin() instanceof Typed.Deleted)) {
            binding.steps.add(Step.Filter.of(List.of(new IsVertex((Slot) value.expr(), nullIsError, name.at()))));
        } else if (value.kind() != ValueKind.VERTEX) {
            throw wrongKind(name, value.kind(), "a vertex");
        }
        return (Slot) value.expr();
    }

    /** Whether it yields one shortest path for each pair of ends. */
    boolean selective() {
        return pattern.selector() != Selector.ALL && !pattern.chain().links().isEmpty();
    }

    /** Declares the variables, and adds the vertices that are new to the list. */
    void declare(List<Slot> newVertices) {
        refuseUnsupported();
        binding.countPart(pattern.at());
        Chain chain = pattern.chain();
        for (int i = 0; i < chain.vertices().size(); i++) {
            if (i > 0) {
                declareEdge(link(i - 1));
            }
            vertices.add(declareVertex(chain.vertices().get(i).variable(), newVertices));
        }
        Name name = pattern.variable();
        if (name != null) {
            List<Slot> links = new ArrayList<>();
            for (int i = 0; i < edges.size(); i++) {
                Hop.Repeat repeat = repeats.get(i);
                links.add(repeat == null ? edges.get(i) : repeat.list());
            }
            Expr path = new PathOf(name.text(), vertices.get(0), links);
            scope.declare(name, new Typed(path, ValueKind.PATH, new Typed.MatchedPath(length())));
        }
    }

    void bindConditions() {
        for (int i = 0; i < vertices.size(); i++) {
            if (i > 0) {
                bindHop(i - 1);
            }
            Chain.VertexPattern vertex = pattern.chain().vertices().get(i);
            if (vertex.labels() != null) {
                Labels.addConjuncts(vertex.labels(), vertices.get(i), binding.names, conditions);
            }
            addConditions(
                    Typed.of(vertices.get(i), ValueKind.VERTEX),
                    vertex.properties(),
                    vertex.where(),
                    scope,
                    conditions);
        }
    }

    /** The number of edges in the path. */
    Expr length() {
        List<Operation> repeated = new ArrayList<>();
        for (Hop.Repeat repeat : repeats) {
            if (repeat != null) {
                repeated.add(new Operation(Expression.Operator.ADD, repeat.length(), pattern.at()));
            }
        }
        Expr single = new Constant((long) repeats.size() - repeated.size());
        if (repeated.isEmpty()) {
            return single;
        }
        return repeats.size() == 1 ? repeated.get(0).operand() : new Arithmetic(single, repeated);
    }

    private void refuseUnsupported() {
        Selector selector = pattern.selector();
        boolean one = selector == Selector.ANY || selector == Selector.ANY_SHORTEST || selector == Selector.SHORTEST;
        if (selector != Selector.ALL && !(one && pattern.count() == 1)) {
            throw Refusals.unsupported(pattern.at(), "A selector other than ANY and ANY SHORTEST");
        } else if (pattern.mode() != PathPattern.Mode.WALK) {
            throw Refusals.unsupported(pattern.at(), pattern.mode().name());
        }
    }

    private Chain.EdgePattern link(int position) {
        Chain.Link link = pattern.chain().links().get(position);
        if (!(link instanceof Chain.EdgePattern edge)) {
            throw Refusals.unsupported(link.at(), "A path in parentheses");
        } else if (edge.cost() != null) {
            throw Refusals.unsupported(link.at(), "COST");
        }
        return edge;
    }

    private Slot declareVertex(@Nullable Name name, List<Slot> newVertices) {
        Typed known = name == null ? null : scope.find(name);
        Slot slot;
        if (name != null && known != null) {
            slot = boundVertex(name, known, false, binding);
        } else {
            slot = binding.slotFor(name);
            newVertices.add(slot);
        }
        if (name != null && (known == null || known.kind() == null)) {
            scope.replace(name, Typed.of(slot, ValueKind.VERTEX));
        }
        return slot;
    }

    private void declareEdge(Chain.EdgePattern edge) {
        binding.countPart(edge.at());
        Name name = edge.variable();
        Slot slot = binding.slotFor(name);
        Chain.Quantifier quantifier = edge.quantifier();
        edges.add(slot);
        repeats.add(quantifier == null ? null : declareRepeat(quantifier, name, slot));
        if (quantifier == null && name != null) {
            Typed known = scope.find(name);
            if (known == null) {
                scope.declare(name, matched(slot));
            } else if (known.kind() == null || known.kind() == ValueKind.EDGE) {
                conditions.add(new Comparison(slot, Expression.Relation.EQUAL, known.expr()));
            } else {
                throw wrongKind(name, known.kind(), "an edge");
            }
        }
    }

    private Hop.Repeat declareRepeat(Chain.Quantifier quantifier, @Nullable Name name, Slot edge) {
        if (!quantifier.bounded() && !selective()) {
            throw Refusals.meaningless(
                    quantifier.at(),
                    "A quantifier with no upper bound can match endless walks. Put ANY or ANY SHORTEST before the"
                            + " path, or give a bound such as {1,5}.");
        }
        Slot list = binding.slot(edge.name());
        if (name != null) {
            scope.declare(name, new Typed(list, ValueKind.LIST, new Typed.EdgeGroup(binding.slot(edge.name()))));
        }
        Name path = pattern.variable();
        String length = path != null && pattern.chain().links().size() == 1
                ? "path_length(" + path.text() + ")"
                : "size(" + edge + ")";
        return new Hop.Repeat(quantifier.min(), quantifier.max(), selective(), list, binding.slot(length));
    }

    private void bindHop(int position) {
        Chain.EdgePattern edge = link(position);
        Slot slot = edges.get(position);
        Hop.Repeat repeat = repeats.get(position);
        Name name = edge.variable();
        IntList labels = Labels.ofEdge(edge.labels(), binding.names);
        List<Expr> ofEachEdge = new ArrayList<>();
        addConditions(
                matched(slot),
                edge.properties(),
                edge.where(),
                repeat == null || name == null ? scope : scope.with(name, matched(slot)),
                repeat == null ? conditions : ofEachEdge);
        Heading heading =
                switch (edge.arrow()) {
                    case RIGHT -> Heading.OUT;
                    case LEFT -> Heading.IN;
                    case EITHER -> Heading.EITHER;
                };
        hops.add(new Hop(
                vertices.get(position),
                vertices.get(position + 1),
                new EdgeChoice(heading, labels, slot, List.copyOf(ofEachEdge), List.of()),
                repeat,
                false,
                (name == null ? "" : name.text()) + describe(labels)));
    }

    private void addConditions(
            Typed element, List<Expression.Entry> properties, @Nullable Expression where, Scope within, List<Expr> to) {
        ExpressionBinder binder = new ExpressionBinder(binding, within);
        properties.forEach(entry -> to.add(binder.hasProperty(element, entry)));
        if (where != null) {
            binder.addConjuncts(where, to);
        }
    }

    private String describe(IntList labels) {
        NameTable names = binding.names.schema().labels(ElementKind.EDGE);
        if (labels.isEmpty() || labels.getInt(0) == GraphReader.ANY_LABEL) {
            return labels.isEmpty() ? ":?" : "";
        }
        return labels.intStream().mapToObj(names::name).collect(Collectors.joining("|", ":", ""));
    }

    private static Typed matched(Slot edge) {
        return new Typed(edge, ValueKind.EDGE, new Typed.MatchedEdge());
    }

    private static CodedException wrongKind(Name name, ValueKind kind, String wanted) {
        return name.at()
                .error(
                        ErrorCode.SEMANTIC_ERROR,
                        name.text() + " is " + Mismatch.withArticle(kind) + ", but stands where " + wanted
                                + " must. Give this one another name.");
    }
}
