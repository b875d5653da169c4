package dev.pergola.http.wire;

import dev.pergola.QueryOptions;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.write.Batch;
import dev.pergola.write.Mutation;
import dev.pergola.write.Patch;
import dev.pergola.write.Ref;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@link Batch} in JSON, and the single writes that are batches of one. */
public final class WriteRequest {
    private static final Schema REFERENCE_OBJECT = Schema.object("Reference")
            .optional("id", Schema.INTEGER, "A stored element.")
            .optional("version", Schema.INTEGER, "The version that it must be at.")
            .optional(
                    "write", Schema.INTEGER, "Instead, the element of an earlier write of the batch, counted from 0.");

    private static final Schema REFERENCE = Schema.either(Schema.INTEGER, REFERENCE_OBJECT);

    private static final Schema PROPERTIES =
            Schema.object().optional("properties", Schema.MAP, "The properties to set. A null removes one.");

    private static final Schema KEY = Schema.object()
            .optional(
                    "key",
                    Schema.MAP,
                    "Makes it an upsert: the element with these properties is updated if there is one.");

    private static final Schema VERTEX = Schema.object()
            .optional("labels", Schema.TEXT.list(), "A vertex's labels; exactly one with a key.")
            .and(KEY)
            .and(PROPERTIES);

    private static final Schema EDGE = Schema.object()
            .field("source", REFERENCE, "The vertex that the edge leaves.")
            .field("label", Schema.TEXT, "The edge's label.")
            .field("target", REFERENCE, "The vertex that the edge arrives at.")
            .and(KEY)
            .and(PROPERTIES);

    private static final Schema PATCH = PROPERTIES
            .optional("replace", Schema.BOOLEAN, "Remove the properties that are not named.")
            .optional("addLabels", Schema.TEXT.list(), "For a vertex.")
            .optional("removeLabels", Schema.TEXT.list(), "For a vertex.");

    private static final Schema ELEMENT =
            Schema.object().field("element", REFERENCE, "The element to update or delete.");

    private static final Schema OPTIONS = CallFields.REQUEST_ID.and(CallFields.BUDGET);

    public static final Schema PUT_VERTEX = VERTEX.and(OPTIONS).named("PutVertex");
    public static final Schema PUT_EDGE = EDGE.and(OPTIONS).named("PutEdge");

    public static final Schema UPDATE = PATCH.optional(
                    "version", Schema.INTEGER, "The version that the element must be at.")
            .and(OPTIONS)
            .named("Update");

    /** What a write of a batch does. */
    private enum Op {
        PUT_VERTEX,
        PUT_EDGE,
        UPDATE_VERTEX,
        UPDATE_EDGE,
        DELETE_VERTEX,
        DELETE_EDGE
    }

    private static final Schema OP = Schema.object().field("op", Schema.choice(Op.values()), "What the write does.");
    private static final Schema DETACH =
            Schema.object().optional("detach", Schema.BOOLEAN, "Delete a vertex's edges too.");

    private static final Map<Op, Schema> FIELDS = Map.of(
            Op.PUT_VERTEX, OP.and(VERTEX),
            Op.PUT_EDGE, OP.and(EDGE),
            Op.UPDATE_VERTEX, OP.and(ELEMENT).and(PATCH),
            Op.UPDATE_EDGE, OP.and(ELEMENT).and(PATCH),
            Op.DELETE_VERTEX, OP.and(ELEMENT).and(DETACH),
            Op.DELETE_EDGE, OP.and(ELEMENT));

    private static final Schema WRITE = OP.named("Write")
            .optional("element", REFERENCE, "The element to update or delete.")
            .optional("source", REFERENCE, "The vertex that a new edge leaves.")
            .optional("label", Schema.TEXT, "A new edge's label.")
            .optional("target", REFERENCE, "The vertex that a new edge arrives at.")
            .optional("labels", Schema.TEXT.list(), "A new vertex's labels.")
            .and(KEY)
            .and(PATCH)
            .and(DETACH);

    public static final Schema BATCH = Schema.object("Batch")
            .field("writes", WRITE.list(), "They are applied in order.")
            .optional("returnElements", Schema.BOOLEAN, "Have the reply hold each element as its write left it.")
            .and(OPTIONS);

    private final Batch batch = new Batch();
    private final List<Ref> earlier = new ArrayList<>();

    private WriteRequest() {}

    public static Batch readBatch(JsonObject request) {
        WriteRequest writes = new WriteRequest();
        for (JsonObject write : request.objects("writes")) {
            Op op = write.choice("op", Op.values());
            writes.earlier.add(writes.add(op, write.fitting(Objects.requireNonNull(FIELDS.get(op)))));
        }
        return request.flag("returnElements") ? writes.batch.returningElements() : writes.batch;
    }

    /** Reads {@link #PUT_VERTEX} or {@link #PUT_EDGE}. */
    public static Batch readPut(ElementKind kind, JsonObject request) {
        WriteRequest writes = new WriteRequest();
        writes.add(kind == ElementKind.VERTEX ? Op.PUT_VERTEX : Op.PUT_EDGE, request);
        return writes.batch.returningElements();
    }

    /** Reads {@link #UPDATE}. */
    public static Batch readUpdate(ElementKind kind, long id, JsonObject request) {
        WriteRequest writes = new WriteRequest();
        writes.update(kind, stored(id, request), request);
        return writes.batch.returningElements();
    }

