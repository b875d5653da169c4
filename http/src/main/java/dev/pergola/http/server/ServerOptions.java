package dev.pergola.http.server;

import dev.pergola.http.access.Token;
import dev.pergola.query.budget.Budget;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a server runs.
 *
 * @param port 0 for any that is free
 * @param adminToken null for the one kept in the first database's folder, which is generated if it is missing
 * @param ceiling the most that a request may ask for; one that asks for nothing gets the lower of this and the default
 * @param grace how long requests that are under way may go on once the server is closed
 */
public record ServerOptions(String host, int port, @Nullable Token adminToken, Budget ceiling, Duration grace) {
    public static final String DEFAULT_HOST = "127.0.0.1";
    public static final int DEFAULT_PORT = 7450;
    public static final Budget DEFAULT_CEILING = Budget.DEFAULT.withTimeout(Duration.ofMinutes(10));
    public static final Duration DEFAULT_GRACE = Duration.ofSeconds(5);
}
