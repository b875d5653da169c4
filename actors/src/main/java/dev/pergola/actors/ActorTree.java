package dev.pergola.actors;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.ClassicActorSystemProvider;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts and stops one database's actors, in the application's system or in one that it starts beside the caller. */
final class ActorTree {
    private static final AtomicLong NAMES = new AtomicLong();

    private final CompletableFuture<ActorRef<DatabaseActor.Command>> root = new CompletableFuture<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final Duration idleLimit;
    private volatile boolean used;

    ActorTree(@Nullable ClassicActorSystemProvider host, Duration idleLimit) {
        this.idleLimit = idleLimit;
        if (host == null) {
            Background.UNBOUNDED.execute(this::startOwnSystem);
            return;
        }
        try {
            spawnRoot(host.classicSystem(), readSettings());
        } catch (IllegalStateException e) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT, "The ActorSystem given to the database has been terminated.", e);
        }
    }

    boolean isStarting() {
        return !root.isDone();
    }

    /** Completes when no actor of the database is left, whatever stopped them. */
    CompletableFuture<?> stopped() {
        return stopped;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // If the root never starts, stopped() tells everyone who waits.
    void tell(DatabaseActor.Command command) {
        used = true;
        root.thenAccept(actor -> actor.tell(command));
    }

    /** Returns once no actor can touch the database, without waiting for a system that it never used. */
    void stop() {
        boolean wait = used;
        tell(new DatabaseActor.Stop());
        if (wait) {
            stopped.join();
        }
    }

    private void startOwnSystem() {
        // First, because SLF4J prints a warning if Pekko's threads race to initialize it.
        Logger log = LoggerFactory.getLogger(ActorTree.class);
        try {
            ClassLoader loader = ActorTree.class.getClassLoader();
            Config settings = readSettings();
            ActorSystem system = ActorSystem.create(
                    "pergola",
                    settings.getConfig("system").withFallback(ConfigFactory.defaultReference(loader)),
                    loader);
            Waits.then(stopped, system::terminate);
            spawnRoot(system, settings);
        } catch (RuntimeException | Error thrown) {
            log.error("Could not start the database's actors.", thrown);
            root.completeExceptionally(thrown);
            stopped.complete(null);
        }
    }

    private void spawnRoot(ActorSystem system, Config settings) {
        Dispatcher.registerAll(system.dispatchers(), settings);
        root.complete(Adapter.toTyped(system)
                .systemActorOf(
                        DatabaseActor.create(idleLimit, () -> stopped.complete(null)),
                        "pergola-" + NAMES.incrementAndGet(),
                        Dispatcher.CONTROL.selector()));
    }

    private static Config readSettings() {
        return ConfigFactory.parseResources(ActorTree.class, "actors.conf").resolve();
    }
}
