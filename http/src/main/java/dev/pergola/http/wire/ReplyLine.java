package dev.pergola.http.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.Summary;
import dev.pergola.query.format.JsonValueReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of an NDJSON reply. */
public sealed interface ReplyLine {
    record Columns(List<String> names) implements ReplyLine {}

    /** What JSON has no type for, such as a date-time or a vertex, arrives as text or as a map. */
    record Values(List<@Nullable Object> values) implements ReplyLine {}

    record Done(Summary summary) implements ReplyLine {}

    record Failed(Problem problem) implements ReplyLine {}

    @SuppressWarnings("unchecked") // A list value is unmodifiable.
    static ReplyLine read(String line) {
        String what = "A line of the reply";
        Object value = JsonValueReader.PLAIN.read(line.getBytes(UTF_8), what);
        if (value instanceof List<?> values) {
            return new Values((List<@Nullable Object>) values);
        }
        JsonObject object = JsonObject.of(value, what);
        if (object.has("error")) {
            return new Failed(Problem.read(object.object("error")));
        }
        return object.has("done") ? new Done(Statistics.read(object)) : new Columns(object.texts("columns"));
    }
}
