package dev.pergola.query.syntax;

import java.util.List;

/** One item of {@code SET} or {@code REMOVE}. */
public sealed interface Change {
    Name variable();

    record SetProperty(Name variable, Name property, Expression value) implements Change {}

    /** {@code x = map} replaces all properties; {@code x += map} keeps those that the map does not name. */
    record SetProperties(Name variable, Expression map, boolean replace) implements Change {}

    record AddLabels(Name variable, List<Name> labels) implements Change {}

    record RemoveProperty(Name variable, Name property) implements Change {}

    record RemoveLabels(Name variable, List<Name> labels) implements Change {}
}
