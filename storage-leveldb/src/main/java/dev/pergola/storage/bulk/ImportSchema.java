package dev.pergola.storage.bulk;

import dev.pergola.storage.graph.IndexRequest;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.SearchOptions;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A graph's names and ready indexes, with those that an import adds. Thread-safe. */
final class ImportSchema {
    private final Schema before;
    private final Names vertexLabels;
    private final Names edgeLabels;
    private final Names properties;
    private final List<IndexDefinition> indexes = new ArrayList<>();
    private final Set<String> indexNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private int nextIndexId;

    ImportSchema(Schema before) {
        this.before = before;
        vertexLabels = new Names(before.labels(ElementKind.VERTEX));
        edgeLabels = new Names(before.labels(ElementKind.EDGE));
        properties = new Names(before.properties());
        nextIndexId = before.nextIndexId();
        for (IndexDefinition index : before.allIndexes()) {
            indexNames.add(index.name());
            if (index.state() == IndexDefinition.State.READY) {
                indexes.add(index);
            }
        }
    }

    synchronized int label(ElementKind kind, String name, boolean exact) {
        return (kind == ElementKind.VERTEX ? vertexLabels : edgeLabels).idOf(name, exact);
    }

    synchronized int property(String name, boolean exact) {
        return properties.idOf(name, exact);
    }

    /** Adds a unique index on a vertex label's ID and returns it, or returns null if there is one. */
    synchronized @Nullable IndexDefinition addIdIndex(int label, int property) {
        String name = vertexLabels.all().get(label) + "_" + properties.all().get(property);
        return add(name.toLowerCase(Locale.ROOT), ElementKind.VERTEX, label, IntList.of(property), true, null);
    }

    /** Adds the index, unless there is one like it, and then returns null. */
    synchronized @Nullable IndexDefinition add(IndexRequest index) {
        return add(index.name(), index.kind(), labelOf(index), keysOf(index), index.unique(), index.search());
    }

    synchronized boolean has(IndexRequest index) {
        return has(index.kind(), labelOf(index), keysOf(index), index.unique(), index.search());
    }

    boolean isAdded(IndexDefinition index) {
        return index.id() >= before.nextIndexId();
    }

    synchronized Schema schema() {
        Schema schema = before.withLabels(ElementKind.VERTEX, vertexLabels.all())
                .withLabels(ElementKind.EDGE, edgeLabels.all())
                .withProperties(properties.all());
        for (IndexDefinition index : before.allIndexes()) {
            if (index.state() != IndexDefinition.State.READY) {
                schema = schema.withoutIndex(index.id());
            }
        }
        for (IndexDefinition index : indexes) {
            schema = isAdded(index) ? schema.withIndex(index) : schema;
        }
        return schema;
    }

    private @Nullable IndexDefinition add(
            String stem, ElementKind kind, int label, IntList keys, boolean unique, @Nullable SearchOptions search) {
        if (has(kind, label, keys, unique, search)) {
            return null;
        }
        String name = stem;
        for (int suffix = 2; !indexNames.add(name); suffix++) {
            name = stem + "_" + suffix;
        }
        IndexDefinition index = new IndexDefinition(
                nextIndexId++, name, kind, label, keys, unique, IndexDefinition.State.READY, search);
        indexes.add(index);
        return index;
    }

    private boolean has(ElementKind kind, int label, IntList keys, boolean unique, @Nullable SearchOptions search) {
        return indexes.stream()
                .anyMatch(index -> index.unique() == unique
                        && Objects.equals(index.search(), search)
                        && index.kind() == kind
                        && index.label() == label
                        && index.properties().equals(keys));
    }

    private int labelOf(IndexRequest index) {
        return label(index.kind(), index.label().text(), index.label().quoted());
    }

    private IntList keysOf(IndexRequest index) {
        return IntList.of(index.properties().stream()
                .mapToInt(name -> property(name.text(), name.quoted()))
                .toArray());
    }
}
