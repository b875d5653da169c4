package dev.pergola;

import dev.pergola.actors.Call;
import dev.pergola.actors.Outcome;
import dev.pergola.actors.Output;
import dev.pergola.actors.TypedCall;
import dev.pergola.write.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Typed reads and writes in this process. */
abstract class EmbeddedWrites extends EmbeddedReads implements GraphWrites {
    EmbeddedWrites(Caller caller) {
        super(caller);
    }

    @Override
    public final BatchResult apply(Batch batch, QueryOptions options) {
        return batchResultOf(EmbeddedRows.awaitNext(call(batch, options)));
    }

    @Override
    public final CompletionStage<BatchResult> applyAsync(Batch batch, QueryOptions options) {
        return later(() -> call(batch, options), EmbeddedWrites::batchResultOf);
    }

    private Call call(Batch batch, QueryOptions options) {
        return TypedCall.apply(caller.conversation(), batch, caller.resolve(options));
    }

    private static BatchResult batchResultOf(Output output) {
        Outcome outcome = Objects.requireNonNull(output.outcome());
        List<Long> ids = new ArrayList<>();
        List<Long> versions = new ArrayList<>();
        for (Iterator<Long> written = outcome.written().iterator(); written.hasNext(); ) {
            ids.add(written.next());
            versions.add(written.next());
        }
        List<@Nullable Object> elements = new ArrayList<>();
        new BatchRows(output.columns(), output.batches()).forEach(row -> elements.add(row.get(0)));
        return new BatchResult(
                Collections.unmodifiableList(ids),
                Collections.unmodifiableList(versions),
                Collections.unmodifiableList(elements),
                Summary.of(outcome));
    }
}
