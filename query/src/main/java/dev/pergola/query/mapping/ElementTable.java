package dev.pergola.query.mapping;

import dev.pergola.storage.model.Table;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/**
 * A table whose rows are vertices, or edges, under a name of its own.
 *
 * @param key the columns of its key; none if the row's hidden key serves
 */
public record ElementTable(String alias, Table table, IntList key, List<Label> labels) {
    /** A label, and the properties that it exposes. */
    public record Label(String name, List<MappedProperty> properties) {}

    public List<String> labelNames() {
        return labels.stream().map(Label::name).toList();
    }

    /** Those of all its labels. One that several expose comes once for each. */
    public List<MappedProperty> properties() {
        return labels.stream().flatMap(label -> label.properties().stream()).toList();
    }
}
