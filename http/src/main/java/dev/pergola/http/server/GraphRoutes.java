package dev.pergola.http.server;

import dev.pergola.QueryOptions;
import dev.pergola.access.Role;
import dev.pergola.http.wire.JsonObject;
import dev.pergola.http.wire.Schema;
import dev.pergola.query.syntax.Names;
import dev.pergola.storage.model.NameTable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.http.javadsl.model.HttpResponse;

/** The routes that list, describe, create and drop graphs. */
final class GraphRoutes {
    private static final Schema GRAPHS =
            Schema.object("Graphs").field("graphs", Schema.TEXT.list(), "Their names, in order.");

    private static final Schema DESCRIPTION = Schema.object("Graph")
            .field("name", Schema.TEXT, "Its exact name.")
            .field("vertices", Schema.INTEGER, "How many it has.")
            .field("edges", Schema.INTEGER, "How many it has.")
            .field("vertex_labels", Schema.TEXT.list(), "Those in use.")
            .field("edge_labels", Schema.TEXT.list(), "Those in use.")
            .field("properties", Schema.TEXT.list(), "The names that it has ever had.")
            .field("indexes", Schema.TEXT.list(), "Their names.");

    private GraphRoutes() {}

    static List<ApiRoute> all() {
        return List.of(
                ApiRoute.get("/graphs", Role.READ, "Lists the graphs.")
                        .unqueued()
                        .gives(GRAPHS)
                        .to(exchange -> Replies.json(
                                exchange, Map.of("graphs", exchange.database().graphs()))),
                ApiRoute.get(ApiRoute.GRAPH, Role.READ, "Describes a graph.")
                        .gives(DESCRIPTION)
                        .to(exchange -> Replies.later(
                                exchange,
                                exchange.database().executeAsync("DESCRIBE GRAPH", Map.of(), exchange.options()),
                                result -> result.single().toMap())),
                ApiRoute.put(ApiRoute.GRAPH, Role.WRITE, "Creates an empty graph.")
                        .givesRows()
                        .to(exchange -> define("CREATE", exchange)),
                ApiRoute.delete(ApiRoute.GRAPH, Role.WRITE, "Drops a graph with all that it holds.")
                        .givesRows()
                        .to(exchange -> define("DROP", exchange)));
    }

    private static CompletionStage<HttpResponse> define(String verb, Exchange exchange) {
        String name = exchange.graphName();
        if (name == null) {
            throw JsonObject.invalid("Name the graph in the address.");
        }
        NameTable.checkName(name);
        return Replies.rows(
                exchange,
                exchange.database().queryAsync(verb + " GRAPH " + Names.spell(name), Map.of(), QueryOptions.DEFAULT));
    }
}
