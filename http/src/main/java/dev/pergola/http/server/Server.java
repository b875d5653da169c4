package dev.pergola.http.server;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.pergola.Pergola;
import dev.pergola.Settings;
import dev.pergola.http.access.AdminTokenFile;
import dev.pergola.http.access.Endpoint;
import dev.pergola.http.access.ServerFile;
import dev.pergola.http.access.Token;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.http.javadsl.ConnectionContext;
import org.apache.pekko.http.javadsl.Http;
import org.apache.pekko.http.javadsl.ServerBinding;
import org.apache.pekko.http.javadsl.ServerBuilder;
import org.apache.pekko.http.javadsl.model.Uri;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Serves database folders over HTTP, each under its folder's name. */
public final class Server implements AutoCloseable {
    /** For a reply to reach its client after the query behind it was ended. */
    private static final Duration LAST_WORDS = Duration.ofSeconds(2);

    /** For the last bytes to be read, since ending the system resets the connections that are still open. */
    private static final Duration LINGER = Duration.ofMillis(200);

    private static final Duration IDLE_MARGIN = Duration.ofMinutes(1);
    private static final long SHORTEST_SWEEP_MILLIS = 50;
    private static final Duration LONGEST_TIMER = Duration.ofDays(200);

    private final ActorSystem system;
    private final ServerBinding binding;
    private final Traffic traffic;
    private final Duration grace;
    private final List<Pergola> opened = new ArrayList<>();
    private final List<ServerFile> published = new ArrayList<>();
    private final List<URI> urls = new ArrayList<>();
    private final Map<String, Served> served = new LinkedHashMap<>();
    private boolean closed;

    private Server(ActorSystem system, ServerBinding binding, Traffic traffic, Duration grace) {
        this.traffic = traffic;
        this.system = system;
        this.binding = binding;
        this.grace = grace;
    }

    /** Takes the port, then opens the folders and creates those that are missing. No request is answered before. */
    public static Server start(List<Path> folders, ServerOptions options) {
        Map<String, Path> named = byName(folders);
        Tls tls = Tls.of(options);
        ActorSystem system = ActorSystem.create("pergola-server", config(options));
        CompletableFuture<Dispatcher> dispatcher = new CompletableFuture<>();
        Traffic traffic = new Traffic();
        Server server = new Server(system, bind(system, options, tls, traffic, dispatcher), traffic, options.grace());
        try {
            dispatcher.complete(server.open(named, options, tls));
            return server;
        } catch (RuntimeException e) {
            dispatcher.completeExceptionally(e);
            server.close();
            throw e;
        }
    }

    public InetSocketAddress address() {
        return binding.localAddress();
    }

    /** Where this machine reaches each database, in the order of the folders. */
    public List<URI> urls() {
        return List.copyOf(urls);
    }

