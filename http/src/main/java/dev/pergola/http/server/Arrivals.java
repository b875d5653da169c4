package dev.pergola.http.server;

import org.apache.pekko.http.javadsl.model.HttpEntity;
import org.apache.pekko.http.javadsl.model.HttpRequest;
import org.apache.pekko.japi.Pair;
import org.apache.pekko.stream.Attributes;
import org.apache.pekko.stream.FlowShape;
import org.apache.pekko.stream.Inlet;
import org.apache.pekko.stream.Outlet;
import org.apache.pekko.stream.stage.AbstractInOutHandler;
import org.apache.pekko.stream.stage.GraphStage;
import org.apache.pekko.stream.stage.GraphStageLogic;

/** Pairs a client's requests with its {@link Connection}, and hangs that up when the client has gone. */
final class Arrivals extends GraphStage<FlowShape<HttpRequest, Pair<HttpRequest, Connection>>> {
    private final Inlet<HttpRequest> in = Inlet.create("pergola.requests");
    private final Outlet<Pair<HttpRequest, Connection>> out = Outlet.create("pergola.arrivals");
    private final FlowShape<HttpRequest, Pair<HttpRequest, Connection>> shape = FlowShape.of(in, out);

    @Override
    public FlowShape<HttpRequest, Pair<HttpRequest, Connection>> shape() {
        return shape;
    }

    @Override
    public GraphStageLogic createLogic(Attributes attributes) {
        return new Logic();
    }

    /** Pekko HTTP ends the requests by itself after such a one, while the client is still waiting for the reply. */
    private static boolean endsRequests(HttpRequest request) {
        return !(request.entity() instanceof HttpEntity.Strict)
                && ((org.apache.pekko.http.scaladsl.model.HttpRequest) request).connectionCloseExpected();
    }

    private final class Logic extends GraphStageLogic {
        private final Connection connection = new Connection();
        private boolean endExpected;

        Logic() {
            super(shape);
            setHandlers(in, out, new AbstractInOutHandler() {
                @Override
                public void onPush() {
                    HttpRequest request = grab(in);
                    endExpected = endsRequests(request);
                    push(out, Pair.create(request, connection));
                }

                @Override
                public void onPull() {
                    tryPull(in);
                }

                /** After an expected end, the stage stops when the connection closes behind the reply. */
                @Override
                public void onUpstreamFinish() {
                    if (!endExpected) {
                        completeStage();
                    }
                }
            });
        }

        @Override
        public void postStop() {
            connection.hangUp();
        }
    }
}
