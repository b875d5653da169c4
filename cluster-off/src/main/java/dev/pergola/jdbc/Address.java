package dev.pergola.jdbc;

import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.Settings;
import dev.pergola.query.budget.Limit;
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

    static final List<String> KEYS = Stream.concat(
                    Stream.of(GRAPH, CREATE), Arrays.stream(Limit.values()).map(Limit::key))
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
                throw refusal("'" + setting + "' is not a setting. Write KEY=VALUE with one of " + KEYS + ".");
            }
            settings.put(pair[0], pair[1]);
        }
        return new Address(url, parts[0], settings);
    }

    Pergola open() throws SQLException {
        String create = settings.getOrDefault(CREATE, "true");
        if (location.isBlank() || location.contains("://")) {
            throw refusal("The URL names no folder. Write " + PREFIX + "FOLDER.");
        } else if (!create.equals("true") && !create.equals("false")) {
            throw refusal("The setting create is '" + create + "'. Give true or false.");
        }
        try {
            return Pergola.open(Path.of(location), Settings.DEFAULT.withCreateIfMissing(create.equals("true")));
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

    private static SQLException refusal(String message) {
        return SqlErrors.of(SqlErrors.CANNOT_CONNECT, message);
    }
}
