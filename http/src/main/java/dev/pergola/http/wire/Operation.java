package dev.pergola.http.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.pergola.operations.Activity;
import dev.pergola.operations.DatabaseCheck;
import dev.pergola.operations.Operations;
import dev.pergola.operations.Progress;
import dev.pergola.query.format.Json;
import dev.pergola.query.format.JsonValueReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An operation whose reply is NDJSON: lines of progress, then one with its result or its error. */
public final class Operation<T> {
    public static final Operation<DatabaseCheck> CHECK =
            new Operation<>("check", Operations::check, OperationResults::writeCheck, OperationResults::readCheck);
    public static final Operation<List<String>> UNFINISHED_JOBS = new Operation<>(
            "unfinished-jobs",
            (operations, graph, progress) -> operations.unfinishedJobs(),
            OperationResults::writeJobs,
            result -> result.texts("jobs"));

    public static final Operation<Activity> ACTIVITY = new Operation<>(
            "activity",
            (operations, graph, progress) -> operations.activity(),
            OperationResults::writeActivity,
            result -> new Activity(result.integer("queries"), result.integer("leases"), result.integer("sessions")));

    /** The one operation whose reply is an archive instead. */
    public static final String BACKUP = "backup";

    public static final String BACKUP_MEDIA_TYPE = "application/zip";

    private interface Call<T> {
        T on(Operations operations, @Nullable String graph, Progress progress);
    }

    private interface Fields<T> {
        void write(T result, JsonGenerator json) throws IOException;
    }

    private final String name;
    private final Call<T> call;
    private final Fields<T> fields;
    private final Function<JsonObject, T> reader;

    private Operation(String name, Call<T> call, Fields<T> fields, Function<JsonObject, T> reader) {
        this.name = name;
        this.call = call;
        this.fields = fields;
        this.reader = reader;
    }

    public static byte[] progressLine(String stage, double fraction) {
        return line(json -> writeProgress(stage, fraction, json));
    }

    static void writeProgress(String stage, double fraction, JsonGenerator json) throws IOException {
        json.writeStringField("stage", stage);
        json.writeNumberField("fraction", fraction);
    }

    /** The last line of work whose result has a {@link RecordForm}. */
    public static byte[] lastLine(Record result, Values values) {
        byte[] json = values.write(new Document().with("done", true).with("result", RecordForm.write(result)));
        return (new String(json, StandardCharsets.UTF_8).strip() + "\n").getBytes(StandardCharsets.UTF_8);
    }

    /** As {@link #read}, for such work. */
    public static <R extends Record> Optional<R> readRecord(String line, Progress progress, Class<R> type) {
        return parse(line, progress).has("done")
                ? Optional.of(RecordForm.read(
                        JsonObject.of(Values.readReply(line.getBytes(StandardCharsets.UTF_8)), "The reply")
                                .object("result"),
                        type))
                : Optional.empty();
    }

    public String name() {
        return name;
    }

    /** Runs the operation, and returns the line with its result. */
    public byte[] run(Operations operations, @Nullable String graph, Progress progress) {
        T result = call.on(operations, graph, progress);
        return line(json -> {
            json.writeBooleanField("done", true);
            fields.write(result, json);
        });
    }

    /** Returns the result or throws the error, if the line is the last. Otherwise it passes the progress on. */
    public Optional<T> read(String line, Progress progress) {
        JsonObject object = parse(line, progress);
        return object.has("done") ? Optional.of(reader.apply(object)) : Optional.empty();
    }

    /** Throws the line's error, or passes its progress on, if it has either. */
    static JsonObject parse(String line, Progress progress) {
        String what = "A line of the reply";
        JsonObject object =
                JsonObject.of(JsonValueReader.PLAIN.read(line.getBytes(StandardCharsets.UTF_8), what), what);
        if (object.has("error")) {
            throw Problem.read(object.object("error")).toException();
        } else if (object.has("stage")) {
            progress.advanced(object.text("stage"), object.real("fraction"));
        }
        return object;
    }

    static byte[] line(Json.Content fields) {
        return Json.bytes(json -> {
            json.writeStartObject();
            fields.writeTo(json);
            json.writeEndObject();
            json.writeRaw('\n');
        });
    }
}
