package dev.pergola.query.load.document;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.pergola.query.load.document.JsonKey.Meaning;
import dev.pergola.query.load.table.Column.Role;
import dev.pergola.query.load.table.Contents;
import dev.pergola.query.load.table.Table;
import dev.pergola.query.load.table.Table.Layout;
import dev.pergola.query.load.table.UnreadableTable;
import dev.pergola.storage.value.Literals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns JSON objects into rows of vertices and edges. Properties may stand beside the ID, or under {@code properties}. */
final class JsonElements {
    private static final int SOURCE_BITS = 0x5555_5555;

    private final GraphSpool spool;
    private final boolean export;
    private final Remarks remarks;
    private final Map<String, JsonKey> outerKeys = new LinkedHashMap<>();
    private final Map<String, JsonKey> innerKeys = new HashMap<>();
    private final List<JsonKey> keys = new ArrayList<>();
    private final List<@Nullable Object> values = new ArrayList<>();
    private boolean sawProperties;
    private boolean sawTextEnd;

    JsonElements(GraphSpool spool, boolean export, Remarks remarks) {
        this.spool = spool;
        this.export = export;
        this.remarks = remarks;
    }

    /** Reads the current value. Unless its array settles what it is, the object's own word and then its keys do. */
    void add(JsonText text, Contents expected, boolean settled) throws IOException {
        JsonLocation at = text.mark();
        if (!text.expectObject(expected == Contents.EDGES ? spool.edges : spool.vertices, at)) {
            return;
        }
        keys.clear();
        values.clear();
        collect(text, false);
        int ends = 0;
        boolean hasId = false;
        boolean hasLabels = false;
        boolean graphSon = false;
        int type = -1;
        for (int i = 0; i < keys.size(); i++) {
            JsonKey key = keys.get(i);
            ends |= key.end == JsonKey.NO_END ? 0 : 1 << key.end;
            hasId |= key.meaning == Meaning.ID;
            hasLabels |= key.meaning == Meaning.LABELS && key.name.equals("labels");
            type = key.meaning == Meaning.TYPE ? i : type;
            graphSon |= (key.name.equals("outE") || key.name.equals("inE")) && values.get(i) instanceof Map;
        }
        if (graphSon && sawProperties && !export) {
            throw new UnreadableTable(
                    at.getLineNr(),
                    "this is TinkerPop's GraphSON, with the edges inside the vertices. Write the graph as GraphML.");
        }
        Contents stated = type < 0 ? null : kindNamed(values.get(type));
        boolean isValue = settled
                ? !sawProperties || stated != expected
                : expected == Contents.VERTICES && !sawProperties && ends == 0;
        if (isValue) {
            stated = null;
        } else if (stated != null) {
            values.set(type, null);
        }
        int pairs = ends & ends >>> 1 & SOURCE_BITS;
        int pair = Integer.numberOfTrailingZeros(pairs != 0 ? pairs : ends) / 2;
        Contents contents = stated != null ? stated : expected;
        boolean edge = contents == Contents.ELEMENTS
                ? !hasLabels && ((pairs != 0 && pair != JsonKey.START_AND_END) || (ends != 0 && !hasId))
                : contents == Contents.EDGES;
        RowSpool rows = edge ? spool.edges : spool.vertices;
        rows.begin(at.getLineNr(), at.getColumnNr());
        for (int i = 0; i < keys.size(); i++) {
            Object value = values.get(i);
            if (value != null) {
                put(rows, edge, keys.get(i), value, pair, settled);
            }
        }
        rows.end();
    }

    /** In the node-link form, and so in Graphify's, a node's {@code label} is a name to show. */
    List<Table> finish(boolean nodeLink) {
        boolean displayNames = (nodeLink || column("relation", true) >= 0) && !sawProperties;
        if (!displayNames) {
            takeLabelsFrom(spool.vertices, false, List.of("label"));
        }
        takeLabelsFrom(
                spool.edges,
                true,
                displayNames ? List.of("relation", "type", "label") : List.of("label", "type", "relation"));
        boolean numbered =
                spool.vertices.rows() > 0 && !GraphSpool.isUsed(spool.vertices, GraphSpool.ID) && !takeOtherId();
        if (numbered && (spool.edges.rows() == 0 || sawTextEnd)) {
            throw UnreadableTable.foreign(
                    0,
                    "no object has an id, so there are no vertices in the file. Write {\"nodes\": [{\"id\": ...}],"
                            + " \"edges\": [{\"source\": ..., \"target\": ...}]}, or one such object on each line.");
        } else if (numbered) {
            remarks.add(0, "no node has an id, so each gets its position, counted from 0");
        }
        return spool.finish(Layout.JSON, export, numbered);
    }

