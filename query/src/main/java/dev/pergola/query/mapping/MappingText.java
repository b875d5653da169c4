package dev.pergola.query.mapping;

import dev.pergola.query.syntax.Names;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.Direction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A mapping in words. */
public final class MappingText {
    public static final List<String> COLUMNS = List.of(
            "kind",
            "name",
            "table",
            "key",
            "labels",
            "properties",
            "source",
            "destination",
            "source_access",
            "destination_access");

    private MappingText() {}

    /**
     * The statement that defines it, with nothing left to a default. That is what is stored, so no later change to a table
     * can give it another meaning: the statement either means the same, or no longer binds.
     */
    public static String definition(Mapping mapping) {
        Stream<String> vertices =
                Stream.of(mapping.vertexTables(GraphReader.ANY_LABEL)).map(table -> element(table.definition, ""));
        Link[] links = mapping.links(Direction.OUT);
        Stream<String> edges = Stream.of(links)
                .map(link -> element(
                        link.edges().definition,
                        " SOURCE " + reference(link.near()) + " DESTINATION " + reference(link.far())));
        return "CREATE PROPERTY GRAPH " + Names.spell(mapping.name()) + list("VERTEX", vertices)
                + (links.length == 0 ? "" : list("EDGE", edges));
    }

    /** A row of {@link #COLUMNS} for each element table. */
    public static List<List<?>> description(Mapping mapping) {
        List<List<?>> rows = new ArrayList<>();
        for (Elements table : mapping.vertexTables(GraphReader.ANY_LABEL)) {
            rows.add(row(table.definition, null));
        }
        for (Link link : mapping.links(Direction.OUT)) {
            rows.add(row(link.edges().definition, link));
        }
        return rows;
    }

    private static List<?> row(ElementTable table, @Nullable Link link) {
        return Arrays.asList(
                link == null ? "vertex" : "edge",
                table.alias(),
                table.table().name(),
                table.table().namesOf(table.key()),
                table.labelNames(),
                table.properties().stream()
                        .map(MappingText::property)
                        .distinct()
                        .toList(),
                link == null ? null : reference(link.near()),
                link == null ? null : reference(link.far()),
                link == null ? null : link.near().accessPath,
                link == null ? null : link.far().accessPath);
    }

    private static String list(String kind, Stream<String> tables) {
        return tables.collect(Collectors.joining(",\n    ", "\n  " + kind + " TABLES (\n    ", ")"));
    }

    private static String element(ElementTable table, String ends) {
        String name = table.table().name();
        return Names.spell(name)
                + (table.alias().equals(name) ? "" : " AS " + Names.spell(table.alias()))
                + (table.key().isEmpty()
                        ? ""
                        : " KEY " + Names.spell(table.table().namesOf(table.key())))
                + ends
                + table.labels().stream().map(MappingText::label).collect(Collectors.joining());
    }

    private static String label(ElementTable.Label label) {
        return " LABEL " + Names.spell(label.name())
                + (label.properties().isEmpty()
                        ? " NO PROPERTIES"
                        : label.properties().stream()
                                .map(MappingText::property)
                                .collect(Collectors.joining(", ", " PROPERTIES (", ")")));
    }

    private static String property(MappedProperty property) {
        String name = Names.spell(property.name());
        return property.text().equals(name) ? name : property.text() + " AS " + name;
    }

    private static String reference(End end) {
        return "KEY " + Names.spell(end.edges.table.namesOf(end.columns)) + " REFERENCES "
                + Names.spell(end.vertices.definition.alias()) + " "
                + Names.spell(end.vertices.table.namesOf(end.key.properties()));
    }
}
