package dev.pergola.actors;

import dev.pergola.query.procedure.GraphListings;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.Transaction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.StorableValues;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.write.Patch;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A transaction's writes by exact names, which are added to the graph as they are first used. */
final class NamedEdits {
    private final Transaction transaction;
    private Schema schema;

    NamedEdits(Transaction transaction, Schema schema) {
        this.transaction = transaction;
        this.schema = schema;
    }

    /** Throws {@code vertex_not_found} or {@code edge_not_found}. */
    ElementRecord current(ElementKind kind, long id) {
        ElementRecord element = transaction.current(kind, id);
        if (element == null) {
            throw new CodedException(
                    kind == ElementKind.VERTEX ? ErrorCode.VERTEX_NOT_FOUND : ErrorCode.EDGE_NOT_FOUND,
                    "There is no " + GraphListings.wordFor(kind) + " with the ID " + id
                            + "; it may have been deleted.");
        }
        return element;
    }

    /** Lets an upsert look for a key of a kind that its property has never held, which a read would refuse. */
    void expectKey(ElementKind kind, Map<String, @Nullable Object> key) {
        key.forEach((name, value) -> {
            int property = schema.properties().find(name, true);
            if (property != NameTable.UNKNOWN && value != null) {
                transaction.declareKind(kind, property, ValueKind.of(StorableValues.normalize(value)));
            }
        });
    }

    ElementRecord createVertex(List<String> labels, Map<String, @Nullable Object> properties) {
        IntList ids = new IntArrayList(labels.size());
        labels.forEach(label -> ids.add(labelId(ElementKind.VERTEX, label)));
        return current(ElementKind.VERTEX, transaction.createVertex(ids, merged(PropertyMap.EMPTY, properties)));
    }

    ElementRecord createEdge(long source, String label, long target, Map<String, @Nullable Object> properties) {
        int id = labelId(ElementKind.EDGE, label);
        EdgeRef edge = transaction.createEdge(id, source, target, merged(PropertyMap.EMPTY, properties));
        return current(ElementKind.EDGE, edge.id());
    }

    ElementRecord update(ElementRecord element, Patch patch) {
        PropertyMap properties =
                merged(patch.replaces() ? PropertyMap.EMPTY : element.properties(), patch.properties());
        if (element.kind() == ElementKind.EDGE && !patch.labels().isEmpty()) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT, "An edge's label cannot change. Delete the edge, and create another.");
        }
        IntList labels = new IntArrayList(element.labels());
        patch.labels().forEach((label, added) -> {
            if (added) {
                labels.add(labelId(ElementKind.VERTEX, label));
            } else {
                labels.rem(schema.labels(ElementKind.VERTEX).find(label, true));
            }
        });
        return store(element, labels, properties);
    }

    /** Leaves the element, and so its version, as it is if it already has these properties. */
    ElementRecord updateIfDifferent(ElementRecord element, Map<String, @Nullable Object> changes) {
        PropertyMap properties = merged(element.properties(), changes);
        return properties.equals(element.properties()) ? element : store(element, element.labels(), properties);
    }

    /** Throws {@code vertex_has_edges} at once. */
    void delete(ElementRecord element) {
        if (element instanceof EdgeRecord edge) {
            transaction.deleteEdge(edge.ref());
        } else {
            transaction.deleteVertex(element.id());
            transaction.reader();
        }
    }

    EdgeRef refOf(Edge edge) {
        return new EdgeRef(edge.id(), labelId(ElementKind.EDGE, edge.label()), edge.source(), edge.target());
    }

    /** The element as a result shows it. */
    Object named(ElementRecord element) {
        return element instanceof EdgeRecord edge ? schema.named(edge) : schema.named((VertexRecord) element);
    }

    private ElementRecord store(ElementRecord element, IntList labels, PropertyMap properties) {
        if (element instanceof EdgeRecord edge) {
            transaction.updateEdge(edge.ref(), properties);
        } else {
            transaction.updateVertex(element.id(), labels, properties);
        }
        return current(element.kind(), element.id());
    }

    private PropertyMap merged(PropertyMap old, Map<String, @Nullable Object> changes) {
        if (changes.isEmpty()) {
            return old;
        }
        List<String> set = new ArrayList<>(changes.size());
        changes.forEach((name, value) -> {
            if (value != null) {
                set.add(name);
            }
        });
        declare(schema.withProperties(set));
        int[] ids = new int[old.size() + set.size()];
        @Nullable Object[] values = new Object[ids.length];
        for (int i = 0; i < old.size(); i++) {
            ids[i] = old.idAt(i);
            values[i] = changes.containsKey(schema.properties().name(ids[i])) ? null : old.valueAt(i);
        }
        for (int i = 0; i < set.size(); i++) {
            ids[old.size() + i] = schema.properties().find(set.get(i), true);
            values[old.size() + i] = StorableValues.normalize(changes.get(set.get(i)));
        }
        return PropertyMap.of(ids, values);
    }

    private int labelId(ElementKind kind, String label) {
        if (schema.labels(kind).find(label, true) == NameTable.UNKNOWN) {
            declare(schema.withLabels(kind, List.of(label)));
        }
        return schema.labels(kind).find(label, true);
    }

    private void declare(Schema extended) {
        if (!extended.hasNamesOf(schema)) {
            schema = extended;
            transaction.declareNames(extended);
        }
    }
}
