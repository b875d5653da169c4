package dev.pergola.http.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.query.format.Json;
import dev.pergola.query.format.JsonValueReader;
import dev.pergola.query.format.JsonValueWriter;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.GraphPath;
import dev.pergola.storage.value.StorableValues;
import dev.pergola.storage.value.Vertex;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How values travel. */
public enum Values {
    /** As plain JSON in replies, and with a few tags in requests. */
    PLAIN(JsonValueReader.TAGGED, JsonValueWriter.PLAIN),

    /** With a tag on all that JSON has no type for. */
    EXACT(JsonValueReader.EXACT, JsonValueWriter.EXACT);

    public static final Schema VERTEX = Schema.object("Vertex")
            .field("id", Schema.INTEGER, "The element ID, which is not a property.")
            .field("labels", Schema.TEXT.list(), "Its labels.")
            .field("properties", Schema.MAP, "Its properties.")
            .field("version", Schema.INTEGER, "Starts at 1, and rises with each commit that changes it.");

    public static final Schema EDGE = Schema.object("Edge")
            .field("id", Schema.INTEGER, "The element ID, which is not a property.")
            .field("label", Schema.TEXT, "Its label.")
            .field("source", Schema.INTEGER, "The vertex that it leaves.")
            .field("target", Schema.INTEGER, "The vertex that it arrives at.")
            .field("properties", Schema.MAP, "Its properties.")
            .field("version", Schema.INTEGER, "Starts at 1, and rises with each commit that changes it.");

    /** A reply's own levels, those of a path and its elements, and what a query may wrap around a stored value. */
    private static final JsonValueReader REPLIES =
            JsonValueReader.EXACT.inside(2 * StorableValues.MAX_NESTING).with(Values::element);

    @SuppressWarnings("ImmutableEnumChecker") // It is immutable.
    private final JsonValueReader reader;

    private final JsonValueWriter writer;

    Values(JsonValueReader reader, JsonValueWriter writer) {
        this.reader = reader;
        this.writer = writer;
    }

    /** So many levels lie around the request's values, and do not count as nesting. */
    public JsonObject readRequest(byte[] body, int levels) {
        String what = "The request body";
        return JsonObject.of(reader.inside(levels).read(body, what), what);
    }

    /** Reads what a server wrote as {@link #EXACT}. */
    public static @Nullable Object readReply(byte[] json) {
        return REPLIES.read(json, "The reply");
    }

    /** A whole document, which is a value or a {@link WriteReply}, with a line break after it. */
    public byte[] write(Object document) {
        return Json.bytes(json -> {
            if (document instanceof WriteReply reply) {
                reply.writeTo(json, writer);
            } else {
                writer.write(json, document);
            }
            json.writeRaw('\n');
        });
    }

    /** On one line, with all else than printable ASCII escaped. */
    public static String writeInAscii(Object document) {
        return new String(
                Json.bytes(json -> JsonValueWriter.PLAIN.write(json.setHighestNonEscapedChar('~'), document)), UTF_8);
    }

    JsonValueWriter writer() {
        return writer;
    }

    /** A caller's objects as values. Each may be nested as deeply as any value. */
    public static Document normalized(Map<String, ?> objects) {
        Document values = new Document();
        objects.forEach((name, object) -> values.put(name, StorableValues.normalize(object)));
        return values;
    }

    private static Object element(String tag, @Nullable Object content) {
        JsonObject fields = JsonObject.of(content, tag);
        return switch (tag) {
            case JsonValueWriter.VERTEX_TAG ->
                new Vertex(
                        fields.integer("id"),
                        fields.texts("labels"),
                        fields.presentValues("properties"),
                        fields.integer("version"));
            case JsonValueWriter.EDGE_TAG ->
                new Edge(
                        fields.integer("id"),
                        fields.text("label"),
                        fields.integer("source"),
                        fields.integer("target"),
                        fields.presentValues("properties"),
                        fields.integer("version"));
            case JsonValueWriter.PATH_TAG ->
                new GraphPath(
                        fields.list("vertices").stream().map(Vertex.class::cast).toList(),
                        fields.list("edges").stream().map(Edge.class::cast).toList());
            default ->
                throw JsonObject.invalid("The reply has a value of the unknown kind " + tag + ". Use a newer client.");
        };
    }
}