    public static Document write(Batch batch, QueryOptions options) {
        return CallFields.budgetOf(options)
                .with("requestId", options.requestId())
                .with("returnElements", batch.returnsElements())
                .with(
                        "writes",
                        batch.mutations().stream().map(WriteRequest::write).toList());
    }

    private Ref add(Op op, JsonObject write) {
        return switch (op) {
            case PUT_VERTEX -> putVertex(write);
            case PUT_EDGE -> putEdge(write);
            case UPDATE_VERTEX -> update(ElementKind.VERTEX, reference(write, "element"), write);
            case UPDATE_EDGE -> update(ElementKind.EDGE, reference(write, "element"), write);
            case DELETE_VERTEX ->
                write.flag("detach")
                        ? batch.detachDeleteVertex(reference(write, "element"))
                        : batch.deleteVertex(reference(write, "element"));
            case DELETE_EDGE -> batch.deleteEdge(reference(write, "element"));
        };
    }

    private Ref putVertex(JsonObject write) {
        List<String> labels = write.textsOrNone("labels");
        if (!write.has("key")) {
            return batch.createVertex(labels, write.values("properties"));
        } else if (labels.size() != 1) {
            throw JsonObject.invalid("A vertex with a \"key\" must have exactly one label.");
        }
        return batch.upsertVertex(labels.get(0), write.values("key"), write.values("properties"));
    }

    private Ref putEdge(JsonObject write) {
        Ref source = reference(write, "source");
        Ref target = reference(write, "target");
        return write.has("key")
                ? batch.upsertEdge(source, write.text("label"), target, write.values("key"), write.values("properties"))
                : batch.createEdge(source, write.text("label"), target, write.values("properties"));
    }

    private Ref update(ElementKind kind, Ref element, JsonObject write) {
        Map<String, Boolean> labels = new LinkedHashMap<>();
        write.textsOrNone("addLabels").forEach(label -> labels.put(label, true));
        for (String label : write.textsOrNone("removeLabels")) {
            if (Objects.equals(labels.put(label, false), true)) {
                throw JsonObject.invalid("The label " + label + " is both added and removed.");
            }
        }
        Patch patch = new Patch(write.values("properties"), write.flag("replace"), labels);
        return kind == ElementKind.VERTEX ? batch.updateVertex(element, patch) : batch.updateEdge(element, patch);
    }

    private Ref reference(JsonObject write, String field) {
        if (!(write.fields().get(field) instanceof Map<?, ?>)) {
            return Ref.of(write.integer(field));
        }
        JsonObject reference = write.object(field).fitting(REFERENCE_OBJECT);
        if (!reference.has("write")) {
            return stored(reference.integer("id"), reference);
        }
        long position = reference.integer("write");
        if (position < 0 || position >= earlier.size() || reference.has("id") || reference.has("version")) {
            throw JsonObject.invalid(
                    "In a reference, \"write\" stands alone and names an earlier write, counted from 0. There are "
                            + earlier.size() + " before this one.");
        }
        return earlier.get((int) position);
    }

    private static Ref stored(long id, JsonObject withVersion) {
        return withVersion.has("version") ? Ref.of(id, withVersion.integer("version")) : Ref.of(id);
    }

    private static Document write(Mutation mutation) {
        boolean vertex = mutation.kind() == ElementKind.VERTEX;
        if (mutation instanceof Mutation.PutVertex put) {
            return putting(Op.PUT_VERTEX, put.key(), put.properties()).with("labels", put.labels());
        } else if (mutation instanceof Mutation.PutEdge put) {
            return putting(Op.PUT_EDGE, put.key(), put.properties())
                    .with("source", write(put.source()))
                    .with("label", put.label())
                    .with("target", write(put.target()));
        } else if (mutation instanceof Mutation.Update update) {
            Patch patch = update.patch();
            return putting(vertex ? Op.UPDATE_VERTEX : Op.UPDATE_EDGE, null, patch.properties())
                    .with("element", write(update.element()))
                    .with("replace", patch.replaces() ? true : null)
                    .with("addLabels", labelsOf(patch, true))
                    .with("removeLabels", labelsOf(patch, false));
        }
        Mutation.Delete delete = (Mutation.Delete) mutation;
        return new Document()
                .with("op", vertex ? Op.DELETE_VERTEX : Op.DELETE_EDGE)
                .with("element", write(delete.element()))
                .with("detach", delete.detach() ? true : null);
    }

    private static Document putting(Op op, @Nullable Map<String, ?> key, Map<String, ?> properties) {
        return new Document()
                .with("op", op)
                .with("key", key == null ? null : Values.normalized(key))
                .with("properties", properties.isEmpty() ? null : Values.normalized(properties));
    }

    private static @Nullable List<String> labelsOf(Patch patch, boolean added) {
        List<String> labels = patch.labels().entrySet().stream()
                .filter(label -> label.getValue() == added)
                .map(Map.Entry::getKey)
                .toList();
        return labels.isEmpty() ? null : labels;
    }

    private static Object write(Ref ref) {
        if (ref instanceof Ref.Stored stored) {
            return stored.expectedVersion() == null
                    ? Long.valueOf(stored.id())
                    : new Document().with("id", stored.id()).with("version", stored.expectedVersion());
        }
        return new Document().with("write", ((Ref.Earlier) ref).position());
    }
}
