package dev.pergola.query.load.table;

import dev.pergola.query.load.table.Column.Role;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What each column of a vertex or edge file is. A role that Gremlin's or neo4j-admin's spelling gives to one column is
 * not also given to another for its plain name.
 *
 * @param cells as they are written
 * @param line 0 if the format has no header
 * @param titleRows how many rows above it are not blank
 * @param exact whether Pergola exported the file, so that nothing in it is guessed or tidied, and its ID is not stored
 */
public record Header(
        Contents contents, List<Column> columns, List<String> cells, long line, int titleRows, boolean exact) {
    private static final List<String> SOURCES = List.of("source", "from", "src");
    private static final List<String> TARGETS = List.of("target", "to", "dst");

    /** Null unless the cells name a vertex's ID or an edge's two ends, whichever is wanted. */
    static @Nullable Header parse(List<String> cells, Contents wanted, KeyColumns keys, long line, int titleRows) {
        if (wanted == Contents.ELEMENTS) {
            Header edges = parse(cells, Contents.EDGES, keys, line, titleRows);
            boolean plainEndsOfVertices = edges != null
                    && edges.has(Role.ID)
                    && SOURCES.stream().anyMatch(edges.first(Role.SOURCE)::answersTo);
            return edges == null || plainEndsOfVertices
                    ? parse(cells, Contents.VERTICES, keys, line, titleRows)
                    : edges;
        }
        List<Column> columns = new ArrayList<>();
        for (String cell : cells) {
            Column column = Column.parse(columns.size(), Normalizer.normalize(cell, Normalizer.Form.NFC));
            boolean keepsRole = wanted != Contents.ROWS || column.role() == Role.IGNORED;
            columns.add(
                    keepsRole || column.role() == Role.PROPERTY
                            ? column
                            : column.as(Role.PROPERTY, column.name().isEmpty() ? cell : column.name()));
        }
        Header header = new Header(wanted, columns, cells, line, titleRows, false);
        boolean complete = true;
        if (wanted == Contents.VERTICES) {
            keys.ids().forEach(name -> header.assign(Role.ID, name));
            header.assign(Role.ID, "id");
            header.assign(Role.PLAIN_LABEL, "label");
            complete = header.has(Role.ID);
        } else if (wanted == Contents.EDGES) {
            keys.sources().forEach(name -> header.assign(Role.SOURCE, name));
            keys.targets().forEach(name -> header.assign(Role.TARGET, name));
            header.assignEnds();
            header.assign(Role.PLAIN_LABEL, "label");
            header.assign(Role.PLAIN_LABEL, "type");
            complete = header.has(Role.SOURCE) && header.has(Role.TARGET);
        }
        return complete ? header.with(columns) : null;
    }

    public Header with(List<Column> changed) {
        return new Header(contents, List.copyOf(changed), cells, line, titleRows, exact);
    }

    /** This header as if it declared these types, which are given by the columns' names. */
    public Header withTypes(Map<String, String> types) {
        List<Column> changed = new ArrayList<>(columns);
        types.forEach((name, type) -> {
            Column declared = Column.parse(0, ":" + type);
            changed.replaceAll(column -> column.answersTo(name)
                    ? new Column(
                            column.position(),
                            column.name(),
                            column.role(),
                            declared.type(),
                            declared.list(),
                            column.space())
                    : column);
        });
        return with(changed);
    }

    /** The label that the ID's cell gives to every vertex. */
    public Optional<String> label() {
        return exact
                ? Optional.empty()
                : Column.labelIn(cells.get(first(Role.ID).position()));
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
        String property = role == Role.ID && name.equalsIgnoreCase("id") ? "id" : column.name();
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
