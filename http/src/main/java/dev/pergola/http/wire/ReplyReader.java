package dev.pergola.http.wire;

import dev.pergola.Result;
import dev.pergola.ResultBatch;
import dev.pergola.Row;
import dev.pergola.Summary;
import dev.pergola.storage.model.ColumnType;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the replies of {@link ReplyFormat}, with exact values, back into results. One thread at a time. */
public final class ReplyReader {
    private record ReadRow(List<String> columns, List<@Nullable Object> values) implements Row {
        @Override
        public String toString() {
            return toMap().toString();
        }
    }

    /** The start of a JSON array, and then the line that has not ended yet. */
    private final ByteArrayOutputStream unfinished = new ByteArrayOutputStream();

    private List<String> columns = List.of();
    private List<@Nullable ColumnType> types = List.of();
    private List<Row> rows = new ArrayList<>();
    private @Nullable Summary summary;
    private @Nullable Problem problem;

    /** For NDJSON. */
    public ReplyReader() {
        unfinished.write('[');
    }

    public static Result readWhole(JsonObject reply) {
        List<String> columns = reply.texts("columns");
        return new Result(
                columns,
                typesIn(reply),
                reply.list("rows").stream().map(row -> rowOf(columns, row)).toList(),
                Statistics.read(reply));
    }

    /** Takes the next bytes of NDJSON. */
    public void add(byte[] bytes) {
        int end = bytes.length - 1;
        while (end >= 0 && bytes[end] != '\n') {
            end--;
        }
        if (end >= 0) {
            // A line break is never inside a value, so the whole lines can be read at once, as an array.
            for (int i = 0; i < end; i++) {
                bytes[i] = bytes[i] == '\n' ? (byte) ',' : bytes[i];
            }
            bytes[end] = ']';
            unfinished.write(bytes, 0, end + 1);
            ((List<?>) Objects.requireNonNull(Values.readReply(unfinished.toByteArray()))).forEach(this::addLine);
            unfinished.reset();
            unfinished.write('[');
        }
        unfinished.write(bytes, end + 1, bytes.length - end - 1);
    }

    public boolean hasRows() {
        return !rows.isEmpty();
    }

    /** Whether the last line has been read. */
    public boolean hasEnded() {
        return summary != null || problem != null;
    }

    /** The rows since the last batch. After them, it throws the error that the reply ended with. */
    public ResultBatch take() {
        if (problem != null && rows.isEmpty()) {
            throw problem.toException();
        }
        ResultBatch batch = new ResultBatch(columns, types, Collections.unmodifiableList(rows), summary);
        rows = new ArrayList<>();
        return batch;
    }

    private void addLine(@Nullable Object line) {
        if (line instanceof List<?>) {
            rows.add(rowOf(columns, line));
            return;
        }
        JsonObject object = JsonObject.of(line, "A line of the reply");
        if (object.has("error")) {
            problem = Problem.read(object.object("error"));
        } else if (object.has("done")) {
            summary = Statistics.read(object);
        } else {
            columns = object.texts("columns");
            types = typesIn(object);
        }
    }

    private static List<@Nullable ColumnType> typesIn(JsonObject reply) {
        return reply.list("types").stream()
                .<@Nullable ColumnType>map(name -> name == null ? null : ColumnType.valueOf((String) name))
                .toList();
    }

    @SuppressWarnings("unchecked") // A list value is unmodifiable.
    private static Row rowOf(List<String> columns, @Nullable Object values) {
        return new ReadRow(columns, (List<@Nullable Object>) Objects.requireNonNull(values));
    }
}
