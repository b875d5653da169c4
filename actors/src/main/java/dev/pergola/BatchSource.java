package dev.pergola;

import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.apache.pekko.NotUsed;
import org.apache.pekko.stream.Attributes;
import org.apache.pekko.stream.Outlet;
import org.apache.pekko.stream.SourceShape;
import org.apache.pekko.stream.javadsl.Source;
import org.apache.pekko.stream.stage.AbstractOutHandler;
import org.apache.pekko.stream.stage.AsyncCallback;
import org.apache.pekko.stream.stage.GraphStage;
import org.apache.pekko.stream.stage.GraphStageLogic;

/** A stream over a cursor: one batch for each demand, and the cursor closed however the stream ends. */
final class BatchSource extends GraphStage<SourceShape<ResultBatch>> {
    private final Outlet<ResultBatch> out = Outlet.create("pergola.batches");
    private final SourceShape<ResultBatch> shape = SourceShape.of(out);
    private final Supplier<AsyncRows> opener;

    private BatchSource(Supplier<AsyncRows> opener) {
        this.opener = opener;
    }

    static Source<ResultBatch, NotUsed> of(Supplier<AsyncRows> opener) {
        return Source.fromGraph(new BatchSource(opener));
    }

    @Override
    public SourceShape<ResultBatch> shape() {
        return shape;
    }

    @Override
    public GraphStageLogic createLogic(Attributes attributes) {
        return new Logic(opener.get());
    }

    private final class Logic extends GraphStageLogic {
        private final AsyncRows rows;

        Logic(AsyncRows rows) {
            super(shape);
            this.rows = rows;
            AsyncCallback<ResultBatch> arrived = createAsyncCallback(this::emitBatch);
            AsyncCallback<Throwable> failed = createAsyncCallback(this::failStage);
            setHandler(out, new AbstractOutHandler() {
                @Override
                public void onPull() {
                    rows.next().whenComplete((batch, error) -> {
                        if (error == null) {
                            arrived.invoke(batch);
                        } else {
                            failed.invoke(error instanceof CompletionException ? error.getCause() : error);
                        }
                    });
                }
            });
        }

        private void emitBatch(ResultBatch batch) {
            push(out, batch);
            if (batch.isLast()) {
                completeStage();
            }
        }

        @Override
        public void postStop() {
            rows.close();
        }
    }
}
