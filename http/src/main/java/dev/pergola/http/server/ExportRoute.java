package dev.pergola.http.server;

import dev.pergola.Export;
import dev.pergola.PergolaException;
import dev.pergola.access.Role;
import dev.pergola.actors.Background;
import dev.pergola.http.wire.ExportFrames;
import dev.pergola.http.wire.ExportReply;
import dev.pergola.http.wire.Problem;
import dev.pergola.http.wire.Schema;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.export.ExportFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.apache.pekko.http.javadsl.model.ContentTypes;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.headers.RawHeader;

/** {@code POST /v1/db/{db}/export}. If the export fails on the way, the connection breaks off before the body's end. */
final class ExportRoute {
    private ExportRoute() {}

    static ApiRoute route() {
        ApiRoute.Builder route = ApiRoute.post(
                        "/export", Role.READ, "Streams one snapshot of a graph. CSV comes as a ZIP archive.")
                .unqueued()
                .query("graph", Schema.TEXT, "The graph, if the database has several.")
                .query("format", Schema.choice(List.of("json", "graphml", "csv")), "json, unless it is given.")
                .query("raw", Schema.BOOLEAN, "In CSV, do not guard text that a spreadsheet would run as a formula.");
        Stream.of(ExportFormat.values())
                .forEach(format -> route.gives(
                        ExportReply.mediaType(format), format == ExportFormat.JSON ? Schema.MAP : Schema.FILE));
        return route.gives(ExportFrames.MEDIA_TYPE, Schema.FILE).to(ExportRoute::respond);
    }

    private static CompletionStage<HttpResponse> respond(Exchange exchange) {
        ExportFormat format =
                ExportFormat.named(exchange.parameters().getOrDefault("format", "json"), exchange.flag("raw"));
        WrittenReplies replies = exchange.written();
        replies.takeRoom(exchange);
        Budget ceiling = exchange.services().options().ceiling();
        boolean framed = Exchange.header(exchange.request(), "accept").equals(ExportFrames.MEDIA_TYPE);
        return CompletableFuture.supplyAsync(
                        () -> ExportBudget.admit(exchange.database().export(exchange.graphName(), format), ceiling),
                        Background.UNBOUNDED)
                .thenApply(export -> replies.ofBytes(
                                ContentTypes.parse(framed ? ExportFrames.MEDIA_TYPE : ExportReply.mediaType(format)),
                                out -> {
                                    ExportFrames.Writer frames = new ExportFrames.Writer(out);
                                    write(
                                            export,
                                            new ExportBudget(framed ? frames : out, frames, ceiling, exchange.timeline),
                                            exchange);
                                },
                                export::close,
                                exchange)
                        .addHeader(RawHeader.create(ExportReply.VERTICES_HEADER, String.valueOf(export.vertices())))
                        .addHeader(RawHeader.create(ExportReply.EDGES_HEADER, String.valueOf(export.edges()))));
    }

    private static void write(Export export, ExportBudget out, Exchange exchange) {
        try {
            export.writeTo(out, out);
        } catch (PergolaException e) {
            exchange.timeline.fail(e.errorCode());
            exchange.services().broken().note(exchange, Problem.of(e));
            throw e;
        }
    }
}
