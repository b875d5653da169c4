package dev.pergola.query.bind;

import dev.pergola.query.aggregate.AggregateCall;
import dev.pergola.query.aggregate.AggregateFunction;
import dev.pergola.query.expr.Arithmetic;
import dev.pergola.query.expr.Case;
import dev.pergola.query.expr.Coalesce;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.IsNull;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.expr.Not;
import dev.pergola.query.expr.Operation;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.function.Call;
import dev.pergola.query.function.ColumnTypes;
import dev.pergola.query.function.JsonFunctions;
import dev.pergola.query.function.ScalarFunction;
import dev.pergola.query.function.Signature;
import dev.pergola.query.function.Topic;
import dev.pergola.query.function.TypeNames;
import dev.pergola.query.function.Varying;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.ColumnType.Base;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Binds calls of functions and aggregates, and {@code CAST}, by the tables that declare them. */
final class FunctionBinder {
    /** What to write for the functions that Cypher names differently. */
    private static final Map<String, String> FROM_CYPHER = Map.ofEntries(
            Map.entry("id", "element_id(x)"),
            Map.entry("elementid", "element_id(x)"),
            Map.entry("relationships", "edges(p)"),
            Map.entry("startnode", "source(e)"),
            Map.entry("endnode", "destination(e)"),
            Map.entry("collect", "collect_list(x)"),
            Map.entry("stdev", "stddev_samp(x)"),
            Map.entry("stdevp", "stddev_pop(x)"),
            Map.entry("percentilecont", "percentile_cont(x, 0.5)"),
            Map.entry("percentiledisc", "percentile_disc(x, 0.5)"),
            Map.entry("toupper", "upper(text)"),
            Map.entry("tolower", "lower(text)"),
            Map.entry("tostring", "CAST(x AS STRING)"),
            Map.entry("tointeger", "CAST(trunc(x) AS INTEGER), or CAST(text AS INTEGER)"),
            Map.entry("tofloat", "CAST(x AS FLOAT)"),
            Map.entry("toboolean", "CAST(x AS BOOLEAN)"),
            Map.entry("valuetype", "typeof(x)"),
            Map.entry("isempty", "size(x) = 0"),
            Map.entry("rand", "random()"),
            Map.entry("randomuuid", "gen_random_uuid()"),
            Map.entry("timestamp", "current_timestamp"),
            Map.entry("duration", "date_add('day', 1, t), or date_diff('day', a, b)"),
            Map.entry("e", "exp(1)"));

    /** The functions that give one of their arguments. */
    private static final Set<String> CHOOSING = Set.of("coalesce", "greatest", "least");

    /** The functions that give the statement's start in a type, and need no parentheses. */
    private static final Map<String, Base> CLOCKS =
            Map.of("current_timestamp", Base.TIMESTAMP, "current_date", Base.DATE, "current_time", Base.TIME);

    private final ExpressionBinder binder;
    private final Binding binding;
    private final Scope scope;

    FunctionBinder(ExpressionBinder binder, Binding binding, Scope scope) {
        this.binder = binder;
        this.binding = binding;
        this.scope = scope;
    }

    /** Whether the name stands for a function without parentheses, unless a variable has it. */
    static boolean isBareFunction(Name name) {
        return !name.quoted() && CLOCKS.containsKey(Scope.fold(name.text()));
    }

