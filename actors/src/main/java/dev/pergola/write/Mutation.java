package dev.pergola.write;

import dev.pergola.storage.model.ElementKind;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One write of a {@link Batch}, which documents them. */
public sealed interface Mutation {
    /** The kind of the element that it is about. */
    ElementKind kind();

    /** All that it says, as values: a word for its type, and then a fixed number for that type. */
    List<?> content();

    /** With a key it is an upsert, and has one label. */
    record PutVertex(
            List<String> labels, @Nullable Map<String, @Nullable Object> key, Map<String, @Nullable Object> properties)
            implements Mutation {
        @Override
        public ElementKind kind() {
            return ElementKind.VERTEX;
        }

        @Override
        public List<?> content() {
            return Arrays.asList("vertex", labels, key, properties);
        }
    }

    /** With a key it is an upsert. */
    record PutEdge(
            Ref source,
            String label,
            Ref target,
            @Nullable Map<String, @Nullable Object> key,
            Map<String, @Nullable Object> properties)
            implements Mutation {
        @Override
        public ElementKind kind() {
            return ElementKind.EDGE;
        }

        @Override
        public List<?> content() {
            return Arrays.asList("edge", contentOf(source), label, contentOf(target), key, properties);
        }
    }

    record Update(ElementKind kind, Ref element, Patch patch) implements Mutation {
        @Override
        public List<?> content() {
            return List.of("update", kind, contentOf(element), patch.properties(), patch.replaces(), patch.labels());
        }
    }

    record Delete(ElementKind kind, Ref element, boolean detach) implements Mutation {
        @Override
        public List<?> content() {
            return List.of("delete", kind, contentOf(element), detach);
        }
    }

    private static Object contentOf(Ref ref) {
        return ref instanceof Ref.Stored stored
                ? Arrays.asList(stored.id(), stored.expectedVersion())
                : Long.valueOf(((Ref.Earlier) ref).position());
    }
}