    /** Stops listening, lets requests finish for the grace period, ends the rest, and closes the databases. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        published.forEach(file -> closeOrLog(file::close));
        await(binding.unbind().toCompletableFuture(), LAST_WORDS);
        traffic.drain(grace);
        opened.forEach(database -> closeOrLog(database::close));
        traffic.drain(LAST_WORDS);
        // Closing ended nothing of a database that this process also has open elsewhere.
        traffic.cancelAll();
        served.values().forEach(database -> database.sessions().closeAll(session -> true));
        await(new CompletableFuture<>(), grace.compareTo(LINGER) < 0 ? grace : LINGER);
        terminate(system);
    }

    private Dispatcher open(Map<String, Path> folders, ServerOptions options, @Nullable Tls tls) {
        Settings settings = Settings.DEFAULT
                .withActorSystem(system)
                .withBudget(new Ceiling(options.ceiling()).defaults())
                .withTextCeiling(options.ceiling())
                .withIdleLimit(options.idleLimit())
                .withCacheBytes(options.cacheBytes() / folders.size());
        folders.forEach((name, folder) -> {
            Pergola database = open(folder, settings);
            Endpoint endpoint = new Endpoint(
                    urlOf(name, tls == null ? "http" : "https"),
                    Token.generate(),
                    tls == null ? null : tls.certificate());
            urls.add(endpoint.url());
            published.add(ServerFile.publish(folder, endpoint));
            // Reads the tokens now, so that no request waits for the disk to learn whose it is.
            database.tokens().list();
            served.put(
                    name,
                    new Served(
                            name,
                            folder,
                            database,
                            open(folder, settings.withReadOnly(true)),
                            endpoint.token(),
                            new Sessions(options)));
        });
        Duration sweep = Duration.ofMillis(
                Math.max(SHORTEST_SWEEP_MILLIS, options.idleLimit().toMillis() / 4));
        system.scheduler()
                .scheduleWithFixedDelay(
                        sweep,
                        sweep,
                        () -> served.values()
                                .forEach(database -> database.sessions().closeIdle()),
                        system.dispatcher());
        Token admin = options.adminToken() != null
                ? options.adminToken()
                : AdminTokenFile.readOrGenerate(folders.values().iterator().next());
        return new Dispatcher(Services.of(options, served, traffic, system), admin);
    }

    private Pergola open(Path folder, Settings settings) {
        Pergola database = Pergola.open(folder, settings);
        opened.add(database);
        return database;
    }

    private URI urlOf(String name, String scheme) {
        InetAddress bound = address().getAddress();
        String host = (bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound).getHostAddress();
        Uri path = Uri.create("/v1/db").addPathSegment(name);
        try {
            return URI.create(new URI(scheme, null, host, address().getPort(), null, null, null) + path.toString());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Map<String, Path> byName(List<Path> folders) {
        if (folders.isEmpty()) {
            throw new CodedException(ErrorCode.INVALID_ARGUMENT, "Name at least one database folder to serve.");
        }
        Map<String, Path> named = new LinkedHashMap<>();
        for (Path folder : folders) {
            Path name = folder.toAbsolutePath().normalize().getFileName();
            if (name == null) {
                throw new CodedException(ErrorCode.INVALID_ARGUMENT, folder + " has no name to be served under.");
            }
            Path other = named.put(name.toString(), folder);
            if (other != null) {
                throw new CodedException(
                        ErrorCode.INVALID_ARGUMENT,
                        other + " and " + folder + " would both be served as " + name + ". Rename one of them.");
            }
        }
        return named;
    }

    private static Config config(ServerOptions options) {
        // Nothing moves on a connection while its query runs.
        Duration idle = Duration.ofMillis(options.ceiling().timeoutMs())
                .plus(options.maxWait())
                .plus(IDLE_MARGIN);
        String idleTimeout = idle.compareTo(LONGEST_TIMER) > 0 ? "infinite" : idle.toMillis() + "ms";
        return ConfigFactory.load(ConfigFactory.parseMap(Map.of(
                        "pekko.http.server.idle-timeout",
                        idleTimeout,
                        "pekko.http.server.max-connections",
                        options.maxConnections()))
                .withFallback(ConfigFactory.parseResources(Server.class, "server.conf")));
    }

    private static ServerBinding bind(
            ActorSystem system,
            ServerOptions options,
            @Nullable Tls tls,
            Traffic traffic,
            CompletableFuture<Dispatcher> dispatcher) {
        try {
            ServerBuilder plain = Http.get(system).newServerAt(options.host(), options.port());
            return (tls == null ? plain : plain.enableHttps(ConnectionContext.httpsServer(tls.context())))
                    .bindFlow(Connection.flow(
                            traffic, (request, from) -> dispatcher.thenCompose(to -> to.answer(request, from))))
                    .toCompletableFuture()
                    .join();
        } catch (CompletionException | IllegalArgumentException e) {
            terminate(system);
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new CodedException(
                    ErrorCode.IO_ERROR,
                    "Cannot listen on " + options.host() + ", port " + options.port() + ": " + cause.getMessage()
                            + ". Choose another host or port.",
                    e);
        }
    }

    private static void closeOrLog(Runnable close) {
        try {
            close.run();
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(Server.class).error("The server did not close cleanly.", e);
        }
    }

    private static void terminate(ActorSystem system) {
        system.terminate();
        await(system.getWhenTerminated().toCompletableFuture(), IDLE_MARGIN);
    }

    private static void await(CompletableFuture<?> stage, Duration limit) {
        stage.handle((result, error) -> true)
                .completeOnTimeout(false, limit.toMillis(), MILLISECONDS)
                .join();
    }
}
