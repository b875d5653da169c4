package dev.pergola.query.bind;

import dev.pergola.query.aggregate.AggregateCall;
import dev.pergola.query.aggregate.AggregateFunction;
import dev.pergola.query.aggregate.PathAggregate;
import dev.pergola.query.expr.Arithmetic;
import dev.pergola.query.expr.Call;
import dev.pergola.query.expr.Composite;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.ElementProperty;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Field;
import dev.pergola.query.expr.Functions;
import dev.pergola.query.expr.IsNull;
import dev.pergola.query.expr.Logical;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.expr.Not;
import dev.pergola.query.expr.Operation;
import dev.pergola.query.expr.ScalarFunction;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.expr.StartsWith;
import dev.pergola.query.expr.Truth;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds expressions in one scope. */
final class ExpressionBinder {
    /** Is asked about each node first, and may answer for it: this is how grouped rows offer keys and aggregates. */
    interface Substitution {
        @Nullable
        Typed find(Expression expression);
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
        if (substitute != null) {
            return substitute;
        } else if (expression instanceof Expression.Literal literal) {
            return constant(literal.value());
        } else if (expression instanceof Expression.Parameter parameter) {
            return Typed.of(binding.parameter(parameter.name(), parameter.at()), null);
        } else if (expression instanceof Expression.Subquery subquery) {
            return SubqueryBinder.bind(subquery, binding, scope, substitution);
        } else if (expression instanceof Expression.Variable variable) {
            return scope.get(variable.name());
        } else if (expression instanceof Expression.Property property) {
            return property(bind(property.owner()), property.name());
        } else if (expression instanceof Expression.Subscript item) {
            return Typed.of(new Call(Functions.ITEM, bindAll(List.of(item.owner(), item.index())), item.at()), null);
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
                    "An aggregate cannot stand here. It belongs in a column of RETURN, and not inside another.");
        } else if (expression instanceof Expression.Function call) {
            return function(call);
        }
        return Typed.of(predicate(expression), ValueKind.BOOLEAN);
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
        requireArguments(call, 1);
        return new AggregateCall(
                Objects.requireNonNull(AggregateFunction.find(call.name())),
                call.distinct() ? AggregateCall.Mode.DISTINCT : AggregateCall.Mode.ALL,
                bind(call.arguments().get(0)).expr(),
                call.at());
    }

    private Expr predicate(Expression expression) {
        if (expression instanceof Expression.Comparison test) {
            return Comparisons.bind(bind(test.left()), test.relation(), bind(test.right()), test.at(), binding);
        } else if (expression instanceof Expression.Logical logical) {
            List<Expr> operands = new ArrayList<>();
            for (Expression operand : logical.operands()) {
                operands.add(condition(operand));
            }
            return new Logical(logical.connective(), operands);
        } else if (expression instanceof Expression.Not not) {
            return new Not(condition(not.operand()));
        } else if (expression instanceof Expression.IsNull test) {
            return new IsNull(bind(test.operand()).expr());
        } else if (expression instanceof Expression.In test) {
            return Comparisons.in(bind(test.operand()), bind(test.list()), test.at(), binding);
        } else if (expression instanceof Expression.Between test) {
            return Comparisons.between(bind(test.operand()), bind(test.low()), bind(test.high()), test.at(), binding);
        } else if (expression instanceof Expression.TextMatch test && test.test() == Expression.TextTest.STARTS_WITH) {
            return new StartsWith(
                    Comparisons.text(bind(test.operand()), "STARTS WITH", test.at()),
                    Comparisons.text(bind(test.pattern()), "STARTS WITH", test.at()));
        }
        throw Refusals.unsupported(expression.at(), nameOf(expression));
    }

    private static String nameOf(Expression expression) {
        if (expression instanceof Expression.TextMatch match) {
            return match.test().name().replace('_', ' ');
        } else if (expression instanceof Expression.Subquery) {
            return "A subquery";
        } else if (expression instanceof Expression.HasLabels) {
            return "A label test outside a pattern";
        } else if (expression instanceof Expression.IsTruth test) {
            return test.truth() ? "IS TRUE" : "IS FALSE";
        }
        return expression.getClass().getSimpleName().toUpperCase(Locale.ROOT);
    }

    private Expr condition(Expression expression) {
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
                ? binding.edgeProperty((Slot) owner.expr(), property, spelling)
                : new ElementProperty(owner.expr(), property, spelling);
        int held = binding.names.kindsHeld(kind == ValueKind.VERTEX ? ElementKind.VERTEX : ElementKind.EDGE, property);
        return new Typed(read, null, new Typed.StoredProperty(spelling, held));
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
        Composite composite = new Composite(keys, bindAll(items), at);
        if (composite.operands().stream().allMatch(Constant.class::isInstance)) {
            return constant(composite.build(composite.operands().stream()
                    .map(item -> ((Constant) item).value())
                    .toArray()));
        }
        return Typed.of(composite, keys == null ? ValueKind.LIST : ValueKind.MAP);
    }

    private Typed arithmetic(Expression.Arithmetic arithmetic) {
        Expr first = bind(arithmetic.first()).expr();
        List<Operation> operations = new ArrayList<>();
        for (Expression.Step step : arithmetic.steps()) {
            operations.add(new Operation(step.operator(), bind(step.operand()).expr(), step.at()));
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
        if (call.name().equals("path_cost")) {
            requireArguments(call, 1);
            return PathBinder.costOf(bind(call.arguments().get(0)), call.at());
        }
        ScalarFunction function = Functions.find(call.name());
        if (function == null) {
            List<String> known = new ArrayList<>();
            Functions.ALL.forEach(other -> known.add(other.name()));
            Arrays.stream(AggregateFunction.values()).forEach(other -> known.add(other.text()));
            throw Refusals.meaningless(
                    call.at(), "There is no function " + call.name() + "." + Spelling.nearest(call.name(), known));
        } else if (call.distinct()) {
            throw Refusals.meaningless(call.at(), call.name() + " is not an aggregate, so it takes no DISTINCT.");
        }
        requireArguments(call, function.parameters().size());
        List<Expr> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            Typed value = bind(argument);
            if (function.equals(Functions.PATH_LENGTH) && value.origin() instanceof Typed.MatchedPath path) {
                return Typed.of(path.length(), ValueKind.INTEGER);
            }
            arguments.add(value.expr());
        }
        return Typed.of(new Call(function, arguments, call.at()), null);
    }

    private List<Expr> bindAll(List<Expression> expressions) {
        List<Expr> bound = new ArrayList<>();
        for (Expression expression : expressions) {
            bound.add(bind(expression).expr());
        }
        return bound;
    }

    private static void requireArguments(Expression.Function call, int count) {
        if (call.arguments().size() != count) {
            throw Refusals.meaningless(
                    call.at(),
                    call.name() + " takes " + count + (count == 1 ? " argument" : " arguments") + ", but is given "
                            + call.arguments().size() + ".");
        }
    }

    private static Typed constant(@Nullable Object value) {
        return Typed.of(new Constant(value), value == null ? null : ValueKind.of(value));
    }
}
