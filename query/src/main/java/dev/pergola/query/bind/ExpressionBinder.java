package dev.pergola.query.bind;

import dev.pergola.query.aggregate.AggregateCall;
import dev.pergola.query.aggregate.AggregateFunction;
import dev.pergola.query.aggregate.PathAggregate;
import dev.pergola.query.expr.Arithmetic;
import dev.pergola.query.expr.Composite;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.ElementProperty;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Field;
import dev.pergola.query.expr.Logical;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.expr.Operation;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.expr.SortedValues;
import dev.pergola.query.expr.Subscript;
import dev.pergola.query.expr.Truth;
import dev.pergola.query.mapping.Mapping;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds expressions in one scope. */
final class ExpressionBinder {
    /** Is asked about each node first, and may answer for it: this is how grouped rows offer keys and aggregates. */
    interface Substitution {
        @Nullable
        Typed find(Expression expression);

        /** Whether the rows are grouped, so that only this can give their values. */
        default boolean hidesRows() {
            return false;
        }
    }

    private final Binding binding;
    private final Scope scope;
    private final Substitution substitution;

    ExpressionBinder(Binding binding, Scope scope) {
        this(binding, scope, expression -> null);
    }

    ExpressionBinder(Binding binding, Scope scope, Substitution substitution) {
        this.binding = binding;
        this.scope = scope;
        this.substitution = substitution;
    }

    Typed bind(Expression expression) {
        Typed substitute = substitution.find(expression);
        substitute = substitute != null || scope.columns() == null ? substitute : column(expression);
        if (substitute != null) {
            return substitute;
        } else if (expression instanceof Expression.Literal literal) {
            return constant(literal.value());
        } else if (expression instanceof Expression.Parameter parameter) {
            return Typed.of(binding.parameter(parameter.name(), parameter.at()), null);
        } else if (expression instanceof Expression.Window) {
            throw Refusals.meaningless(
                    expression.at(),
                    "A window function stands only in the columns and the ORDER BY of a SELECT. To filter by it, put that SELECT in FROM.");
        } else if (expression instanceof Expression.Subquery subquery) {
            return SubqueryBinder.bind(subquery, 1, binding, scope, substitution);
        } else if (expression instanceof Expression.Variable variable) {
            return variable(variable.name());
        } else if (expression instanceof Expression.Property property) {
            return property(bind(property.owner()), property.name());
        } else if (expression instanceof Expression.Subscript item) {
            return Typed.of(
                    new Subscript(bind(item.owner()).expr(), bind(item.index()).expr(), item.at()), null);
        } else if (expression instanceof Expression.ListOf list) {
            return composite(null, list.items(), list.at());
        } else if (expression instanceof Expression.MapOf map) {
            return map(map);
        } else if (expression instanceof Expression.Arithmetic arithmetic) {
            return arithmetic(arithmetic);
        } else if (expression instanceof Expression.Negate negate) {
            Operation byMinusOne = new Operation(Expression.Operator.MULTIPLY, new Constant(-1L), negate.at());
            return Typed.of(new Arithmetic(bind(negate.operand()).expr(), List.of(byMinusOne)), null);
        } else if (Trees.aggregatesRows(expression, scope)) {
            throw Refusals.meaningless(
                    expression.at(),
                    "An aggregate cannot stand here. It belongs in "
                            + (scope.columns() == null ? "a column of RETURN" : "a column of SELECT or in HAVING")
                            + ", and not inside another.");
        } else if (expression instanceof Expression.Function call) {
            return function(call);
        } else if (expression instanceof Expression.Sorted sorted) {
            List<SortedValues.Key> keys = sorted.order().stream()
                    .map(key -> new SortedValues.Key(key.descending(), key.nullsFirst()))
                    .toList();
            return Typed.of(new SortedValues(bind(sorted.rows()).expr(), keys), ValueKind.LIST);
        } else if (expression instanceof Expression.Cast cast) {
            return calls().cast(cast);
        } else if (expression instanceof Expression.Case choice) {
            return Typed.of(new PredicateBinder(this, binding).choice(choice), null);
        }
        return Typed.of(new PredicateBinder(this, binding).bind(expression), ValueKind.BOOLEAN);
    }

