package dev.pergola.query.bind;

import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.CallStep;
import dev.pergola.query.procedure.Procedure;
import dev.pergola.query.procedure.Procedures;
import dev.pergola.query.procedure.Searches;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.model.ElementKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Binds {@code CALL}: arguments by position and then by name, and the columns that it yields. */
final class CallBinder {
    private static final Map<String, ElementKind> LABEL_INPUTS =
            Map.of("vertex_labels", ElementKind.VERTEX, "edge_labels", ElementKind.EDGE);

    private CallBinder() {}

    /** Returns the yielded columns, which are the result if no clause follows. */
    static ReturnBinder.Result bind(Clause.Call call, Binding binding, Scope scope) {
        Procedure procedure = Procedures.find(call.procedure().text());
        if (procedure == null) {
            throw unknown(
                    "There is no procedure ",
                    call.procedure(),
                    Procedures.ALL.stream().map(Procedure::name).toList(),
                    "");
        }
        List<Expr> arguments = arguments(call, procedure, new ExpressionBinder(binding, scope));
        lookUpLabels(procedure, arguments, call.at(), binding.names);
        if (Searches.includes(procedure)) {
            lookUpFilterKeys(call, binding.names);
        }
        List<String> outputs =
                procedure.outputs().stream().map(Procedure.Output::name).toList();
        List<Slot> slots = outputs.stream().map(binding::slot).toList();
        binding.steps.add(new CallStep(procedure, arguments, slots, call.at()));

        List<Clause.Yield> yields = call.yields().isEmpty()
                ? outputs.stream()
                        .map(name -> new Clause.Yield(new Name(name, false, call.at()), null))
                        .toList()
                : call.yields();
        Scope yielded = new Scope(null);
        List<Slot> columns = new ArrayList<>();
        for (Clause.Yield item : yields) {
            int position = positionOf(item.column(), outputs, "column", procedure);
            Name name = Objects.requireNonNullElse(item.alias(), item.column());
            Typed value = Typed.of(
                    slots.get(position), procedure.outputs().get(position).kind());
            scope.declare(name, value);
            yielded.put(name.text(), value);
            columns.add(slots.get(position));
        }
        return new ReturnBinder.Result(List.copyOf(yielded.variables().keySet()), columns, yielded);
    }

    private static List<Expr> arguments(Clause.Call call, Procedure procedure, ExpressionBinder values) {
        List<String> inputs =
                procedure.inputs().stream().map(Procedure.Input::name).toList();
        Map<Integer, Expr> given = new HashMap<>();
        boolean named = false;
        for (Clause.Argument argument : call.arguments()) {
            Name name = argument.name();
            Position at = argument.value().at();
            int position = name == null ? given.size() : positionOf(name, inputs, "argument", procedure);
            if (name == null && named) {
                throw Refusals.meaningless(at, "After a named argument, all must be named: name => value.");
            } else if (position >= inputs.size()) {
                throw Refusals.meaningless(at, "There are too many arguments." + usage(procedure));
            } else if (given.put(position, values.bind(argument.value()).expr()) != null) {
                throw Refusals.meaningless(at, "The argument " + inputs.get(position) + " is given twice. Keep one.");
            }
            named = name != null;
        }
        List<Expr> arguments = new ArrayList<>();
        for (Procedure.Input input : procedure.inputs()) {
            if (input.required() && !given.containsKey(arguments.size())) {
                throw Refusals.meaningless(
                        call.at(), "The argument " + input.name() + " is missing." + usage(procedure));
            }
            arguments.add(given.getOrDefault(arguments.size(), new Constant(input.otherwise())));
        }
        return arguments;
    }

    /** Warns of the labels in constant arguments that the graph has never had, as a pattern does. */
    private static void lookUpLabels(Procedure procedure, List<Expr> arguments, Position at, GraphNames names) {
        for (int i = 0; i < arguments.size(); i++) {
            ElementKind kind = LABEL_INPUTS.get(procedure.inputs().get(i).name());
            if (kind != null && arguments.get(i) instanceof Constant constant) {
                Stream<?> labels =
                        constant.value() instanceof List<?> list ? list.stream() : Stream.of(constant.value());
                labels.filter(String.class::isInstance)
                        .forEach(label -> names.label(kind, new Name((String) label, false, at)));
            }
        }
    }

    /** The same for the properties in a search's filter, its only map. A table's search checks its columns itself. */
    private static void lookUpFilterKeys(Clause.Call call, GraphNames names) {
        for (Clause.Argument argument : call.arguments()) {
            if (argument.value() instanceof Expression.MapOf filter
                    && names.schema().catalog().tables().isEmpty()) {
                filter.entries().forEach(entry -> names.property(entry.key()));
            }
        }
    }

    private static int positionOf(Name name, List<String> names, String what, Procedure procedure) {
        int position = names.indexOf(Scope.fold(name.text()));
        if (position < 0) {
            throw unknown(procedure.name() + " has no " + what + " ", name, names, usage(procedure));
        }
        return position;
    }

    private static CodedException unknown(String problem, Name name, List<String> known, String usage) {
        return Refusals.meaningless(
                name.at(), problem + name.text() + "." + Spelling.nearest(name.text(), known) + usage);
    }

    private static String usage(Procedure procedure) {
        return " Call it as " + procedure.signature() + ".";
    }
}
