package dev.pergola.query.load.table;

import dev.pergola.query.load.table.Column.Role;
import dev.pergola.storage.model.ElementKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What each column of a vertex or edge file is. A role that Gremlin's or neo4j-admin's spelling gives to one column is
 * not also given to another for its plain name.
 *
 * @param titleRows how many rows above it are not blank
 */
public record Header(List<Column> columns, long line, int titleRows) {
    private static final List<String> SOURCES = List.of("source", "from", "src");
    private static final List<String> TARGETS = List.of("target", "to", "dst");

    /** Null unless the cells name a vertex's ID, or an edge's two ends. */
    static @Nullable Header parse(List<String> cells, ElementKind kind, long line, int titleRows) {
        List<Column> columns = new ArrayList<>();
        for (String cell : cells) {
            columns.add(Column.parse(columns.size(), cell));
        }
        Header header = new Header(columns, line, titleRows);
        if (kind == ElementKind.VERTEX) {
            header.assign(Role.ID, "id");
            header.assign(Role.PLAIN_LABEL, "label");
        } else {
            header.assignEnds();
            header.assign(Role.PLAIN_LABEL, "label");
            header.assign(Role.PLAIN_LABEL, "type");
        }
        boolean complete =
                kind == ElementKind.VERTEX ? header.has(Role.ID) : header.has(Role.SOURCE) && header.has(Role.TARGET);
        return complete ? new Header(List.copyOf(columns), line, titleRows) : null;
    }

    public List<Column> all(Role role) {
        return columns.stream().filter(column -> column.role() == role).toList();
    }

    /** The first column with a role that a header of this kind always has. */
    public Column first(Role role) {
        return all(role).get(0);
    }

    private boolean has(Role role) {
        return !all(role).isEmpty();
    }

    /** A pair that belongs together comes first, so that {@code from,to,source} keeps its source as a property. */
    private void assignEnds() {
        for (int pair = 0; pair < SOURCES.size(); pair++) {
            if (named(SOURCES.get(pair)) != null && named(TARGETS.get(pair)) != null) {
                assign(Role.SOURCE, SOURCES.get(pair));
                assign(Role.TARGET, TARGETS.get(pair));
            }
        }
        SOURCES.forEach(name -> assign(Role.SOURCE, name));
        TARGETS.forEach(name -> assign(Role.TARGET, name));
    }

    private void assign(Role role, String name) {
        Column column = named(name);
        if (column == null || has(role) || (role == Role.PLAIN_LABEL && (has(Role.LABEL) || column.type() != null))) {
            return;
        }
        String property = role == Role.ID ? name : column.name();
        columns.set(column.position(), new Column(column.position(), property, role, column.type(), false, null));
    }

    private @Nullable Column named(String name) {
        return columns.stream()
                .filter(column -> column.role() == Role.PROPERTY
                        && !column.list()
                        && column.name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(null);
    }
}