    /** Adds the conditions that must all be true for this one to be. */
    void addConjuncts(Expression condition, List<Expr> conjuncts) {
        if (condition instanceof Expression.Logical logical && logical.connective() == Expression.Connective.AND) {
            logical.operands().forEach(operand -> addConjuncts(operand, conjuncts));
        } else {
            addParts(condition(condition), conjuncts);
        }
    }

    /** {@code BETWEEN} and {@code x:A&B} each bind to an AND. */
    private static void addParts(Expr condition, List<Expr> conjuncts) {
        if (condition instanceof Logical logical && logical.connective() == Expression.Connective.AND) {
            logical.operands().forEach(operand -> addParts(operand, conjuncts));
        } else {
            conjuncts.add(condition);
        }
    }

    /** The condition that an entry of an element pattern's {@code {key: value}} stands for. */
    Expr hasProperty(Typed element, Expression.Entry entry) {
        return Comparisons.bind(
                property(element, entry.key()),
                Expression.Relation.EQUAL,
                bind(entry.value()),
                entry.value().at(),
                binding);
    }

    /** Binds {@code count(*)} or a call of an aggregate. */
    AggregateCall aggregate(Expression expression) {
        if (!(expression instanceof Expression.Function call)) {
            return new AggregateCall(
                    AggregateFunction.COUNT, AggregateCall.Mode.ALL, AggregateCall.EVERY_ROW, expression.at());
        }
        return calls().aggregate(call);
    }

    /** An expression whose vector holds booleans and NULLs. */
    Expr condition(Expression expression) {
        Typed value = bind(expression);
        if (value.kind() != null && value.kind() != ValueKind.BOOLEAN) {
            throw expression
                    .at()
                    .error(
                            ErrorCode.TYPE_ERROR,
                            "A condition needs a boolean, but this is " + Mismatch.withArticle(value.kind()) + ".");
        }
        return value.kind() == null ? new Truth(value.expr(), expression.at()) : value.expr();
    }

    /** A column of SQL. A part of an element in one is read in its graph, which spares reading the whole element. */
    @SuppressWarnings("ReferenceEquality") // Asks for one node of the tree.
    private @Nullable Typed column(Expression expression) {
        SqlColumn column = scope.column(expression);
        if (column != null) {
            boolean atHome = Objects.requireNonNull(scope.columns()).inGraph() && column.graph() == binding.graph();
            return atHome ? column.value() : column.read(binding);
        }
        List<Expression> operands = expression instanceof Expression.Property
                        || (expression instanceof Expression.Function call && SqlColumn.readsElements(call.name()))
                ? Trees.operands(expression)
                : List.of();
        SqlColumn element = operands.size() != 1 || substitution.hidesRows() ? null : scope.column(operands.get(0));
        if (element == null || !element.refers()) {
            return null;
        }
        ExpressionBinder inGraph = new ExpressionBinder(
                binding, new Scope(null), part -> part == operands.get(0) ? element.value() : null);
        Typed value = binding.within(element.graph(), () -> inGraph.bind(expression));
        return SqlColumn.ofGraph(element.name(), element.graph(), value).read(binding);
    }

    private Typed property(Typed owner, Name name) {
        ValueKind kind = owner.kind();
        if (owner.origin() instanceof Typed.Deleted) {
            throw Refusals.meaningless(
                    name.at(),
                    owner.expr() + " has been deleted. Read " + name.text() + " before the DELETE, with LET.");
        } else if (kind == null || kind == ValueKind.MAP || binding.names.mayAppearInTheRun(name)) {
            return Typed.of(new Field(owner.expr(), name), null);
        } else if (kind != ValueKind.VERTEX && kind != ValueKind.EDGE) {
            String hint = owner.origin() instanceof Typed.EdgeGroup
                    ? " Read it in an aggregate such as sum(" + owner.expr() + "." + name.text()
                            + "), or in a WHERE inside the brackets."
                    : "";
            throw name.at()
                    .error(
                            ErrorCode.TYPE_ERROR,
                            owner.expr() + " is " + Mismatch.withArticle(kind) + ", so it has no property "
                                    + name.text() + "." + hint);
        }
        int property = binding.names.property(name);
        if (property == NameTable.UNKNOWN) {
            return Typed.of(new ElementProperty(owner.expr(), property, name.text()), null);
        }
        String spelling = binding.names.schema().properties().name(property);
        Expr read = owner.origin() instanceof Typed.MatchedEdge
                ? binding.edgeProperty((Slot) owner.expr(), property, owner.expr() + "." + spelling)
                : new ElementProperty(owner.expr(), property, spelling);
        ElementKind element = kind == ValueKind.VERTEX ? ElementKind.VERTEX : ElementKind.EDGE;
        int held = binding.names.kindsHeld(element, property);
        Typed.StoredProperty stored = new Typed.StoredProperty(spelling, held, null);
        Mapping mapping = binding.mapping();
        binding.types.renew(
                read, mapping != null ? mapping.typeOf(element, spelling) : SqlTypes.ofHeld(stored.onlyKind()));
        return new Typed(read, null, stored);
    }

