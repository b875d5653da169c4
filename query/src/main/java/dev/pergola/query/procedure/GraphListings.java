package dev.pergola.query.procedure;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The rows that list a graph's labels and indexes by name, for procedures and for {@code SHOW}. */
public final class GraphListings {
    public record Index(
            String name,
            String kind,
            String label,
            List<String> properties,
            boolean unique,
            String state,
            String type) {
        public List<Object> row() {
            return List.of(name, kind, label, properties, unique, state, type);
        }
    }

    private GraphListings() {}

    /** Kind, label and count, for each label in use. */
    public static List<List<Object>> labels(GraphReader graph, List<ElementKind> kinds) {
        List<List<Object>> rows = new ArrayList<>();
        for (ElementKind kind : kinds) {
            labelsInUse(kind, graph).forEach((label, count) -> rows.add(List.of(wordFor(kind), label, count)));
        }
        return rows;
    }

    /** Each index that is not being dropped. */
    public static List<Index> indexes(Schema schema, List<ElementKind> kinds) {
        return schema.allIndexes().stream()
                .filter(index -> kinds.contains(index.kind()) && index.state() != IndexDefinition.State.DROPPING)
                .sorted(Comparator.comparing(IndexDefinition::name))
                .map(index -> new Index(
                        index.name(),
                        wordFor(index.kind()),
                        schema.labels(index.kind()).name(index.label()),
                        index.properties()
                                .intStream()
                                .mapToObj(schema.properties()::name)
                                .toList(),
                        index.unique(),
                        index.state() == IndexDefinition.State.READY ? "ready" : "building",
                        index.type()))
                .toList();
    }

    public static Map<String, Long> labelsInUse(ElementKind kind, GraphReader graph) {
        NameTable names = graph.schema().labels(kind);
        Map<String, Long> counts = new TreeMap<>();
        for (int label = 0; label < names.size(); label++) {
            long count = graph.count(kind, label);
            if (count > 0) {
                names.partsOf(label).forEach(name -> counts.merge(name, count, Long::sum));
            }
        }
        return counts;
    }

    public static String wordFor(ElementKind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
