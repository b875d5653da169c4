package dev.pergola.http.server;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import com.typesafe.config.ConfigValue;
import dev.pergola.Settings;
import dev.pergola.http.access.Token;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Limit;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a server runs: the settings that {@code settings.conf} lists, and the admin token. Immutable, and valid. */
public final class ServerOptions {
    private static final Config DEFAULTS = ConfigFactory.parseResources(ServerOptions.class, "settings.conf");
    private static final String CEILING = "ceiling.";

    public static final ServerOptions DEFAULT = new ServerOptions(DEFAULTS, Path.of(""), null);

    private final Config config;
    private final Path base;
    private final @Nullable Token adminToken;

    private ServerOptions(Config config, Path base, @Nullable Token adminToken) {
        this.config = config;
        this.base = base;
        this.adminToken = adminToken;
    }

    /** The defaults, with what a HOCON file sets. Its paths start at its own folder. */
    public static ServerOptions read(Path file) {
        try {
            ConfigParseOptions strictly =
                    ConfigParseOptions.defaults().setAllowMissing(false).setSyntax(ConfigSyntax.CONF);
            Config given = ConfigFactory.parseFile(file.toFile(), strictly).resolve();
            return new ServerOptions(
                            DEFAULTS,
                            Objects.requireNonNull(file.toAbsolutePath().getParent()),
                            null)
                    .with(given);
        } catch (ConfigException e) {
            throw invalid(e);
        }
    }

    /** With one setting replaced, by what the file could have in its place. */
    public ServerOptions with(String setting, Object value) {
        return with(ConfigFactory.parseMap(Map.of(setting, value), "the options"));
    }

    /** With the most that a request may ask for of one limit. */
    public ServerOptions withCeiling(Limit limit, long most) {
        return with(CEILING + limit.key(), most);
    }

    /** Null is the one kept in the first database's folder, which is generated if it is missing. */
    public ServerOptions withAdminToken(@Nullable Token token) {
        return new ServerOptions(config, base, token);
    }

    public String host() {
        return config.getString("host");
    }

    public int port() {
        return (int) within("port", config.getLong("port"), 0, Character.MAX_VALUE);
    }

    public List<Path> databases() {
        return config.getStringList("databases").stream().map(base::resolve).toList();
    }

    /** Null without TLS. */
    public @Nullable Path keyStore() {
        return config.hasPath("tls.key-store") ? base.resolve(config.getString("tls.key-store")) : null;
    }

    char[] keyStorePassword() {
        return config.getString("tls.password").toCharArray();
    }

    @Nullable
    Token adminToken() {
        return adminToken;
    }

    Budget ceiling() {
        Budget ceiling = Budget.DEFAULT;
        for (Limit limit : Limit.values()) {
            String setting = CEILING + limit.key();
            if (config.hasPath(setting)) {
                ceiling = ceiling.with(limit, within(setting, amountOf(limit, setting), 1, Long.MAX_VALUE));
            }
        }
        return ceiling;
    }

    int maxRunning() {
        return count("queries.max-running", 1);
    }

    int maxWaiting() {
        return count("queries.max-waiting", 0);
    }

    Duration maxWait() {
        return time("queries.max-wait", 1);
    }

    Duration slowQuery() {
        return time("queries.slow", 0);
    }

    int maxConnections() {
        return count("max-connections", 1);
    }

    int maxSessions() {
        return count("max-sessions", 1);
    }

    Duration idleLimit() {
        return time("idle-limit", 1);
    }

    Duration grace() {
        return time("grace", 0);
    }

    long cacheBytes() {
        return config.hasPath("cache-size") ? config.getBytes("cache-size") : Settings.DEFAULT.cacheBytes();
    }

    boolean publicMetrics() {
        return config.getBoolean("public-metrics");
    }

    private ServerOptions with(Config given) {
        for (Map.Entry<String, ConfigValue> entry : given.entrySet()) {
            if (!isKnown(entry.getKey())) {
                throw new CodedException(
                        ErrorCode.INVALID_ARGUMENT,
                        entry.getValue().origin().description() + ": there is no setting " + entry.getKey()
                                + ". Check its spelling.");
            }
        }
        ServerOptions options = new ServerOptions(given.withFallback(config), base, adminToken);
        try {
            options.readAll();
        } catch (ConfigException e) {
            throw invalid(e);
        }
        return options;
    }

    private void readAll() {
        List.<Runnable>of(
                        this::host,
                        this::port,
                        this::databases,
                        this::keyStore,
                        this::keyStorePassword,
                        this::ceiling,
                        this::maxRunning,
                        this::maxWaiting,
                        this::maxWait,
                        this::slowQuery,
                        this::maxConnections,
                        this::maxSessions,
                        this::idleLimit,
                        this::grace,
                        this::cacheBytes,
                        this::publicMetrics)
                .forEach(Runnable::run);
    }

    private static boolean isKnown(String setting) {
        return DEFAULTS.hasPathOrNull(setting)
                || Stream.of(Limit.values()).anyMatch(limit -> setting.equals(CEILING + limit.key()));
    }

    private long amountOf(Limit limit, String setting) {
        if (config.getAnyRef(setting) instanceof Number) {
            return config.getLong(setting);
        }
        return limit.key().endsWith("Ms")
                ? config.getDuration(setting, TimeUnit.MILLISECONDS)
                : config.getBytes(setting);
    }

    private int count(String setting, int least) {
        return (int) within(setting, config.getLong(setting), least, Integer.MAX_VALUE);
    }

    private Duration time(String setting, long leastMillis) {
        return Duration.ofMillis(within(
                setting,
                config.getDuration(setting, TimeUnit.MILLISECONDS),
                leastMillis,
                Duration.ofDays(7).toMillis()));
    }

    private long within(String setting, long value, long least, long most) {
        if (value < least || value > most) {
            throw new ConfigException.BadValue(
                    config.getValue(setting).origin(), setting, "it must be from " + least + " to " + most);
        }
        return value;
    }

    private static CodedException invalid(ConfigException e) {
        return new CodedException(ErrorCode.INVALID_ARGUMENT, "The settings cannot be used. " + e.getMessage(), e);
    }
}
