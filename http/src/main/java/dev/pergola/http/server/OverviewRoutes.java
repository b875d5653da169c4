package dev.pergola.http.server;

import dev.pergola.Graph;
import dev.pergola.Sample;
import dev.pergola.access.Role;
import dev.pergola.http.wire.RecordForm;
import dev.pergola.http.wire.Schema;
import dev.pergola.operations.Overview;
import java.util.List;

/** The routes that show what a database holds. */
final class OverviewRoutes {
    private static final int DEFAULT_SAMPLE = 200;

    private OverviewRoutes() {}

    static List<ApiRoute> all() {
        return List.of(
                ApiRoute.get(
                                "/overview",
                                Role.READ,
                                "Shows counts, labels, indexes, statistics, disk, cache, leases and jobs.")
                        .gives(RecordForm.schema(Overview.class))
                        .to(exchange -> Replies.blocking(
                                exchange,
                                () -> RecordForm.write(
                                        exchange.database().operations().overview()))),
                ApiRoute.get(ApiRoute.GRAPH + "/sample", Role.READ, "Gives a part of the graph to draw.")
                        .query("vertices", Schema.INTEGER, "The most: up to 2,000, and 200 unless it is given.")
                        .gives(RecordForm.schema(Sample.class))
                        .to(exchange -> {
                            String given = exchange.query("vertices");
                            long most = given == null ? DEFAULT_SAMPLE : Exchange.integer(given, "number of vertices");
                            Graph graph = exchange.database().graph().with(exchange.options());
                            return Replies.blocking(exchange, () -> RecordForm.write(graph.sample(most)));
                        }));
    }
}
