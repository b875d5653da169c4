package dev.pergola.query.bind;

import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.plan.Assignment;
import dev.pergola.query.plan.DeleteStep;
import dev.pergola.query.plan.UpdateStep;
import dev.pergola.query.syntax.Change;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.value.ValueKind;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Binds {@code SET}, {@code REMOVE} and {@code DELETE}, and adds the names that they write to the schema. */
final class UpdateBinder {
    private static final Expr ALWAYS = new Constant(true);
    private static final Expr NULL = new Constant(null);

    private final Binding binding;
    private final GraphNames names;
    private final Scope scope;
    private final ExpressionBinder values;
    private final List<UpdateStep.Target> targets = new ArrayList<>();

    UpdateBinder(Binding binding, Scope scope) {
        this.binding = binding;
        this.names = binding.names;
        this.scope = scope;
        this.values = new ExpressionBinder(binding, scope);
    }

    static void bind(Clause.Update update, Binding binding, Scope scope) {
        UpdateBinder binder = new UpdateBinder(binding, scope);
        binder.add(update.changes(), ALWAYS);
        binder.finish();
    }

    static void bind(Clause.Delete delete, Binding binding, Scope scope) {
        ExpressionBinder values = new ExpressionBinder(binding, scope);
        List<Expr> elements = new ArrayList<>();
        for (Expression element : delete.elements()) {
            Binding.checkWidth(elements.size() + 1, "things to delete", element.at());
            Typed value = values.bind(element);
            if (element instanceof Expression.Property && value.origin() instanceof Typed.StoredProperty) {
                throw element.at()
                        .error(ErrorCode.TYPE_ERROR, "DELETE takes whole elements. For a property, use REMOVE.");
            }
            requireKind(
                    value,
                    Set.of(ValueKind.VERTEX, ValueKind.EDGE, ValueKind.PATH, ValueKind.LIST),
                    "DELETE needs a vertex, an edge, a path or a list of them",
                    element.at());
            elements.add(value.expr());
        }
        binding.steps.add(new DeleteStep(elements, delete.detach(), delete.at(), false, List.of()));
        forgetMatchedProperties(scope);
        for (Expression element : delete.elements()) {
            if (element instanceof Expression.Variable variable) {
                Typed value = scope.get(variable.name());
                scope.replace(variable.name(), new Typed(value.expr(), value.kind(), new Typed.Deleted()));
            }
        }
    }

    /** Adds changes for the rows that meet a condition. */
    void add(List<Change> changes, Expr condition) {
        addNames(changes);
        for (Change change : changes) {
            Name variable = change.variable();
            Typed element = scope.get(variable);
            if (change instanceof Change.AddLabels || change instanceof Change.RemoveLabels) {
                requireKind(element, Set.of(ValueKind.VERTEX), "Changing a label needs a vertex", variable.at());
            }
            requireKind(
                    element,
                    Set.of(ValueKind.VERTEX, ValueKind.EDGE),
                    "SET and REMOVE need a vertex or an edge",
                    variable.at());
            UpdateStep.Target last = targets.isEmpty() ? null : targets.get(targets.size() - 1);
            if (last == null
                    || !last.element().equals(element.expr())
                    || !last.condition().equals(condition)) {
                Binding.checkWidth(targets.size() + 1, "elements to change", variable.at());
                last = new UpdateStep.Target(element.expr(), condition, new ArrayList<>(), variable.at());
                targets.add(last);
            }
            addAssignments(change, last.assignments());
        }
    }

    /** Ends the clause. Only what is bound after this sees its changes. */
    void finish() {
        for (UpdateStep.Target target : targets) {
            for (Assignment assignment : target.assignments()) {
                if (assignment instanceof Assignment.Property set
                        && !set.value().equals(NULL)) {
                    names.markWritten(set.property());
                } else if (assignment instanceof Assignment.Entries) {
                    names.markAnyWritten();
                }
            }
        }
        if (!targets.isEmpty()) {
            binding.steps.add(new UpdateStep(targets, false, List.of()));
            forgetMatchedProperties(scope);
        }
    }

    private void addNames(List<Change> changes) {
        List<Name> labels = new ArrayList<>();
        List<Name> properties = new ArrayList<>();
        for (Change change : changes) {
            if (change instanceof Change.SetProperty set) {
                properties.add(set.property());
            } else if (change instanceof Change.AddLabels add) {
                labels.addAll(add.labels());
            } else if (change instanceof Change.SetProperties set && set.map() instanceof Expression.MapOf map) {
                map.entries().forEach(entry -> properties.add(entry.key()));
            }
        }
        names.addLabels(ElementKind.VERTEX, labels);
        names.addProperties(properties);
    }

    private void addAssignments(Change change, List<Assignment> to) {
        if (change instanceof Change.SetProperty set) {
            to.add(new Assignment.Property(
                    names.property(set.property()), values.bind(set.value()).expr()));
        } else if (change instanceof Change.SetProperties set) {
            if (set.replace()) {
                to.add(new Assignment.RemoveAllProperties());
            }
            addEntries(set.map(), to);
        } else if (change instanceof Change.RemoveProperty remove) {
            Name name = remove.property();
            to.add(
                    names.mayAppearInTheRun(name)
                            ? new Assignment.Entries(
                                    new Constant(Collections.singletonMap(name.text(), null)), name.at())
                            : new Assignment.Property(names.property(name), NULL));
        } else {
            boolean add = change instanceof Change.AddLabels;
            for (Name label : add ? ((Change.AddLabels) change).labels() : ((Change.RemoveLabels) change).labels()) {
                to.add(new Assignment.Label(names.label(ElementKind.VERTEX, label), add));
            }
        }
    }

    private void addEntries(Expression source, List<Assignment> to) {
        if (!(source instanceof Expression.MapOf map)) {
            to.add(new Assignment.Entries(values.bind(source).expr(), source.at()));
            return;
        }
        IntList properties = InsertBinder.distinctProperties(map.entries(), names);
        for (int i = 0; i < properties.size(); i++) {
            to.add(new Assignment.Property(
                    properties.getInt(i),
                    values.bind(map.entries().get(i).value()).expr()));
        }
    }

    /** What an expansion has read of an edge is out of date once a clause may have changed it. */
    private static void forgetMatchedProperties(Scope scope) {
        scope.variables()
                .replaceAll((name, value) ->
                        value.origin() instanceof Typed.MatchedEdge ? Typed.of(value.expr(), value.kind()) : value);
    }

    private static void requireKind(Typed value, Set<ValueKind> kinds, String need, Position at) {
        if (value.kind() != null && !kinds.contains(value.kind())) {
            throw at.error(ErrorCode.TYPE_ERROR, need + ", but this is " + Mismatch.withArticle(value.kind()) + ".");
        }
    }
}