    Typed function(Expression.Function call) {
        ScalarFunction function = find(call);
        if (call.distinct()) {
            throw Refusals.meaningless(call.at(), call.name() + " is not an aggregate, so it takes no DISTINCT.");
        }
        checkCount(call, function.signature());
        String name = function.signature().name();
        if (name.equals("property_exists")) {
            return propertyExists(call);
        }
        List<Typed> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            arguments.add(checked(argument, arguments.size(), function.signature()));
        }
        if ((name.equals("path_length") || name.equals("size"))
                && arguments.get(0).origin() instanceof Typed.MatchedPath path) {
            return Typed.of(path.length(), ValueKind.INTEGER);
        } else if (name.equals("path_cost")) {
            return PathBinder.costOf(arguments.get(0), call.at());
        } else if (name.equals("type") && arguments.get(0).origin() instanceof Typed.MatchedEdge) {
            return Typed.of(binding.edgeLabel((Slot) arguments.get(0).expr()), null);
        } else if (name.equals("nullif")) {
            arguments.set(1, binder.coercions().against(arguments.get(1), arguments.get(0), call.at()));
        } else if (JsonFunctions.followsPath(name)
                && binding.types.isJson(arguments.get(0).expr())) {
            function = JsonFunctions.withoutParsing(function);
        }
        Position at = call.at();
        List<Expr> given = arguments.stream().map(Typed::expr).toList();
        List<Expr> operands = CHOOSING.contains(name) ? binder.coercions().alike(given, at) : given;
        Expr bound =
                switch (name) {
                    case "coalesce" -> new Coalesce(operands);
                    case "mod" ->
                        new Arithmetic(
                                operands.get(0),
                                List.of(new Operation(Expression.Operator.MODULO, operands.get(1), at)));
                    case "current_timestamp" -> binding.parameter(Parameters.START_TIME, at);
                    case "current_date", "current_time" ->
                        new Call(
                                ColumnTypes.cast(ColumnType.of(Objects.requireNonNull(CLOCKS.get(name)))),
                                List.of(binding.parameter(Parameters.START_TIME, at)),
                                at);
                    default ->
                        call.varies()
                                ? new Varying(new Call(function, operands, at), variables())
                                : new Call(function, operands, at);
                };
        if (CLOCKS.containsKey(name)) {
            binding.types.note(bound, ColumnType.of(CLOCKS.get(name)));
        }
        return Typed.of(bound, null);
    }

    AggregateCall aggregate(Expression.Function call) {
        AggregateFunction function = Objects.requireNonNull(AggregateFunction.find(call.name()));
        checkCount(call, function.signature());
        Expr setting = null;
        if (call.arguments().size() > 1) {
            setting = checked(call.arguments().get(1), 1, function.signature()).expr();
            if (!Expr.slotsOf(List.of(setting)).isEmpty() || setting.varies()) {
                throw Refusals.meaningless(
                        call.arguments().get(1).at(),
                        "The second argument of " + call.name()
                                + " must be the same for all rows: a literal or a parameter.");
            }
        }
        Expression argument = call.arguments().get(0);
        boolean truths = function == AggregateFunction.BOOL_AND || function == AggregateFunction.BOOL_OR;
        return new AggregateCall(
                function,
                call.distinct() ? AggregateCall.Mode.DISTINCT : AggregateCall.Mode.ALL,
                truths ? binder.condition(argument) : binder.bind(argument).expr(),
                setting,
                call.at());
    }

    Typed cast(Expression.Cast cast) {
        ColumnType declared = TypeNames.parse(cast.type(), cast.at());
        Expr operand = binder.bind(cast.operand()).expr();
        Expr call = declared.base() == Base.JSON && binding.types.isJson(operand)
                ? operand
                : new Call(ColumnTypes.cast(declared), List.of(operand), cast.at());
        binding.types.declare(call, declared);
        return Typed.of(call, null);
    }

    private static ScalarFunction find(Expression.Function call) {
        ScalarFunction function = Topic.find(call.name());
        if (function != null) {
            return function;
        }
        if (Windows.isFunction(call.name())) {
            throw Refusals.meaningless(call.at(), call.name() + "() needs a window, as in OVER (ORDER BY x).");
        }
        List<String> known = new ArrayList<>(Topic.functionNames());
        known.addAll(AggregateFunction.names());
        String gql = FROM_CYPHER.get(call.name());
        throw Refusals.meaningless(
                call.at(),
                "There is no function " + call.name() + "."
                        + (gql == null
                                ? Spelling.nearest(call.name(), known)
                                : " That is Cypher. In GQL, write " + gql + "."));
    }

    private Typed checked(Expression argument, int index, Signature signature) {
        Typed value = binder.bind(argument);
        if (value.kind() != null && !signature.accepts(index, value.kind())) {
            throw argument.at()
                    .error(
                            ErrorCode.TYPE_ERROR,
                            signature.need(index) + ", but this is " + Mismatch.withArticle(value.kind()) + ".");
        }
        return value;
    }

    /** It is NULL for a NULL element. The parser has made the name a property of the first argument. */
    private Typed propertyExists(Expression.Function call) {
        Expression owner = call.arguments().get(0);
        if (!(owner instanceof Expression.Variable)
                || !(call.arguments().get(1) instanceof Expression.Property property
                        && property.owner().equals(owner))) {
            throw Refusals.meaningless(
                    call.at(), "property_exists takes a variable and a name, as in property_exists(p, age).");
        }
        return Typed.of(
                new Case(
                        null,
                        List.of(new IsNull(binder.bind(owner).expr())),
                        List.of(new Constant(null)),
                        new Not(new IsNull(binder.bind(property).expr()))),
                ValueKind.BOOLEAN);
    }

    private List<Expr> variables() {
        return scope.variables().values().stream()
                .map(Typed::expr)
                .filter(Slot.class::isInstance)
                .toList();
    }

    private static void checkCount(Expression.Function call, Signature signature) {
        int given = call.arguments().size();
        if (given < signature.fewest() || given > signature.most()) {
            int bound = given < signature.fewest() ? signature.fewest() : signature.most();
            String side = given < bound ? "at least " : "at most ";
            throw Refusals.meaningless(
                    call.at(),
                    call.name() + " takes " + (signature.fewest() == signature.most() ? "" : side) + bound
                            + (bound == 1 ? " argument" : " arguments") + ", but is given " + given + ". Write "
                            + signature.usage() + ".");
        }
        Binding.checkWidth(given, "arguments", call.at());
    }
}