    private Typed map(Expression.MapOf map) {
        Set<String> keys = new LinkedHashSet<>();
        for (Expression.Entry entry : map.entries()) {
            if (!keys.add(entry.key().text())) {
                throw Refusals.meaningless(
                        entry.key().at(), "The key " + entry.key().text() + " is given twice. Keep one.");
            }
        }
        return composite(
                List.copyOf(keys),
                map.entries().stream().map(Expression.Entry::value).toList(),
                map.at());
    }

    private Typed composite(@Nullable List<String> keys, List<Expression> items, Position at) {
        return folded(new Composite(keys, bindAll(items), at));
    }

    static Expr listOf(List<Expr> items, Position at) {
        return folded(new Composite(null, items, at)).expr();
    }

    /** A list or a map of constants is a constant. */
    static Typed folded(Composite composite) {
        if (composite.operands().stream().allMatch(Constant.class::isInstance)) {
            return constant(composite.build(composite.operands().stream()
                    .map(item -> ((Constant) item).value())
                    .toArray()));
        }
        return Typed.of(composite, composite.keys() == null ? ValueKind.LIST : ValueKind.MAP);
    }

    private Typed arithmetic(Expression.Arithmetic arithmetic) {
        boolean joins = arithmetic.steps().get(0).operator() == Expression.Operator.CONCATENATE;
        Function<Expression, Expr> operand = syntax -> joins
                ? coercions().joinable(bind(syntax).expr(), syntax.at())
                : bind(syntax).expr();
        Expr first = operand.apply(arithmetic.first());
        List<Operation> operations = new ArrayList<>();
        for (Expression.Step step : arithmetic.steps()) {
            operations.add(new Operation(step.operator(), operand.apply(step.operand()), step.at()));
        }
        return Typed.of(new Arithmetic(first, operations), null);
    }

    private Typed function(Expression.Function call) {
        Name group = AggregateFunction.find(call.name()) == null ? null : Trees.aggregatedGroup(call, scope);
        if (group != null) {
            Typed edges = scope.get(group);
            Slot item = ((Typed.EdgeGroup) Objects.requireNonNull(edges.origin())).item();
            ExpressionBinder each = new ExpressionBinder(
                    binding, scope.with(group, Typed.of(item, ((Typed.EdgeGroup) edges.origin()).kind())));
            return Typed.of(new PathAggregate(each.aggregate(call), (Slot) edges.expr(), item), null);
        }
        return calls().function(call);
    }

    private Typed variable(Name name) {
        return FunctionBinder.isBareFunction(name) && scope.find(name) == null
                ? calls().function(new Expression.Function(Scope.fold(name.text()), false, List.of(), name.at()))
                : scope.get(name);
    }

    Coercions coercions() {
        return new Coercions(binding.types, scope.inSql());
    }

    /** The rows of a subquery that has so many columns, each as a list. */
    Expr rows(Expression.Subquery subquery, int width) {
        return SubqueryBinder.bind(subquery, width, binding, scope, substitution)
                .expr();
    }

    private FunctionBinder calls() {
        return new FunctionBinder(this, binding, scope);
    }

    private List<Expr> bindAll(List<Expression> expressions) {
        List<Expr> bound = new ArrayList<>();
        for (Expression expression : expressions) {
            bound.add(bind(expression).expr());
        }
        return bound;
    }

    private static Typed constant(@Nullable Object value) {
        return Typed.of(new Constant(value), value == null ? null : ValueKind.of(value));
    }
}
