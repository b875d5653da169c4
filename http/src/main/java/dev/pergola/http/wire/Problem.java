package dev.pergola.http.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.pergola.PergolaException;
import dev.pergola.query.format.JsonValueReader;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.Stream;

/** A failure, as an {@code application/problem+json} document. */
public record Problem(int status, ErrorCode code, String detail, boolean retryable) {
    public static final String MEDIA_TYPE = "application/problem+json";

    public static final Schema SCHEMA = Schema.object("Problem")
            .field(
                    "code",
                    Schema.choice(
                            Stream.of(ErrorCode.values()).map(ErrorCode::text).toList()),
                    "The same on every interface.")
            .field("detail", Schema.TEXT, "What was wrong, where, and what to do.")
            .field("status", Schema.INTEGER, "The HTTP status.")
            .field("retryable", Schema.BOOLEAN, "Whether nothing was changed, and the same request may succeed.");

    public Problem(ErrorCode code, String detail) {
        this(statusOf(code), code, detail);
    }

    public Problem(int status, ErrorCode code, String detail) {
        this(status, code, detail, code.retryable());
    }

    public static Problem of(PergolaException failure) {
        ErrorCode code = failure.errorCode();
        return new Problem(statusOf(code), code, String.valueOf(failure.getMessage()), failure.retryable());
    }

    public static Problem read(byte[] document) {
        return read(JsonObject.of(JsonValueReader.PLAIN.read(document, "The reply"), "The reply"));
    }

    public static Problem read(JsonObject problem) {
        String text = problem.text("code");
        ErrorCode code = Stream.of(ErrorCode.values())
                .filter(known -> known.text().equals(text))
                .findAny()
                .orElse(ErrorCode.INTERNAL_ERROR);
        boolean retryable = Objects.equals(problem.fields().get("retryable"), true);
        return new Problem((int) problem.integer("status"), code, problem.text("detail"), retryable);
    }

    public void writeTo(JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("code", code.text());
        json.writeStringField("detail", detail);
        json.writeNumberField("status", status);
        json.writeBooleanField("retryable", retryable);
        json.writeEndObject();
    }

    public PergolaException toException() {
        return new PergolaException(code, detail, retryable);
    }

    private static int statusOf(ErrorCode code) {
        return switch (code) {
            case SYNTAX_ERROR,
                    TYPE_ERROR,
                    SEMANTIC_ERROR,
                    ARITHMETIC_ERROR,
                    INVALID_ARGUMENT,
                    INVALID_TRANSACTION_STATE,
                    IMPORT_ERROR -> 400;
            case WEIGHT_MISSING,
                    WEIGHT_NOT_NUMERIC,
                    WEIGHT_NEGATIVE,
                    WEIGHT_NOT_FINITE,
                    WEIGHT_OVERFLOW,
                    ENDLESS_PATHS -> 400;
            case UNAUTHORIZED -> 401;
            case FORBIDDEN -> 403;
            case DATABASE_NOT_FOUND, GRAPH_NOT_FOUND, INDEX_NOT_FOUND, VERTEX_NOT_FOUND, EDGE_NOT_FOUND, NOT_FOUND ->
                404;
            case ALREADY_EXISTS,
                    UNIQUE_VIOLATION,
                    VERSION_CONFLICT,
                    REQUEST_CONFLICT,
                    SOURCE_CHANGED,
                    VERTEX_HAS_EDGES -> 409;
            case TABLE_NOT_FOUND, COLUMN_NOT_FOUND -> 404;
            case NOT_NULL_VIOLATION, FOREIGN_KEY_VIOLATION, CHECK_VIOLATION, DEPENDENT_OBJECTS -> 409;
            case BUDGET_EXCEEDED, TIMEOUT, CANCELLED, LIMIT_EXCEEDED -> 422;
            case OVERLOADED, DATABASE_LOCKED, DATABASE_CLOSED -> 503;
            case DISK_FULL -> 507;
            default -> 500;
        };
    }
}
