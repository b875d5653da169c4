package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.NewElement;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Chain;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.LabelExpression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.value.ValueKind;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds an {@code INSERT}, and adds its new names to the schema. */
final class InsertBinder {
    private final Binding binding;
    private final Scope scope;
    private final ExpressionBinder values;
    private final List<NewElement> elements = new ArrayList<>();
    private final Set<Expr> created = new HashSet<>();

    private InsertBinder(Binding binding, Scope scope) {
        this.binding = binding;
        this.scope = scope;
        this.values = new ExpressionBinder(binding, scope, this::refuseCreated);
    }

    static void bind(Clause.Insert insert, Binding binding, Scope scope) {
        binding.steps.add(new Step.Insert(bind(insert.chains(), binding, scope), false, List.of()));
    }

    /** The element of a chain that has only one to create. */
    static NewElement bindSingle(Chain chain, Binding binding, Scope scope) {
        return bind(List.of(chain), binding, scope).get(0);
    }

    /** The property of each entry. */
    static IntList distinctProperties(List<Expression.Entry> entries, GraphNames names) {
        IntSet properties = new IntLinkedOpenHashSet(entries.size());
        for (Expression.Entry entry : entries) {
            if (!properties.add(names.property(entry.key()))) {
                throw Refusals.meaningless(
                        entry.key().at(), "The property " + entry.key().text() + " is given twice. Keep one.");
            }
        }
        return IntList.of(properties.toIntArray());
    }

    private static List<NewElement> bind(List<Chain> chains, Binding binding, Scope scope) {
        addNames(chains, binding.names);
        InsertBinder binder = new InsertBinder(binding, scope);
        chains.forEach(binder::bindChain);
        binder.elements.forEach(element -> element.properties().forEach((int id) -> binding.names.markWritten(id)));
        return binder.elements;
    }

    private static void addNames(List<Chain> chains, GraphNames names) {
        List<Name> vertexLabels = new ArrayList<>();
        List<Name> edgeLabels = new ArrayList<>();
        List<Name> properties = new ArrayList<>();
        for (Chain chain : chains) {
            for (Chain.VertexPattern vertex : chain.vertices()) {
                vertexLabels.addAll(Labels.namesIn(vertex.labels()));
                vertex.properties().forEach(entry -> properties.add(entry.key()));
            }
            for (Chain.Link link : chain.links()) {
                Chain.EdgePattern edge = (Chain.EdgePattern) link;
                edgeLabels.addAll(Labels.namesIn(edge.labels()));
                edge.properties().forEach(entry -> properties.add(entry.key()));
            }
        }
        names.addLabels(ElementKind.VERTEX, vertexLabels);
        names.addLabels(ElementKind.EDGE, edgeLabels);
        names.addProperties(properties);
    }

    private void bindChain(Chain chain) {
        Slot near = vertex(chain.vertices().get(0), chain.links().isEmpty());
        for (int i = 0; i < chain.links().size(); i++) {
            Slot far = vertex(chain.vertices().get(i + 1), false);
            Chain.EdgePattern edge = (Chain.EdgePattern) chain.links().get(i);
            List<Slot> ends = edge.arrow() == Chain.Arrow.LEFT ? List.of(far, near) : List.of(near, far);
            create(edge.variable(), edge.labels(), ends, edge.properties(), edge.at());
            near = far;
        }
    }

    private Slot vertex(Chain.VertexPattern vertex, boolean alone) {
        Name name = vertex.variable();
        Typed known = name == null ? null : scope.find(name);
        if (name == null || known == null) {
            return create(name, vertex.labels(), List.of(), vertex.properties(), vertex.at());
        } else if (alone || vertex.labels() != null || !vertex.properties().isEmpty()) {
            throw Refusals.meaningless(
                    name.at(),
                    "The variable " + name.text() + " is declared already, so here it can only be the end of an edge,"
                            + " without labels or properties. For a new vertex, use another name.");
        }
        Slot slot = PathBinder.boundVertex(name, known, true, binding);
        if (known.kind() == null) {
            scope.replace(name, Typed.of(slot, ValueKind.VERTEX));
        }
        return slot;
    }

    private Slot create(
            @Nullable Name name,
            @Nullable LabelExpression labels,
            List<Slot> ends,
            List<Expression.Entry> entries,
            Position at) {
        ElementKind kind = ends.isEmpty() ? ElementKind.VERTEX : ElementKind.EDGE;
        int[] labelIds = Labels.namesIn(labels).stream()
                .mapToInt(label -> binding.names.label(kind, label))
                .distinct()
                .toArray();
        IntList properties = distinctProperties(entries, binding.names);
        List<Expr> bound = new ArrayList<>(entries.size());
        for (Expression.Entry entry : entries) {
            bound.add(values.bind(entry.value()).expr());
        }
        Slot slot = binding.slotFor(name);
        elements.add(new NewElement(slot, IntList.of(labelIds), ends, properties, bound, at));
        if (name != null) {
            created.add(slot);
            scope.declare(name, Typed.of(slot, ends.isEmpty() ? ValueKind.VERTEX : ValueKind.EDGE));
        }
        return slot;
    }

    private @Nullable Typed refuseCreated(Expression expression) {
        if (expression instanceof Expression.Variable variable
                && created.contains(scope.get(variable.name()).expr())) {
            throw Refusals.meaningless(
                    variable.at(),
                    "This clause creates " + variable.name().text() + ", and a clause cannot read its own changes."
                            + " Read it in a clause after this one.");
        }
        return null;
    }
}
