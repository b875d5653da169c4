package dev.pergola.storage.graph;

import static java.util.Objects.requireNonNull;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.access.IndexSpan;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueVector;
import java.util.List;
import java.util.stream.Collectors;

/** Asks unique indexes about an element before it is written. */
public final class UniqueKeys {
    public static final long NOBODY = -1;

    private UniqueKeys() {}

    /** Whether the index is unique, and the element has its label and all of its properties. */
    public static boolean constrains(IndexDefinition index, ElementRecord element) {
        return index.unique()
                && element.hasLabel(index.label())
                && index.properties()
                        .intStream()
                        .allMatch(property -> element.properties().get(property) != null);
    }

    /** Whether another element has this one's values, in a ready index that constrains it. */
    public static boolean isTaken(GraphReader graph, IndexDefinition index, ElementRecord element) {
        long owner = owner(
                graph,
                index,
                index.properties()
                        .intStream()
                        .mapToObj(
                                property -> requireNonNull(element.properties().get(property)))
                        .toList());
        return owner != NOBODY && owner != element.id();
    }

    /** The ID of the first element whose leading properties have these values, or {@link #NOBODY}. */
    public static long owner(GraphReader graph, IndexDefinition index, List<Object> values) {
        ValueVector found = new ValueVector();
        IdCursor cursor = graph.seek(index, IndexSpan.equalTo(values));
        while (cursor.appendNext(found, 1) && found.size() == 0) {
            // A cursor may have more after a call that gave nothing.
        }
        return found.size() == 0 ? NOBODY : found.bits()[0];
    }

    /** Says that an element with this one's values exists. */
    public static String taken(Schema schema, IndexDefinition index, ElementRecord element) {
        return describe(schema, index, element) + " already exists (index " + index.name() + ").";
    }

    /** The error for an element whose values another has, in an index that is ready or being built. */
    static CodedException violation(Schema schema, IndexDefinition index, ElementRecord element) {
        return new CodedException(
                ErrorCode.UNIQUE_VIOLATION,
                index.state() == IndexDefinition.State.READY
                        ? taken(schema, index, element) + " Update that one, or use another key."
                        : "There is more than one " + describe(schema, index, element) + ", which the new unique index "
                                + index.name() + " forbids. Change or delete all but one.");
    }

    /** Such as {@code Person with id = 7}. */
    public static String describe(Schema schema, IndexDefinition index, ElementRecord element) {
        return schema.labelOf(index) + " with "
                + index.properties()
                        .intStream()
                        .mapToObj(property -> schema.nameOf(index, property) + " = "
                                + Literals.show(element.properties().get(property)))
                        .collect(Collectors.joining(" and "));
    }
}
