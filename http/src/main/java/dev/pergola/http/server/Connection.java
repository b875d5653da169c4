package dev.pergola.http.server;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import org.apache.pekko.NotUsed;
import org.apache.pekko.http.javadsl.model.HttpHeader;
import org.apache.pekko.http.javadsl.model.HttpRequest;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.stream.OverflowStrategy;
import org.apache.pekko.stream.javadsl.Flow;

/**
 * One client's connection, which ends the work done for it when the client hangs up. Pekko HTTP would tell of that only
 * by cancelling a reply's stream, at the next write, and a query may run for a long time without writing. Thread-safe.
 */
final class Connection {
    private static final HttpHeader CLOSE = org.apache.pekko.http.javadsl.model.headers.Connection.create("close");

    private final List<Lifetime> requests = new ArrayList<>();
    private boolean gone;

    /** Answers a connection's requests in order, and keeps asking for the next so as to see the end of them. */
    static Flow<HttpRequest, HttpResponse, NotUsed> flow(
            Traffic traffic, BiFunction<HttpRequest, Connection, CompletionStage<HttpResponse>> handler) {
        return Flow.fromGraph(new Arrivals())
                .buffer(1, OverflowStrategy.backpressure())
                .mapAsync(1, call -> handler.apply(call.first(), call.second()))
                .map(response -> traffic.isDraining() ? response.addHeader(CLOSE) : response);
    }

    /** Ends the request if the client hangs up, or already has. */
    void carry(Lifetime request) {
        synchronized (this) {
            requests.removeIf(Lifetime::isOver);
            if (!gone) {
                requests.add(request);
                return;
            }
        }
        request.end();
    }

    void hangUp() {
        List<Lifetime> due;
        synchronized (this) {
            gone = true;
            due = List.copyOf(requests);
        }
        due.forEach(Lifetime::end);
    }
}
