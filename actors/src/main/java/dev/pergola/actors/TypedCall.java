package dev.pergola.actors;

import dev.pergola.query.QueryEngine;
import dev.pergola.read.Read;
import dev.pergola.storage.error.CodedException;
import dev.pergola.write.Batch;
import dev.pergola.write.Mutation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A call of the typed API: one task, which is made when it starts. */
public final class TypedCall implements Agenda {
    private final Conversation conversation;
    private final CallOptions options;
    private final Function<Delivery, Task> task;
    private final @Nullable List<Mutation> mutations;
    private @Nullable Pin pin;

    private TypedCall(
            Conversation conversation,
            CallOptions options,
            Function<Delivery, Task> task,
            @Nullable List<Mutation> mutations) {
        this.conversation = conversation;
        this.options = options;
        this.task = task;
        this.mutations = mutations;
    }

    public static Call read(Conversation conversation, Read<?> read, CallOptions options, Delivery delivery) {
        QueryEngine engine = conversation.database().engine();
        return reading(conversation, options, delivery, rows -> Request.of(read, engine, options.budget(), rows));
    }

    /** Its output has a row with each mutation's element, if the batch returns them. */
    public static Call apply(Conversation conversation, Batch batch, CallOptions options) {
        List<Mutation> mutations = batch.mutations();
        Task task = new BatchRun.Wanted(mutations, batch.returnsElements(), options.budget());
        return new Call(new TypedCall(conversation, options, rows -> task, mutations), 0, true, Delivery.HOLD);
    }

    /** For a task that changes nothing, and so has no use for a request ID. */
    static Call reading(
            Conversation conversation, CallOptions options, Delivery delivery, Function<Delivery, Task> task) {
        return new Call(new TypedCall(conversation, options, task, null), 0, true, delivery);
    }

    @Override
    public boolean startsQuickly() {
        try {
            return options.requestId() == null
                    && conversation.database().graphs().isOpen(conversation.graphFor(options));
        } catch (CodedException e) {
            // Starting fails in the same way, and reports it.
            return true;
        }
    }

    @Override
    public Outputs start(int position, Delivery delivery) {
        pin = conversation.pin();
        if (mutations != null && options.readOnly()) {
            throw Failures.forbidden("A batch of writes");
        }
        return conversation.start(task.apply(delivery), conversation.graphFor(options), requestId(), options.budget());
    }

    @Override
    public CodedException failed(CodedException error, int position) {
        if (pin != null) {
            pin.callFailed();
        }
        return error;
    }

    private @Nullable RequestId requestId() {
        String name = options.requestId();
        if (name == null || mutations == null) {
            return null;
        }
        List<@Nullable Object> content = new ArrayList<>(List.of(mutations.size()));
        mutations.forEach(mutation -> content.addAll(mutation.content()));
        return RequestId.of(name, content);
    }
}
