package dev.pergola.http.server;

import dev.pergola.PergolaException;
import dev.pergola.actors.Failures;
import dev.pergola.http.wire.Problem;
import dev.pergola.query.format.Json;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import org.apache.pekko.http.javadsl.model.ContentType;
import org.apache.pekko.http.javadsl.model.HttpCharsets;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.MediaTypes;
import org.apache.pekko.http.javadsl.model.headers.RawHeader;
import org.slf4j.LoggerFactory;

/** Turns failures into replies. */
final class Problems {
    /** A failure whose status is not the usual one for its code. */
    static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient Problem problem;

        Refusal(Problem problem) {
            super(problem.detail(), null, false, false);
            this.problem = problem;
        }
    }

    private static final ContentType PROBLEM_JSON = MediaTypes.applicationWithFixedCharset(
                    "problem+json", HttpCharsets.UTF_8)
            .toContentType();

    private Problems() {}

    /** A failure that has no code is a fault of ours: it goes to the log, and the caller learns nothing of it. */
    static Problem of(Throwable failure) {
        if (failure instanceof CompletionException && failure.getCause() != null) {
            return of(failure.getCause());
        } else if (failure instanceof CancellationException) {
            return of(Failures.cancelled());
        } else if (failure instanceof Refusal refusal) {
            return refusal.problem;
        } else if (failure instanceof PergolaException coded) {
            return Problem.of(coded);
        } else if (failure instanceof CodedException coded) {
            return new Problem(coded.code(), String.valueOf(coded.getMessage()));
        }
        LoggerFactory.getLogger(Problems.class).error("A request failed unexpectedly.", failure);
        return new Problem(ErrorCode.INTERNAL_ERROR, "The server failed unexpectedly. Its log has the cause.");
    }

    static HttpResponse response(Problem problem) {
        HttpResponse response = HttpResponse.create()
                .withStatus(problem.status())
                .withEntity(PROBLEM_JSON, Json.bytes(problem::writeTo));
        return switch (problem.code()) {
            case UNAUTHORIZED -> response.addHeader(RawHeader.create("WWW-Authenticate", "Bearer"));
            case OVERLOADED ->
                problem.retryable() ? response.addHeader(RawHeader.create("Retry-After", "1")) : response;
            default -> response;
        };
    }
}
