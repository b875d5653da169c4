package dev.pergola.http.server;

import dev.pergola.http.wire.Problem;
import dev.pergola.storage.error.ErrorCode;
import org.apache.pekko.event.LoggingAdapter;
import org.apache.pekko.http.ParsingErrorHandler;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.scaladsl.model.ErrorInfo;
import org.apache.pekko.http.scaladsl.model.StatusCode;
import org.apache.pekko.http.scaladsl.settings.ServerSettings;

/** Answers what is not HTTP, or has too long an address or header. Pekko HTTP creates it from {@code server.conf}. */
public final class MalformedRequests extends ParsingErrorHandler {
    @Override
    public HttpResponse handle(StatusCode status, ErrorInfo error, LoggingAdapter log, ServerSettings settings) {
        ErrorCode code =
                switch (status.intValue()) {
                    case 413, 414, 431 -> ErrorCode.LIMIT_EXCEEDED;
                    default -> ErrorCode.INVALID_ARGUMENT;
                };
        return Problems.response(new Problem(status.intValue(), code, error.summary() + "."));
    }
}
