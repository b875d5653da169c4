package dev.pergola.http.server;

import dev.pergola.BatchResult;
import dev.pergola.GraphReads;
import dev.pergola.GraphWrites;
import dev.pergola.access.Role;
import dev.pergola.http.wire.Schema;
import dev.pergola.http.wire.Values;
import dev.pergola.http.wire.WriteReply;
import dev.pergola.http.wire.WriteRequest;
import dev.pergola.read.Read;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.write.Batch;
import dev.pergola.write.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.pekko.http.javadsl.model.HttpResponse;

/** The routes that read and write single vertices and edges, and batches of writes. */
final class ElementRoutes {
    private ElementRoutes() {}

    static List<ApiRoute> all() {
        List<ApiRoute> routes = new ArrayList<>(of(ElementKind.VERTEX));
        routes.addAll(of(ElementKind.EDGE));
        routes.add(ApiRoute.post(ApiRoute.GRAPH + "/batch", Role.WRITE, "Makes all of a list of writes, or none.")
                .inSessions()
                .takes(WriteRequest.BATCH)
                .gives(WriteReply.BATCH)
                .to(exchange -> apply(exchange, WriteRequest.readBatch(exchange.body()), WriteReply::ofBatch)));
        return routes;
    }

    private static List<ApiRoute> of(ElementKind kind) {
        boolean vertex = kind == ElementKind.VERTEX;
        String all = ApiRoute.GRAPH + (vertex ? "/vertices" : "/edges");
        String noun = vertex ? "a vertex" : "an edge";
        ApiRoute.Builder delete = ApiRoute.delete(all + "/{id}", Role.WRITE, "Deletes " + noun + ".")
                .inSessions()
                .query("version", Schema.INTEGER, "The version that it must be at.")
                .query("requestId", Schema.TEXT, "Has it commit once, however often it is sent.")
                .gives(WriteReply.SINGLE);
        if (vertex) {
            delete.query("detach", Schema.BOOLEAN, "Delete its edges too.");
        }
        return List.of(
                ApiRoute.post(all, Role.WRITE, "Creates or upserts " + noun + ".")
                        .inSessions()
                        .takes(vertex ? WriteRequest.PUT_VERTEX : WriteRequest.PUT_EDGE)
                        .gives(WriteReply.SINGLE)
                        .to(exchange ->
                                apply(exchange, WriteRequest.readPut(kind, exchange.body()), WriteReply::ofSingle)),
                ApiRoute.get(all + "/{id}", Role.READ, "Reads " + noun + ".")
                        .inSessions()
                        .gives(vertex ? Values.VERTEX : Values.EDGE)
                        .to(exchange -> read(exchange, vertex)),
                ApiRoute.patch(all + "/{id}", Role.WRITE, "Updates " + noun + ".")
                        .inSessions()
                        .takes(WriteRequest.UPDATE)
                        .gives(WriteReply.SINGLE)
                        .to(exchange -> apply(
                                exchange,
                                WriteRequest.readUpdate(kind, idOf(exchange), exchange.body()),
                                WriteReply::ofSingle)),
                delete.to(exchange -> apply(exchange, deletion(exchange, vertex), WriteReply::ofSingle)));
    }

    private static CompletionStage<HttpResponse> read(Exchange exchange, boolean vertex) {
        long id = idOf(exchange);
        Read<?> read = vertex ? Read.vertex(id) : Read.edge(id);
        return Replies.later(exchange, exchange.target(GraphReads.class).listAsync(read, exchange.options()), found -> {
            if (found.isEmpty()) {
                throw new CodedException(
                        vertex ? ErrorCode.VERTEX_NOT_FOUND : ErrorCode.EDGE_NOT_FOUND,
                        "There is no " + (vertex ? "vertex" : "edge") + " with the element ID " + id + ".");
            }
            return found.get(0);
        });
    }

    private static Batch deletion(Exchange exchange, boolean vertex) {
        String version = exchange.query("version");
        Ref element =
                version == null ? Ref.of(idOf(exchange)) : Ref.of(idOf(exchange), Exchange.integer(version, "version"));
        Batch batch = new Batch();
        if (!vertex) {
            batch.deleteEdge(element);
        } else if (exchange.flag("detach")) {
            batch.detachDeleteVertex(element);
        } else {
            batch.deleteVertex(element);
        }
        return batch;
    }

    private static CompletionStage<HttpResponse> apply(
            Exchange exchange, Batch batch, Function<BatchResult, WriteReply> reply) {
        CompletableFuture<BatchResult> applied = exchange.target(GraphWrites.class)
                .applyAsync(batch, exchange.options())
                .toCompletableFuture();
        return Replies.later(
                        exchange,
                        applied,
                        result -> reply.apply(new BatchResult(
                                result.ids(),
                                result.versions(),
                                result.elements(),
                                exchange.grant().warnIn(result.summary()))))
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(
                        applied.isCancelled()
                                ? new CodedException(
                                        ErrorCode.COMMIT_OUTCOME_UNKNOWN,
                                        "The writes were cancelled, and may have been committed before. Read the elements, or"
                                                + " send the writes again if they have a request ID.")
                                : failure));
    }

    private static long idOf(Exchange exchange) {
        return Exchange.integer(exchange.path("id"), "element ID");
    }
}
