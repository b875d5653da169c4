package dev.pergola.query.procedure;

import dev.pergola.query.aggregate.AggregateFunction;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.function.Topic;
import dev.pergola.query.procedure.Procedure.Cursor;
import dev.pergola.query.procedure.Procedure.Input;
import dev.pergola.query.procedure.Procedure.Output;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The procedures that list what a graph and the language have. */
final class Catalog {
    private static final List<Input> KIND = List.of(Input.optional("kind", ValueKind.TEXT, null));

    static final Procedure LABELS = new Procedure(
            "labels",
            "The labels in use, with how many elements have each; of one kind, 'vertex' or 'edge', if it is given.",
            KIND,
            List.of(text("kind"), text("label"), new Output("count", ValueKind.INTEGER)),
            Catalog::labels);

    static final Procedure PROPERTY_NAMES = new Procedure(
            "property_names",
            "The properties that vertices and edges have ever had, with the types that they have held.",
            KIND,
            List.of(text("kind"), text("name"), new Output("types", ValueKind.LIST)),
            Catalog::propertyNames);

    static final Procedure INDEXES = new Procedure(
            "indexes",
            "The indexes that are ready or being filled.",
            KIND,
            List.of(
                    text("name"),
                    text("kind"),
                    text("label"),
                    new Output("properties", ValueKind.LIST),
                    new Output("unique", ValueKind.BOOLEAN),
                    text("state"),
                    text("type")),
            Catalog::indexes);

    static final Procedure FUNCTIONS = new Procedure(
            "functions",
            "The functions and aggregates.",
            List.of(),
            List.of(text("name"), new Output("aggregate", ValueKind.BOOLEAN)),
            (arguments, run, at) -> functions());

    static final Procedure UNNEST = new Procedure(
            "unnest",
            "The items of a list, as rows.",
            List.of(new Input("list", ValueKind.LIST, true, List.of())),
            List.of(new Output("value", null)),
            (arguments, run, at) -> Cursor.over(((List<?>) Objects.requireNonNull(arguments[0]))
                    .stream().map(Collections::singletonList).toList()));

    private Catalog() {}

    static List<Output> texts(String... names) {
        return Arrays.stream(names).map(Catalog::text).toList();
    }

    private static Cursor labels(@Nullable Object[] arguments, Execution run, Position at) {
        List<ElementKind> kinds = kinds(arguments[0], at);
        schemaOf(run);
        return Cursor.over(GraphListings.labels(run.graph(), kinds));
    }

    private static Cursor propertyNames(@Nullable Object[] arguments, Execution run, Position at) {
        Schema schema = schemaOf(run);
        List<List<Object>> rows = new ArrayList<>();
        for (ElementKind kind : kinds(arguments[0], at)) {
            for (int property = 0; property < schema.properties().size(); property++) {
                int held = schema.kindsHeld(kind, property);
                List<String> types = Arrays.stream(ValueKind.values())
                        .filter(type -> (held & type.bit()) != 0
                                && type != ValueKind.FLOAT
                                && type != ValueKind.DECIMAL
                                && type != ValueKind.DATE)
                        .map(type -> type == ValueKind.INTEGER ? "number" : type.text())
                        .toList();
                if (!types.isEmpty()) {
                    rows.add(List.of(
                            GraphListings.wordFor(kind), schema.properties().name(property), types));
                }
            }
        }
        return Cursor.over(rows);
    }

    private static Cursor indexes(@Nullable Object[] arguments, Execution run, Position at) {
        return Cursor.over(GraphListings.indexes(run.graph().schema(), kinds(arguments[0], at)).stream()
                .map(GraphListings.Index::row)
                .toList());
    }

    private static Cursor functions() {
        List<List<Object>> rows = new ArrayList<>();
        Topic.functionNames().forEach(name -> rows.add(List.of(name, false)));
        AggregateFunction.names().forEach(name -> rows.add(List.of(name, true)));
        return Cursor.over(rows);
    }

    /** A transaction that lists names conflicts with one that adds a name. */
    private static Schema schemaOf(Execution run) {
        if (run.inTransaction()) {
            run.transaction().missedName();
        }
        Schema schema = run.graph().schema();
        run.meter()
                .work((long) schema.properties().size()
                        + schema.labels(ElementKind.VERTEX).size()
                        + schema.labels(ElementKind.EDGE).size());
        return schema;
    }

    private static List<ElementKind> kinds(@Nullable Object wanted, Position at) {
        List<ElementKind> kinds = Arrays.stream(ElementKind.values())
                .filter(kind -> wanted == null || kind.name().equalsIgnoreCase((String) wanted))
                .toList();
        if (kinds.isEmpty()) {
            throw at.error(
                    ErrorCode.INVALID_ARGUMENT, "The kind is " + Literals.show(wanted) + ". Give 'vertex' or 'edge'.");
        }
        return kinds;
    }

    private static Output text(String name) {
        return new Output(name, ValueKind.TEXT);
    }
}
