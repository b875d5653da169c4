package dev.pergola.http.server;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.pekko.http.javadsl.model.HttpMethod;
import org.jspecify.annotations.Nullable;

/** All of a server's routes, and which of them an address means. */
final class ApiRoutes {
    private record Entry(ApiRoute route, List<String> segments) {
        boolean fits(List<String> path) {
            boolean fits = path.size() == segments.size();
            for (int i = segments.size() - 1; fits && i >= 0; i--) {
                fits = segments.get(i).startsWith("{") || segments.get(i).equals(path.get(i));
            }
            return fits;
        }
    }

    /** A route, with the segments of its own path and of the request's. */
    record Match(ApiRoute route, List<String> template, List<String> path) {
        /** The request's segment in the place of <code>{name}</code>, or null if the route has none. */
        @Nullable
        String segment(String name) {
            int position = template.indexOf("{" + name + "}");
            return position < 0 ? null : path.get(position);
        }
    }

    private final Map<String, List<ApiRoute>> byTopic = new LinkedHashMap<>();
    private final List<Entry> entries = new ArrayList<>();

    ApiRoutes(ServerOptions options) {
        add("Statements", QueryRoutes.all());
        add("Graphs", GraphRoutes.all());
        add("Elements", ElementRoutes.all());
        add("Traversals", ReadRoutes.all());
        add("Transactions", SessionRoutes.all());
        add("Files", List.of(new ImportRoute().route(), ExportRoute.route()));
        add("Knowledge", KnowledgeRoutes.all());
        add("Jobs", JobRoutes.all());
        add("Operations", OverviewRoutes.all());
        add("Operations", ApprovalRoutes.all());
        add("Operations", OperationRoutes.all());
        add("Running queries", RunningQueryRoutes.all());
        add("Tokens", TokenRoutes.all());
        add("Server", ServerRoutes.all(options, () -> OpenApi.describe(byTopic)));
        add("Pages", StaticFiles.apiPage());
        add("Pages", WorkbenchRoutes.all());
    }

    /** The first route that fits both the address and the method, or null. */
    @Nullable
    Match find(HttpMethod method, List<String> path) {
        for (Entry entry : entries) {
            if (entry.fits(path) && entry.route().method().equals(method)) {
                return new Match(entry.route(), entry.segments(), path);
            }
        }
        return null;
    }

    List<HttpMethod> methodsAt(List<String> path) {
        return entries.stream()
                .filter(entry -> entry.fits(path))
                .map(entry -> entry.route().method())
                .distinct()
                .toList();
    }

    private void add(String topic, List<ApiRoute> routes) {
        byTopic.merge(
                topic,
                routes,
                (earlier, later) ->
                        Stream.concat(earlier.stream(), later.stream()).toList());
        for (ApiRoute route : routes) {
            entries.add(new Entry(
                    route,
                    Stream.of(route.path().split("/", -1))
                            .filter(segment -> !segment.isEmpty())
                            .toList()));
        }
    }
}
