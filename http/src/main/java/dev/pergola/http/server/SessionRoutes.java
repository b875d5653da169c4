package dev.pergola.http.server;

import dev.pergola.Graph;
import dev.pergola.ManualTransaction;
import dev.pergola.ReadSession;
import dev.pergola.access.Role;
import dev.pergola.actors.Failures;
import dev.pergola.http.wire.CallFields;
import dev.pergola.http.wire.Document;
import dev.pergola.http.wire.Schema;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.http.javadsl.model.HttpResponse;

/** The routes that begin and end what lasts for several requests. */
final class SessionRoutes {
    private static final Schema BEGIN = CallFields.BUDGET.named("Begin");

    private static final Schema OPENED = Schema.object("Session")
            .field("id", Schema.TEXT, "For the header Pergola-Session, and the routes below /sessions.")
            .optional("sequence", Schema.INTEGER, "The last commit that a read session sees.")
            .field("warnings", Schema.TEXT.list(), "Limits that were lowered.");

    private static final Schema COMMITTED = Schema.object("Commit")
            .field(
                    "sequence",
                    Schema.INTEGER,
                    "The commit, or the one that the transaction read if it changed nothing.");

    private SessionRoutes() {}

    static List<ApiRoute> all() {
        return List.of(
                ApiRoute.post(
                                ApiRoute.GRAPH + "/transactions",
                                Role.READ,
                                "Begins a transaction. The timeout covers all of it, and the budget each call in it.")
                        .takes(BEGIN)
                        .gives(OPENED)
                        .to(exchange -> Replies.blocking(
                                exchange,
                                () -> opened(exchange, graphOf(exchange).begin()))),
                ApiRoute.post(
                                ApiRoute.GRAPH + "/read-sessions",
                                Role.READ,
                                "Pins the newest snapshot for several reads.")
                        .takes(BEGIN)
                        .gives(OPENED)
                        .to(exchange -> Replies.blocking(exchange, () -> {
                            ReadSession session = graphOf(exchange).readSession();
                            return opened(exchange, session).with("sequence", session.sequence());
                        })),
                ApiRoute.post(
                                "/sessions/{id}/commit",
                                Role.READ,
                                "Commits a transaction. After version_conflict, retry or delete it.")
                        .unqueued()
                        .gives(COMMITTED)
                        .to(SessionRoutes::commit),
                ApiRoute.post(
                                "/sessions/{id}/retry",
                                Role.READ,
                                "Begins a transaction that lost again. The third try cannot lose.")
                        .unqueued()
                        .gives(OPENED)
                        .to(SessionRoutes::retry),
                ApiRoute.delete("/sessions/{id}", Role.READ, "Rolls a transaction back, or ends a session.")
                        .unqueued()
                        .gives(Schema.object())
                        .to(exchange -> {
                            named(exchange).close();
                            return Replies.json(exchange, Map.of());
                        }));
    }

    private static CompletionStage<HttpResponse> commit(Exchange exchange) {
        Sessions.Held held = named(exchange);
        ManualTransaction transaction = held.as(ManualTransaction.class);
        return Replies.blocking(exchange, () -> {
            boolean lost = false;
            try {
                OptionalLong sequence = transaction.tryCommit();
                lost = sequence.isEmpty();
                return Map.of("sequence", sequence.orElseThrow(Failures::lost));
            } finally {
                if (!lost) {
                    held.close();
                }
            }
        });
    }

    private static CompletionStage<HttpResponse> retry(Exchange exchange) {
        Sessions.Held held = named(exchange);
        ManualTransaction lost = held.as(ManualTransaction.class);
        return Replies.blocking(exchange, () -> {
            Document next = opened(exchange, lost.retry());
            held.close();
            return next;
        });
    }

    private static Graph graphOf(Exchange exchange) {
        return exchange.database().graph().with(exchange.options());
    }

    private static Document opened(Exchange exchange, AutoCloseable content) {
        String id = exchange.served()
                .sessions()
                .prepare(exchange.caller(), content)
                .keep(exchange.lifetime)
                .orElseThrow(Failures::cancelled);
        return new Document().with("id", id).with("warnings", exchange.grant().warnings());
    }

    private static Sessions.Held named(Exchange exchange) {
        return exchange.served().sessions().use(exchange.path("id"), exchange.caller(), exchange.lifetime);
    }
}
