package dev.pergola.http.server;

import dev.pergola.access.Role;
import dev.pergola.http.wire.Document;
import dev.pergola.http.wire.JsonObject;
import dev.pergola.http.wire.KnowledgeFields;
import dev.pergola.knowledge.Chain;
import dev.pergola.knowledge.Element;
import dev.pergola.knowledge.Knowledge;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;

/** The routes of the knowledge contract. */
final class KnowledgeRoutes {
    private static final String KNOWLEDGE = ApiRoute.GRAPH + "/knowledge/";

    private interface Question {
        List<Chain> ask(Knowledge knowledge, String id, Instant at, double confidence);
    }

    private KnowledgeRoutes() {}

    static List<ApiRoute> all() {
        return List.of(
                ApiRoute.post(KNOWLEDGE + "batch", Role.WRITE, "Writes entities, claims and evidence, all or none.")
                        .takes(KnowledgeFields.BATCH)
                        .gives(KnowledgeFields.APPLIED)
                        .to(handler((knowledge, exchange) -> KnowledgeFields.of(knowledge.apply(
                                exchange.body().objects("elements").stream()
                                        .map(element -> Element.of(element.fields()))
                                        .toList(),
                                exchange.options().requestId())))),
                question("evidence", "Lists an entity's chains of evidence.", Knowledge::evidence),
                question("stances", "Lists what supports and what contradicts a claim.", Knowledge::stances),
                question(
                        "shortest-chain",
                        "Finds the shortest chain from an alias to supporting evidence.",
                        (knowledge, id, at, confidence) -> knowledge.shortestChain(id, at, confidence).stream()
                                .toList()),
                ApiRoute.post(KNOWLEDGE + "retract", Role.WRITE, "Retracts a claim.")
                        .takes(KnowledgeFields.RETRACTION)
                        .gives(KnowledgeFields.RETRACTED)
                        .to(handler(KnowledgeRoutes::retract)));
    }

    private static ApiRoute question(String name, String summary, Question question) {
        return ApiRoute.post(KNOWLEDGE + name, Role.READ, summary)
                .takes(KnowledgeFields.QUESTION)
                .gives(KnowledgeFields.CHAINS)
                .to(handler((knowledge, exchange) -> {
                    JsonObject body = exchange.body();
                    return KnowledgeFields.of(question.ask(
                            body.has("limit") ? knowledge.limitedTo(body.integer("limit")) : knowledge,
                            body.text("id"),
                            KnowledgeFields.moment(body),
                            KnowledgeFields.confidence(body)));
                }));
    }

    private static Document retract(Knowledge knowledge, Exchange exchange) {
        JsonObject body = exchange.body();
        return new Document()
                .with(
                        "retracted",
                        knowledge.retract(body.text("id"), KnowledgeFields.moment(body), body.text("producer")));
    }

    private static ApiRoute.Handler handler(BiFunction<Knowledge, Exchange, Object> work) {
        return exchange -> {
            Knowledge knowledge = Knowledge.of(
                    exchange.database().graph().with(exchange.options().withRequestId(null)));
            return Replies.blocking(exchange, () -> work.apply(knowledge, exchange));
        };
    }
}
