package dev.pergola.actors;

import dev.pergola.query.bind.Mappings;
import dev.pergola.query.mapping.Mapping;
import dev.pergola.query.mapping.MappingText;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.Definition;
import java.util.Comparator;
import java.util.List;

/** {@code SHOW PROPERTY GRAPHS} and {@code DESCRIBE PROPERTY GRAPH}, which read the tables' catalog. */
final class MappingListing {
    private MappingListing() {}

    static Listing of(Statement.ShowMappings show) {
        Name name = show.graph();
        return name == null
                ? new Listing(List.of("name", "definition"), MappingListing::definitions)
                : new Listing(MappingText.COLUMNS, tables -> MappingText.description(find(name, tables)));
    }

    private static List<List<String>> definitions(GraphReader tables) {
        return tables.schema().catalog().mappings().stream()
                .sorted(Comparator.comparing(Definition::name))
                .map(mapping -> List.of(mapping.name(), mapping.text()))
                .toList();
    }

    private static Mapping find(Name name, GraphReader tables) {
        Mapping mapping = Mappings.find(tables.schema(), name.text(), name.quoted());
        if (mapping == null) {
            throw name.at().error(ErrorCode.GRAPH_NOT_FOUND, Mappings.absence(name.text(), tables.schema()));
        }
        return mapping;
    }
}
