package dev.pergola.http.wire;

import dev.pergola.operations.JobStatus;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.Vertex;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record as a JSON object with a field for each component, and that object's schema. Components are values,
 * constants, such records, and lists or maps of those. One that is {@link Nullable} is left out if it is null.
 */
public final class RecordForm {
    /** The types that are values already, or have a form of their own. */
    private static final Map<Type, Schema> KNOWN = Map.of(
            String.class, Schema.TEXT,
            long.class, Schema.INTEGER,
            Long.class, Schema.INTEGER,
            boolean.class, Schema.BOOLEAN,
            Instant.class, Schema.TIME,
            Vertex.class, Values.VERTEX,
            Edge.class, Values.EDGE,
            JobStatus.class, JobFields.STATUS);

    private RecordForm() {}

    public static Schema schema(Type type) {
        if (KNOWN.containsKey(type)) {
            return KNOWN.get(type);
        } else if (type instanceof ParameterizedType generic) {
            return generic.getRawType() == List.class
                    ? schema(generic.getActualTypeArguments()[0]).list()
                    : Schema.MAP;
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isEnum()) {
            return Schema.choice((Enum<?>[]) plain.getEnumConstants());
        }
        Schema object = plain.isMemberClass() ? Schema.object() : Schema.object(plain.getSimpleName());
        for (RecordComponent part : plain.getRecordComponents()) {
            object = part.getAnnotatedType().isAnnotationPresent(Nullable.class)
                    ? object.optional(part.getName(), schema(part.getGenericType()), "")
                    : object.field(part.getName(), schema(part.getGenericType()), "");
        }
        return object;
    }

    public static Object write(Object value) {
        if (value instanceof JobStatus job) {
            return job.toMap();
        } else if (value instanceof List<?> items) {
            return items.stream().map(RecordForm::write).toList();
        } else if (value instanceof Enum<?> constant) {
            return Document.spelling(constant);
        } else if (!(value instanceof Record) || KNOWN.containsKey(value.getClass())) {
            return value;
        }
        Document object = new Document();
        try {
            for (RecordComponent part : value.getClass().getRecordComponents()) {
                Object content = part.getAccessor().invoke(value);
                object.with(part.getName(), content == null ? null : write(content));
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("a record on the wire must be public", e);
        }
        return object;
    }

    /** Reads what a server wrote as {@link Values#EXACT}. */
    public static <T extends Record> T read(JsonObject object, Class<T> type) {
        RecordComponent[] parts = type.getRecordComponents();
        try {
            return type.getConstructor(
                            Stream.of(parts).map(RecordComponent::getType).toArray(Class<?>[]::new))
                    .newInstance(Stream.of(parts)
                            .map(part -> object.has(part.getName())
                                    ? read(
                                            Objects.requireNonNull(
                                                    object.fields().get(part.getName())),
                                            part.getGenericType())
                                    : null)
                            .toArray());
        } catch (ReflectiveOperationException | IllegalArgumentException | ClassCastException e) {
            throw JsonObject.invalid(
                    "The reply is no " + type.getSimpleName() + ". Use a client of the server's release.");
        }
    }

    private static Object read(Object value, Type type) {
        if (type == JobStatus.class) {
            return JobFields.readStatus(JsonObject.of(value, "A job"));
        } else if (KNOWN.containsKey(type)) {
            return value;
        } else if (type instanceof ParameterizedType generic) {
            return value instanceof List<?> items
                    ? items.stream()
                            .map(item -> read(item, generic.getActualTypeArguments()[0]))
                            .toList()
                    : value;
        }
        Class<?> plain = (Class<?>) type;
        return plain.isEnum()
                ? Stream.of((Enum<?>[]) plain.getEnumConstants())
                        .filter(constant -> Document.spelling(constant).equals(value))
                        .findFirst()
                        .orElseThrow(IllegalArgumentException::new)
                : read(JsonObject.of(value, "A part of the reply"), plain.asSubclass(Record.class));
    }
}