    private void collect(JsonText text, boolean inner) throws IOException {
        JsonParser json = text.json;
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            JsonKey key = (inner ? innerKeys : outerKeys).get(name);
            if (key == null) {
                key = new JsonKey(name, inner);
            }
            if (json.nextToken() == JsonToken.START_OBJECT && key.meaning == Meaning.PROPERTIES) {
                sawProperties = true;
                outerKeys.putIfAbsent(name, key);
                collect(text, true);
            } else {
                Object value = text.value();
                if (value != null) {
                    (inner ? innerKeys : outerKeys).putIfAbsent(name, key);
                }
                keys.add(key);
                values.add(value);
            }
        }
    }

    private void put(RowSpool rows, boolean edge, JsonKey key, Object value, int pair, boolean settled) {
        if (edge && key.end != JsonKey.NO_END && key.end / 2 == pair) {
            Object id = value instanceof Map<?, ?> vertex && vertex.get("id") != null ? vertex.get("id") : value;
            sawTextEnd |= !(id instanceof Long);
            requirePlain(rows, key, id, settled);
            rows.put(key.end % 2 == 0 ? GraphSpool.SOURCE : GraphSpool.TARGET, RowSpool.VALUE, id);
        } else if (key.meaning == Meaning.LABELS && areLabels(value)) {
            GraphSpool.putKeyed(rows, GraphSpool.LABELS, RowSpool.VALUE, value);
        } else if (key.meaning == Meaning.ID && !(edge && export)) {
            requirePlain(rows, key, value, settled);
            GraphSpool.putKeyed(rows, GraphSpool.ID, RowSpool.VALUE, value);
        } else if (!isRedundant(edge, key, pair)) {
            if (edge && key.edgeColumn < 0) {
                key.edgeColumn = rows.addColumn(key.name, Role.PROPERTY, null);
            } else if (!edge && key.vertexColumn < 0) {
                key.vertexColumn = rows.addColumn(key.name, Role.PROPERTY, null);
            }
            rows.put(edge ? key.edgeColumn : key.vertexColumn, RowSpool.VALUE, value);
        }
    }

    /** NetworkX's nodes may be tuples. Outside a graph's arrays, such an ID shows that the object is a whole table. */
    private static void requirePlain(RowSpool rows, JsonKey key, Object id, boolean settled) {
        if (!settled && (id instanceof Map || id instanceof List)) {
            rows.fault(Literals.show(key.name) + " holds several values, and an ID is a number or text. "
                    + JsonRows.COLUMNS_ADVICE + ".");
        }
    }

    /** The ends that Graphify's own replace, and what an export says of the store that it came from. */
    private boolean isRedundant(boolean edge, JsonKey key, int pair) {
        return (edge && pair == JsonKey.TRUE_DIRECTION && key.end / 2 == pair + 1)
                || (export && !key.inner && (key.meaning == Meaning.ID || key.name.equals("version")));
    }

    private void takeLabelsFrom(RowSpool rows, boolean edges, List<String> names) {
        if (!GraphSpool.isUsed(rows, GraphSpool.LABELS)) {
            names.stream()
                    .mapToInt(name -> column(name, edges))
                    .filter(column -> column >= 0)
                    .findFirst()
                    .ifPresent(column -> rows.setRole(column, Role.PLAIN_LABEL));
        }
    }

    /** Links that are numbers count their nodes, even if those have names. */
    private boolean takeOtherId() {
        for (String name : sawTextEnd ? List.of("_id", "key", "name") : List.of("_id", "key")) {
            if (column(name, false) >= 0) {
                spool.vertices.setRole(column(name, false), Role.ID);
                remarks.add(0, "no node has an id, so its " + name + " serves as one");
                return true;
            }
        }
        return false;
    }

    private int column(String name, boolean edges) {
        return outerKeys.values().stream()
                .filter(key -> key.name.equalsIgnoreCase(name))
                .mapToInt(key -> edges ? key.edgeColumn : key.vertexColumn)
                .filter(column -> column >= 0)
                .findFirst()
                .orElse(-1);
    }

    private static boolean areLabels(Object value) {
        return value instanceof String
                || (value instanceof List<?> list && list.stream().allMatch(String.class::isInstance));
    }

    private static @Nullable Contents kindNamed(@Nullable Object type) {
        return switch (type instanceof String word ? word : "") {
            case "node", "vertex" -> Contents.VERTICES;
            case "relationship", "edge" -> Contents.EDGES;
            default -> null;
        };
    }
}
