package dev.pergola.query.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code CREATE PROPERTY GRAPH} defines. An empty list of names is one that was left out. */
public record PropertyGraph(Name name, List<Element> vertices, List<Edge> edges) {
    /** It has at least one label. The alias is the table's name if none was given. */
    public record Element(Name table, @Nullable Name alias, List<Name> key, List<Label> labels) {}

    public record Edge(Element rows, End source, End destination) {}

    /** {@code KEY (columns) REFERENCES vertices (referenced)}. */
    public record End(List<Name> columns, Name vertices, List<Name> referenced) {}

    /**
     * A label, and what it exposes.
     *
     * @param name null for the default label
     * @param properties null for all columns, less those in {@code except}
     */
    public record Label(@Nullable Name name, @Nullable List<Property> properties, List<Name> except) {}

    /** The text is the expression as it was written. */
    public record Property(
            Expression value, String text, @Nullable Name name) {}
}
