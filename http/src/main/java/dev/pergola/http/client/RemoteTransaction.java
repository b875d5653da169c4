package dev.pergola.http.client;

import dev.pergola.ManualTransaction;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.actors.Failures;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongConsumer;

/** A transaction on a server, which keeps its graph and its budget. */
final class RemoteTransaction extends RemoteWrites implements ManualTransaction {
    private final Pin pin;
    private final List<LongConsumer> afterCommit = new ArrayList<>();
    private final AtomicBoolean mayRetry = new AtomicBoolean();

    private RemoteTransaction(Pin pin) {
        super(pin.transport, pin, QueryOptions.DEFAULT);
        this.pin = pin;
    }

    /** The request is one that the server answers with a transaction's ID. */
    static ManualTransaction begin(Transport transport, Request request) {
        return transport.json(request, opened -> new RemoteTransaction(new Failing(transport, opened.text("id"))));
    }

    @Override
    public void afterCommit(LongConsumer action) {
        afterCommit.add(Objects.requireNonNull(action, "action"));
    }

    @Override
    public OptionalLong tryCommit() {
        long sequence;
        try {
            sequence = transport.json(Call.coded(this::commitRequest), committed -> committed.integer("sequence"));
        } catch (PergolaException e) {
            if (e.errorCode() != ErrorCode.VERSION_CONFLICT) {
                close();
                throw e;
            }
            mayRetry.set(true);
            return OptionalLong.empty();
        }
        transport.forget(pin.id);
        List.copyOf(afterCommit).forEach(action -> action.accept(sequence));
        return OptionalLong.of(sequence);
    }

    @Override
    public ManualTransaction retry() {
        if (!mayRetry.getAndSet(false)) {
            throw new PergolaException(Failures.nothingToRetry());
        }
        ManualTransaction next =
                begin(transport, Request.post("/sessions/" + pin.id + "/retry", Request.Effect.PASSING));
        transport.forget(pin.id);
        return next;
    }

    @Override
    public void close() {
        mayRetry.set(false);
        pin.end(Failures::transactionOver).join();
    }

    private Request commitRequest() {
        pin.checkAlive();
        pin.refuse(Failures::transactionOver);
        return Request.post("/sessions/" + pin.id + "/commit", Request.Effect.COMMIT);
    }

    /** A call that fails ends it, also if the server never saw that call. */
    private static final class Failing extends Pin {
        Failing(Transport transport, String id) {
            super(transport, id);
        }

        @Override
        public void enter(Request request) {
            super.enter(request.inTransaction());
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // The caller does not wait for the rollback.
        public void failed(PergolaException failure, boolean answered) {
            end(
                    failure.errorCode() == ErrorCode.TIMEOUT
                            ? () -> new CodedException(ErrorCode.TIMEOUT, String.valueOf(failure.getMessage()))
                            : Failures::transactionFailed);
        }
    }
}
