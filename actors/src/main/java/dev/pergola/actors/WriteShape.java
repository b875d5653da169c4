package dev.pergola.actors;

import static dev.pergola.query.syntax.Position.NONE;

import dev.pergola.query.syntax.Chain;
import dev.pergola.query.syntax.Change;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.LabelExpression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Query;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.model.ElementKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A typed write without its values. It stands for a GQL statement, and writes of equal shape share their plans.
 *
 * <p>The statement's parameters are {@link #ELEMENT}, or {@link #SOURCE} and {@link #TARGET}, and one for each
 * {@linkplain #parameterFor property}.
 */
sealed interface WriteShape {
    String ELEMENT = "element";
    String SOURCE = "source";
    String TARGET = "target";

    List<Clause> clauses();

    /** Whether it finds elements itself, and so must see all earlier changes. */
    boolean searches();

    /** {@code INSERT}, or {@code MERGE} and then {@code SET}. It returns the ID of each element that it leaves. */
    record Put(
            ElementKind kind,
            List<String> labels,
            List<String> properties,
            @Nullable Update afterMerge) implements WriteShape {
        @Override
        public List<Clause> clauses() {
            List<Clause> clauses = new ArrayList<>();
            if (kind == ElementKind.EDGE) {
                clauses.add(bound(SOURCE));
                clauses.add(bound(TARGET));
            }
            if (afterMerge == null) {
                clauses.add(new Clause.Insert(List.of(chain()), NONE));
            } else {
                clauses.add(new Clause.Merge(chain(), List.of(), List.of(), NONE));
                clauses.add(new Clause.Update(afterMerge.changes(), NONE));
            }
            Expression id = new Expression.Function("element_id", false, List.of(variable(ELEMENT)), NONE);
            Clause.Paging all = new Clause.Paging(List.of(), null, null);
            clauses.add(
                    new Clause.Return(false, false, List.of(new Clause.Column(id, null, "id")), List.of(), all, NONE));
            return clauses;
        }

        @Override
        public boolean searches() {
            return afterMerge != null;
        }

        private Chain chain() {
            List<LabelExpression> each = labels.stream()
                    .<LabelExpression>map(label -> new LabelExpression.Label(name(label)))
                    .toList();
            LabelExpression all =
                    each.isEmpty() ? null : each.size() == 1 ? each.get(0) : new LabelExpression.And(each);
            List<Expression.Entry> entries = properties.stream()
                    .map(property -> new Expression.Entry(name(property), valueOf(property)))
                    .toList();
            if (kind == ElementKind.VERTEX) {
                return new Chain(List.of(new Chain.VertexPattern(name(ELEMENT), all, entries, null, NONE)), List.of());
            }
            return new Chain(
                    List.of(end(SOURCE), end(TARGET)),
                    List.of(new Chain.EdgePattern(
                            Chain.Arrow.RIGHT, name(ELEMENT), all, entries, null, null, null, NONE)));
        }

        private static Chain.VertexPattern end(String variable) {
            return new Chain.VertexPattern(name(variable), null, List.of(), null, NONE);
        }
    }

    /** {@code SET} and {@code REMOVE}. Each label is added if it maps to true. */
    record Update(boolean replaces, List<String> set, List<String> removed, Map<String, Boolean> labels)
            implements WriteShape {
        @Override
        public List<Clause> clauses() {
            return List.of(bound(ELEMENT), new Clause.Update(changes(), NONE));
        }

        @Override
        public boolean searches() {
            return false;
        }

        private List<Change> changes() {
            Name element = name(ELEMENT);
            List<Change> changes = new ArrayList<>();
            if (replaces) {
                changes.add(new Change.SetProperties(element, new Expression.MapOf(List.of(), NONE), true));
            }
            set.forEach(property -> changes.add(new Change.SetProperty(element, name(property), valueOf(property))));
            removed.forEach(property -> changes.add(new Change.RemoveProperty(element, name(property))));
            labels.forEach((label, added) -> changes.add(
                    added
                            ? new Change.AddLabels(element, List.of(name(label)))
                            : new Change.RemoveLabels(element, List.of(name(label)))));
            return changes;
        }
    }

    record Delete(boolean detach) implements WriteShape {
        @Override
        public List<Clause> clauses() {
            return List.of(bound(ELEMENT), new Clause.Delete(detach, List.of(variable(ELEMENT)), NONE));
        }

        @Override
        public boolean searches() {
            return detach;
        }
    }

    default Statement statement() {
        return new Statement.Run(
                null, new Query(List.of(new Query.Stage(new Query.Block(clauses()), List.of()))), NONE);
    }

    static String parameterFor(String property) {
        return "." + property;
    }

    private static Clause bound(String parameter) {
        return new Clause.Let(
                List.of(new Clause.Binding(name(parameter), new Expression.Parameter(parameter, NONE))), NONE);
    }

    private static Expression valueOf(String property) {
        return new Expression.Parameter(parameterFor(property), NONE);
    }

    private static Expression variable(String text) {
        return new Expression.Variable(name(text));
    }

    private static Name name(String text) {
        return new Name(text, true, NONE);
    }
}
