package dev.pergola.http.wire;

import dev.pergola.knowledge.Applied;
import dev.pergola.knowledge.Chain;
import dev.pergola.storage.value.DateTimes;
import java.time.Instant;
import java.util.List;

/** The requests and replies of the knowledge routes. */
public final class KnowledgeFields {
    public static final Schema BATCH = Schema.object("KnowledgeBatch")
            .field("elements", Schema.MAP.list(), "Up to 256 vertices and edges, each with its kind and fields.")
            .and(CallFields.REQUEST_ID)
            .and(CallFields.BUDGET);

    public static final Schema APPLIED = Schema.object("KnowledgeApplied")
            .field("versions", Schema.INTEGER.list(), "The version that each element is now at.")
            .and(Statistics.ENDING);

    private static final Schema ABOUT = Schema.object()
            .field("id", Schema.TEXT, "The vertex's own ID, not its element ID.")
            .optional("at", Schema.TIME, "The moment; now, unless it is given.")
            .and(CallFields.BUDGET);

    public static final Schema QUESTION = ABOUT.named("KnowledgeQuestion")
            .optional(
                    "confidence", Schema.NUMBER, "The least that a claim or an edge must have; 0, unless it is given.")
            .optional("limit", Schema.INTEGER, "The most chains to give; all, unless it is given.");

    private static final Schema CHAIN = Schema.object("Chain")
            .field("vertices", Values.VERTEX.list(), "From the vertex that was asked about to the evidence.")
            .field("edges", Values.EDGE.list(), "In the same order.")
            .field("supports", Schema.BOOLEAN, "False if the evidence contradicts the claim.")
            .field("confidence", Schema.NUMBER, "The lowest on the path.");

    public static final Schema CHAINS = Schema.object("Chains").field("chains", CHAIN.list(), "The best first.");

    public static final Schema RETRACTION =
            ABOUT.named("Retraction").field("producer", Schema.TEXT, "Who retracts the claim.");

    public static final Schema RETRACTED =
            Schema.object("Retracted").field("retracted", Schema.BOOLEAN, "False if it had been retracted by then.");

    private KnowledgeFields() {}

    public static Instant moment(JsonObject request) {
        if (!request.has("at")) {
            return Instant.now();
        }
        Instant moment = DateTimes.parse(request.text("at"));
        if (moment == null) {
            throw JsonObject.invalid("The field \"at\" must be a date-time, such as 2024-03-01T12:00:00Z.");
        }
        return moment;
    }

    public static double confidence(JsonObject request) {
        return request.has("confidence") ? request.number("confidence").doubleValue() : 0;
    }

    public static WriteReply of(Applied applied) {
        return new WriteReply(new Document().with("versions", applied.versions()), applied.summary());
    }

    public static Document of(List<Chain> chains) {
        return new Document()
                .with(
                        "chains",
                        chains.stream()
                                .map(chain -> new Document()
                                        .with("vertices", chain.path().vertices())
                                        .with("edges", chain.path().edges())
                                        .with("supports", chain.supports())
                                        .with("confidence", chain.confidence()))
                                .toList());
    }
}
