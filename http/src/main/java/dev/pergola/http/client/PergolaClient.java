package dev.pergola.http.client;

import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.Settings;
import dev.pergola.access.Role;
import dev.pergola.http.access.Endpoint;
import dev.pergola.http.access.ServerFile;
import dev.pergola.http.access.Token;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Limit;
import java.nio.file.Path;

/** Opens a database on a server, as the same {@link Pergola} that an embedded one is. */
public final class PergolaClient {
    private PergolaClient() {}

    /** The URL is {@code http://host:port/v1/db/NAME}, or the same with {@code https}. */
    public static Pergola connect(String url, String token) {
        return connect(
                Call.coded(() -> new Endpoint(Endpoint.parseUrl(url), Token.of(token, "the call"))), Settings.DEFAULT);
    }

    /**
     * Fails at once if the server cannot be reached or refuses the token. Of the settings, only {@code readOnly} and the
     * parts of the budget that are not the default apply.
     */
    public static Pergola connect(Endpoint endpoint, Settings settings) {
        QueryOptions defaults = QueryOptions.DEFAULT;
        for (Limit limit : Limit.values()) {
            long most = settings.budget().get(limit);
            defaults = most == Budget.DEFAULT.get(limit) ? defaults : defaults.withLimit(limit, most);
        }
        Transport transport = new Transport(endpoint, settings.readOnly());
        return new RemotePergola(
                transport,
                defaults,
                transport.json(Request.get(""), database -> database.choice("role", Role.values())));
    }

    /** Goes through the server that holds the folder, and opens the folder in this process if none does. */
    public static Pergola open(Path folder, Settings settings) {
        return Call.coded(() -> ServerFile.find(folder))
                .map(server -> connect(server, settings))
                .orElseGet(() -> Pergola.open(folder, settings));
    }
}
