package dev.pergola.http.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.pergola.BatchResult;
import dev.pergola.Summary;
import dev.pergola.query.format.JsonValueWriter;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The reply to typed writes: its own fields, such as those of a {@link BatchResult}, and then its statistics. */
public record WriteReply(Document fields, Summary summary) {
    private static final Schema WRITTEN = Schema.object("Written")
            .field("id", Schema.INTEGER, "The ID of the write's element.")
            .field("version", Schema.INTEGER, "The version that the write left it at; 0 if it deleted it.")
            .optional("element", Schema.either(Values.VERTEX, Values.EDGE), "The element. A replay has none.");

    public static final Schema SINGLE = WRITTEN.and(Statistics.ENDING).named("WriteResult");

    public static final Schema BATCH = Schema.object("BatchResult")
            .field("results", WRITTEN.list(), "One for each write.")
            .and(Statistics.ENDING);

    public static WriteReply ofBatch(BatchResult result) {
        List<Document> results = IntStream.range(0, result.ids().size())
                .mapToObj(write -> written(result, write))
                .toList();
        return new WriteReply(new Document().with("results", results), result.summary());
    }

    public static WriteReply ofSingle(BatchResult result) {
        return new WriteReply(written(result, 0), result.summary());
    }

    /** Of a batch, which may have asked for its elements. */
    public static BatchResult read(JsonObject reply, boolean withElements) {
        List<JsonObject> results = reply.objects("results");
        Summary summary = Statistics.read(reply);
        return new BatchResult(
                results.stream().map(result -> result.integer("id")).toList(),
                results.stream().map(result -> result.integer("version")).toList(),
                withElements && !summary.replayed()
                        ? results.stream()
                                .<@Nullable Object>map(result -> result.fields().get("element"))
                                .toList()
                        : List.of(),
                summary);
    }

    void writeTo(JsonGenerator json, JsonValueWriter values) throws IOException {
        json.writeStartObject();
        for (Map.Entry<String, @Nullable Object> field : fields.entrySet()) {
            values.writeField(json, field.getKey(), field.getValue());
        }
        Statistics.writeEnding(summary, json);
        json.writeEndObject();
    }

    private static Document written(BatchResult result, int write) {
        return new Document()
                .with("id", result.ids().get(write))
                .with("version", result.versions().get(write))
                .with(
                        "element",
                        result.elements().isEmpty() ? null : result.elements().get(write));
    }
}
