package dev.pergola.http.client;

import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Rows;
import dev.pergola.Steps;
import dev.pergola.actors.Failures;
import dev.pergola.http.wire.Headers;
import dev.pergola.http.wire.ReplyFormat;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A text that the server keeps, and runs a statement of for each request. */
final class RemoteSteps implements Steps, Scope {
    private final Transport transport;
    private final Scope outer;
    private final StatementText text;
    private final Supplier<Request> first;
    private volatile boolean begun;

    /** The server's ID for the statements that are left. */
    private volatile @Nullable String rest;

    RemoteSteps(Transport transport, Scope outer, StatementText text, Supplier<Request> first) {
        this.transport = transport;
        this.outer = outer;
        this.text = text;
        this.first = first;
    }

    @Override
    public boolean hasNext() {
        return !begun || rest != null;
    }

    @Override
    public Rows next() {
        return new RemoteRows(nextAsync());
    }

    @Override
    public RemoteAsyncRows nextAsync() {
        return new RemoteAsyncRows(
                Call.of(transport, this, () -> nextRequest().accepting(ReplyFormat.NDJSON_MEDIA_TYPE)));
    }

    @Override
    public void close() {
        String id = takeRest();
        if (id != null) {
            transport.release(id).join();
        }
    }

    @Override
    public void enter(Request request) {
        outer.enter(request);
    }

    @Override
    public void heard(Reply reply) {
        String id = reply.header(Headers.NEXT);
        if (id != null) {
            transport.hold(id);
            rest = id;
        }
        outer.heard(reply);
    }

    @Override
    public void failed(PergolaException failure, boolean answered) {
        outer.failed(failure, answered);
    }

    private Request nextRequest() {
        boolean isFirst = !begun;
        String id = takeRest();
        if (isFirst) {
            return first.get();
        } else if (id == null) {
            throw Failures.noStatementLeft();
        }
        transport.forget(id);
        return Request.post("/sessions/" + id + "/next", Request.Effect.COMMIT)
                .withEffect(() -> text.effect(QueryOptions.DEFAULT) == Request.Effect.COMMIT
                        ? Request.Effect.COMMIT
                        : Request.Effect.PASSING);
    }

    private @Nullable String takeRest() {
        String id = rest;
        rest = null;
        begun = true;
        return id;
    }
}
