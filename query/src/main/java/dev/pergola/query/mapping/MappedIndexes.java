package dev.pergola.query.mapping;

import dev.pergola.storage.access.AccessPaths;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The tables' indexes as the graph's. A label has an index on some properties if each of its tables has one. */
final class MappedIndexes {
    /** One table's part of an index. */
    record Part(Elements elements, IndexDefinition index, boolean whole, String accessPath) {}

    private final List<IndexDefinition> indexes = new ArrayList<>();
    private final List<List<Part>> parts = new ArrayList<>();

    MappedIndexes(Mapping mapping, Schema names, Schema tables) {
        for (ElementKind kind : ElementKind.values()) {
            for (int label = 0; label < names.labels(kind).size(); label++) {
                addFor(kind, label, mapping.tablesWith(kind, label), tables);
            }
        }
    }

    Schema addedTo(Schema names) {
        Schema schema = names;
        for (IndexDefinition index : indexes) {
            schema = schema.withIndex(index);
        }
        return schema;
    }

    List<Part> partsOf(IndexDefinition index) {
        return parts.get(index.id());
    }

    private void addFor(ElementKind kind, int label, List<Elements> members, Schema tables) {
        List<Map<IntList, Part>> offers =
                members.stream().map(table -> offeredBy(table, tables)).toList();
        for (IntList properties :
                offers.isEmpty() ? List.<IntList>of() : offers.get(0).keySet()) {
            if (offers.stream().allMatch(offer -> offer.containsKey(properties))) {
                List<Part> all =
                        offers.stream().map(offer -> offer.get(properties)).toList();
                boolean unique = all.size() == 1
                        && all.get(0).whole()
                        && all.get(0).index().unique();
                String name = all.stream().map(part -> part.index().name()).collect(Collectors.joining("+"));
                indexes.add(new IndexDefinition(
                        indexes.size(), name, kind, label, properties, unique, IndexDefinition.State.READY));
                parts.add(all);
            }
        }
    }

    /** Each index, by the properties that its leading columns are. */
    private static Map<IntList, Part> offeredBy(Elements elements, Schema tables) {
        Map<IntList, Part> offered = new LinkedHashMap<>();
        for (IndexDefinition index : tables.indexesOf(elements.table)) {
            IntList properties = new IntArrayList();
            for (int column : index.properties()) {
                int property = Arrays.stream(elements.exposed())
                        .filter(id -> elements.columnOf(id) == column)
                        .findFirst()
                        .orElse(-1);
                if (property < 0) {
                    break;
                }
                properties.add(property);
            }
            if (!properties.isEmpty() && index.state() == IndexDefinition.State.READY) {
                boolean whole = properties.size() == index.properties().size();
                Part part = new Part(elements, index, whole, AccessPaths.ofTableIndex(tables, index, true));
                offered.merge(properties, part, (known, other) -> other.whole() && index.unique() ? other : known);
            }
        }
        return offered;
    }
}
