package dev.pergola.http.server;

import java.util.Map;
import org.apache.pekko.actor.ActorSystem;

/** What all requests to one server share. */
record Services(
        ServerOptions options,
        Map<String, Served> databases,
        Ceiling ceiling,
        Traffic traffic,
        Admission admission,
        WrittenReplies written,
        WrittenReplies writtenForAdmins,
        BrokenReplies broken,
        Metrics metrics,
        ActorSystem system) {
    static Services of(ServerOptions options, Map<String, Served> databases, Traffic traffic, ActorSystem system) {
        Admission admission = new Admission(options, system.dispatcher());
        return new Services(
                options,
                databases,
                new Ceiling(options.ceiling()),
                traffic,
                admission,
                new WrittenReplies(),
                new WrittenReplies(),
                new BrokenReplies(),
                new Metrics(admission, databases.values()),
                system);
    }
}
