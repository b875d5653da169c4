package dev.pergola.actors;

import dev.pergola.query.bind.Parameters;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.value.StorableValues;
import dev.pergola.storage.value.Values;
import dev.pergola.storage.value.VertexRef;
import dev.pergola.write.Mutation;
import dev.pergola.write.Patch;
import dev.pergola.write.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A mutation as a statement's shape and its parameters. */
final class TypedWrite {
    /** Finds what a mutation refers to, and throws if that is missing or at another version. */
    interface References {
        ElementRecord element(ElementKind kind, Ref ref);

        ElementRecord toUpdate(ElementKind kind, Ref ref);

        long endPoint(Ref ref);
    }

    final Map<String, Object> parameters = new Parameters.Normalized();
    final WriteShape shape;

    /** The element that it updates or deletes, or 0. */
    final long element;

    TypedWrite(Mutation mutation, References references) {
        if (mutation instanceof Mutation.Update update) {
            Patch patch = update.patch();
            element = bind(references.toUpdate(update.kind(), update.element()));
            if (update.kind() == ElementKind.EDGE && !patch.labels().isEmpty()) {
                throw invalid("An edge's label cannot change. Delete the edge, and create another.");
            }
            shape = update(patch);
        } else if (mutation instanceof Mutation.Delete delete) {
            element = bind(references.element(delete.kind(), delete.element()));
            shape = new WriteShape.Delete(delete.detach());
        } else if (mutation instanceof Mutation.PutEdge put) {
            element = 0;
            parameters.put(WriteShape.SOURCE, new VertexRef(references.endPoint(put.source())));
            parameters.put(WriteShape.TARGET, new VertexRef(references.endPoint(put.target())));
            shape = put(ElementKind.EDGE, List.of(put.label()), put.key(), put.properties());
        } else {
            Mutation.PutVertex put = (Mutation.PutVertex) mutation;
            if (put.key() != null && put.key().isEmpty()) {
                throw invalid("An upsert of a vertex needs a key of one property or more.");
            }
            element = 0;
            shape = put(ElementKind.VERTEX, put.labels(), put.key(), put.properties());
        }
    }

    static CodedException invalid(String problem) {
        return new CodedException(ErrorCode.INVALID_ARGUMENT, problem);
    }

    private long bind(ElementRecord record) {
        parameters.put(WriteShape.ELEMENT, record instanceof EdgeRecord edge ? edge.ref() : new VertexRef(record.id()));
        return record.id();
    }

    private WriteShape put(
            ElementKind kind,
            List<String> labels,
            @Nullable Map<String, @Nullable Object> key,
            Map<String, @Nullable Object> properties) {
        if (key == null) {
            return new WriteShape.Put(kind, labels, bindValues(properties), null);
        }
        key.forEach((name, value) -> {
            if (value == null) {
                throw invalid("The key " + name + " of an upsert is null, which equals nothing. Give it a value.");
            } else if (properties.containsKey(name)
                    && !Values.same(StorableValues.normalize(value), StorableValues.normalize(properties.get(name)))) {
                throw invalid("An upsert gives " + name + " one value in its key and another in its properties.");
            }
        });
        return new WriteShape.Put(kind, labels, bindValues(key), update(Patch.of(properties)));
    }

    private WriteShape.Update update(Patch patch) {
        List<String> removed = new ArrayList<>();
        patch.properties().forEach((name, value) -> {
            if (value == null) {
                removed.add(name);
            }
        });
        return new WriteShape.Update(patch.replaces(), bindValues(patch.properties()), removed, patch.labels());
    }

    /** Returns the names that have values. */
    private List<String> bindValues(Map<String, @Nullable Object> properties) {
        List<String> names = new ArrayList<>(properties.size());
        properties.forEach((name, value) -> {
            Object stored = StorableValues.normalize(value);
            if (stored != null) {
                names.add(name);
                parameters.put(WriteShape.parameterFor(name), stored);
            }
        });
        return names;
    }
}
