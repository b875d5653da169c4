package dev.pergola.query.bind;

import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.IsNull;
import dev.pergola.query.expr.Not;
import dev.pergola.query.expr.Parameter;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.MergeStep;
import dev.pergola.query.plan.NewElement;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Chain;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.PathPattern;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Binds {@code MERGE} as three steps: an optional match of its element, which the planner serves with an index or a
 * hash join; the creation of what that did not find; and one {@code SET} for {@code ON CREATE} and {@code ON MATCH}.
 */
final class MergeBinder {
    private final Clause.Merge merge;
    private final Binding binding;
    private final Scope scope;

    /** The variables, and under names of their own, the values of the key and the match. */
    private final Scope within;

    private final List<Expr> key = new ArrayList<>();

    private MergeBinder(Clause.Merge merge, Binding binding, Scope scope) {
        this.merge = merge;
        this.binding = binding;
        this.scope = scope;
        this.within = new Scope(scope);
    }

    static void bind(Clause.Merge merge, Binding binding, Scope scope) {
        new MergeBinder(merge, binding, scope).bind();
    }

    private void bind() {
        Chain chain = merge.chain();
        Chain.EdgePattern edge = chain.links().isEmpty() ? null : requireEdgeBetweenBoundVertices(chain);
        Chain.VertexPattern vertex = chain.vertices().get(0);
        List<Expression.Entry> entries = edge == null ? vertex.properties() : edge.properties();
        Binding.checkWidth(entries.size(), "properties to merge by", merge.at());
        NewElement element = InsertBinder.bindSingle(chain, binding, scope);
        List<Expression.Entry> keyed = projectKey(entries, element.values());

        Name variable = edge == null ? vertex.variable() : edge.variable();
        Name match = hidden(element.slot() + "'");
        Slot found = find(
                edge == null
                        ? new Chain(
                                List.of(new Chain.VertexPattern(match, vertex.labels(), keyed, null, vertex.at())),
                                List.of())
                        : new Chain(
                                chain.vertices(),
                                List.of(new Chain.EdgePattern(
                                        edge.arrow(), match, edge.labels(), keyed, null, null, null, edge.at()))),
                match);
        binding.steps.add(new MergeStep(
                new NewElement(
                        element.slot(),
                        element.labels(),
                        element.ends(),
                        element.properties(),
                        List.copyOf(key),
                        element.at()),
                entries.stream().map(entry -> entry.key().text()).toList(),
                found,
                false,
                List.of()));
        if (variable != null) {
            scope.replace(variable, Typed.of(element.slot(), edge == null ? ValueKind.VERTEX : ValueKind.EDGE));
        }

        UpdateBinder actions = new UpdateBinder(binding, scope);
        actions.add(merge.onCreate(), new IsNull(found));
        actions.add(merge.onMatch(), new Not(new IsNull(found)));
        actions.finish();
    }

    /** Computes each value once, for both the match and the creation. */
    private List<Expression.Entry> projectKey(List<Expression.Entry> entries, List<Expr> values) {
        List<Expression.Entry> keyed = new ArrayList<>();
        Map<Slot, Expr> computed = new LinkedHashMap<>();
        for (int i = 0; i < entries.size(); i++) {
            Expr value = values.get(i);
            if (!(value instanceof Constant || value instanceof Parameter)) {
                Slot slot = binding.slot(value.toString());
                computed.put(slot, value);
                value = slot;
            }
            Name name = hidden("key " + i);
            key.add(value);
            within.put(name.text(), Typed.of(value, null));
            keyed.add(new Expression.Entry(entries.get(i).key(), new Expression.Variable(name)));
        }
        binding.steps.add(new Step.Project(List.copyOf(computed.keySet()), List.copyOf(computed.values())));
        return keyed;
    }

    private Slot find(Chain chain, Name match) {
        PathPattern path = new PathPattern(null, PathPattern.Selector.ALL, 1, PathPattern.Mode.WALK, chain, merge.at());
        OptionalBinder.bind(new Clause.Match(true, false, List.of(path), null, merge.at()), binding, within);
        return (Slot) within.get(match).expr();
    }

    private Chain.EdgePattern requireEdgeBetweenBoundVertices(Chain chain) {
        for (Chain.VertexPattern end : chain.vertices()) {
            if (chain.links().size() > 1 || end.variable() == null || scope.find(end.variable()) == null) {
                throw Refusals.meaningless(
                        end.at(),
                        "MERGE takes one vertex, or one edge between two variables of earlier clauses. Write"
                                + " MERGE (a:A {id: 1}) MERGE (b:B {id: 2}) MERGE (a)-[:R]->(b).");
            }
        }
        return (Chain.EdgePattern) chain.links().get(0);
    }

    private Name hidden(String text) {
        Name name = new Name(text, true, merge.at());
        return scope.find(name) == null ? name : hidden(text + "'");
    }
}
