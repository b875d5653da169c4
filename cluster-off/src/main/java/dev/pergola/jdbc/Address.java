package dev.pergola.jdbc;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Settings;
import dev.pergola.http.access.Endpoint;
import dev.pergola.http.access.Token;
import dev.pergola.http.client.PergolaClient;
import dev.pergola.query.budget.Limit;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a connection leads, with the settings of its URL and its properties. Those of the URL win. */
record Address(String url, String location, Map<String, String> settings) {
    static final String PREFIX = "jdbc:pergola:";

    private static final String GRAPH = "graph";
    private static final String CREATE = "create";

    private static final String TOKEN = "token";
    private static final String CERTIFICATE = "certificate";
    static final List<String> KEYS = Stream.concat(
                    Stream.of(GRAPH, CREATE, TOKEN, CERTIFICATE),
                    Arrays.stream(Limit.values()).map(Limit::key))
            .toList();

    /** Tools pass properties of their own, so only the URL's keys are checked. */
    static Address of(String url, @Nullable Properties properties) throws SQLException {
        Map<String, String> settings = new HashMap<>();
        if (properties != null) {
            properties.stringPropertyNames().forEach(key -> settings.put(key, properties.getProperty(key)));
        }
        String[] parts = url.substring(PREFIX.length()).split("\\?", 2);
        for (String setting : parts.length == 1 ? new String[0] : parts[1].split("&", -1)) {
            String[] pair = setting.split("=", 2);
            if (pair.length == 1 || !KEYS.contains(pair[0])) {
                throw refusal("'" + pair[0] + "' is not a setting. Write KEY=VALUE with one of " + KEYS + ".");
            }
            settings.put(pair[0], pair[1]);
        }
        // Tools show and log the URL that a connection reports.
        return new Address(url.replaceAll("(?<=[?&]" + TOKEN + "=)[^&]*", "hidden"), parts[0], settings);
    }

    Pergola open() throws SQLException {
        String create = settings.getOrDefault(CREATE, "true");
        if (location.isBlank()) {
            throw refusal("The URL names no folder. Write " + PREFIX + "FOLDER.");
        } else if (location.matches("(file:|mem:|~/).*|.*;\\w+=.*")) {
            // These mean something to other drivers, and here would create a folder of that name.
            throw refusal("The URL takes a plain path, without file:, mem: or ~, and settings after ?. Write " + PREFIX
                    + "FOLDER?KEY=VALUE&KEY=VALUE.");
        } else if (!create.equals("true") && !create.equals("false")) {
            throw refusal("The setting create is '" + create + "'. Give true or false.");
        }
        try {
            return Endpoint.meansServer(location)
                    ? PergolaClient.connect(server(), Settings.DEFAULT)
                    : PergolaClient.open(
                            Path.of(location), Settings.DEFAULT.withCreateIfMissing(create.equals("true")));
        } catch (CodedException e) {
            throw e.code() == ErrorCode.INVALID_ARGUMENT
                    ? refusal(String.valueOf(e.getMessage()))
                    : SqlErrors.of(new PergolaException(e));
        } catch (InvalidPathException e) {
            throw refusal("The URL names no folder: " + e.getMessage());
        }
    }

    @Nullable
    String graph() {
        return settings.get(GRAPH);
    }

    QueryOptions options() throws SQLException {
        QueryOptions options = QueryOptions.DEFAULT;
        for (Limit limit : Limit.values()) {
            String value = settings.get(limit.key());
            try {
                options = value == null ? options : options.withLimit(limit, Long.parseLong(value));
            } catch (NumberFormatException e) {
                throw refusal("The setting " + limit.key() + " is '" + value + "'. Give a whole number.");
            }
        }
        return options;
    }

    /** Tools that have no field for a token send it as the password. */
    private Endpoint server() {
        String secret = settings.getOrDefault(TOKEN, settings.getOrDefault("password", ""));
        return Endpoint.of(
                Endpoint.parseUrl(location),
                secret.isEmpty() ? null : Token.of(secret, "the connection"),
                settings.get(CERTIFICATE));
    }

    private static SQLException refusal(String message) {
        return SqlErrors.of(SqlErrors.CANNOT_CONNECT, message);
    }
}
