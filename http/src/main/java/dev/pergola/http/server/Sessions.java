package dev.pergola.http.server;

import dev.pergola.ManualTransaction;
import dev.pergola.ReadSession;
import dev.pergola.Session;
import dev.pergola.access.Role;
import dev.pergola.http.wire.Problem;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * What one database's callers keep open between requests: transactions, read sessions, and texts that run a statement at
 * a time. Each belongs to the token that opened it. Thread-safe.
 */
final class Sessions {
    /** One of them. It is found by its ID from {@link #keep} on. */
    final class Held {
        private final String owner;
        private final Role role;
        private @Nullable String id;
        private final AutoCloseable content;
        private int users;
        private long usedAt = System.nanoTime();

        private Held(Caller caller, AutoCloseable content) {
            this.owner = caller.id();
            this.role = caller.role();
            this.content = content;
        }

        /** Throws {@code invalid_transaction_state} if it is of another kind. */
        <T> T as(Class<T> kind) {

            if (!kind.isInstance(content)) {
                throw new CodedException(
                        ErrorCode.INVALID_TRANSACTION_STATE, "This call has no place in " + kindOf(content) + ".");
            }
            return kind.cast(content);
        }

        boolean is(Class<?> kind) {
            return kind.isInstance(content);
        }

        boolean isTransaction() {
            return content instanceof ManualTransaction
                    || (content instanceof Session session && session.state() != Session.State.AUTO_COMMIT);
        }

        /** Returns its ID. If that is new and the request is over, nobody may learn it, so it is closed instead. */
        Optional<String> keep(Lifetime request) {
            synchronized (Sessions.this) {
                if (!request.isOver() || (id != null && byId.containsKey(id))) {
                    id = id == null ? UUID.randomUUID().toString() : id;
                    usedAt = System.nanoTime();
                    if (byId.put(id, this) == null) {
                        perOwner.merge(owner, 1, Integer::sum);
                    }
                    return Optional.of(id);
                }
            }
            close();
            return Optional.empty();
        }

        /** Frees its ID, and leaves it open. Returns whether it was kept. */
        boolean forget() {
            synchronized (Sessions.this) {
                boolean kept = id != null && byId.remove(id) != null;
                if (kept) {
                    perOwner.computeIfPresent(owner, (token, count) -> count == 1 ? null : count - 1);
                }
                return kept;
            }
        }

        void close() {
            forget();
            try {
                content.close();
            } catch (Exception e) {
                LoggerFactory.getLogger(Sessions.class).error("A session did not close cleanly.", e);
            }
        }
    }

    private final int maxPerToken;
    private final Duration idleLimit;
    private final Map<String, Held> byId = new HashMap<>();
    private final Map<String, Integer> perOwner = new HashMap<>();

    Sessions(ServerOptions options) {
        this.maxPerToken = options.maxSessions();
        this.idleLimit = options.idleLimit();
    }

    /** Takes the content over, to be kept if need be. Throws {@code overloaded} if its caller has too many. */
    Held prepare(Caller caller, AutoCloseable content) {
        Held held = new Held(caller, content);
        synchronized (this) {
            if (perOwner.getOrDefault(caller.id(), 0) < maxPerToken) {
                return held;
            }
        }
        held.close();
        throw new CodedException(
                ErrorCode.OVERLOADED,
                "This token has " + maxPerToken + " open transactions and sessions. Nothing was run. End some, or raise"
                        + " max-sessions in the server's settings.");
    }

    /** Finds one, and keeps it from expiring while the request lasts. */
    Held use(String id, Caller caller, Lifetime request) {
        Held held;
        synchronized (this) {
            held = byId.get(id);
            if (held == null || !held.owner.equals(caller.id()) || held.role != caller.role()) {
                throw unknown();
            }
            held.users++;
        }
        request.whenOver(() -> {
            synchronized (this) {
                held.users--;
                held.usedAt = System.nanoTime();
            }
        });
        return held;
    }

    RuntimeException unknown() {
        return new Problems.Refusal(new Problem(
                404,
                ErrorCode.TIMEOUT,
                "This token has no such transaction or session. It has ended, or was not used for "
                        + idleLimit.toMillis() + " ms and has lost its snapshot and any changes. Start again."));
    }

    synchronized int size() {
        return byId.size();
    }

    void closeThoseOf(String tokenId) {
        closeAll(held -> held.owner.equals(tokenId));
    }

    void closeIdle() {
        long now = System.nanoTime();
        closeAll(held -> held.users == 0 && now - held.usedAt > idleLimit.toNanos());
    }

    void closeAll(Predicate<Held> unwanted) {
        List<Held> due;
        synchronized (this) {
            due = byId.values().stream().filter(unwanted).toList();
        }
        due.forEach(Held::close);
    }

    private static String kindOf(AutoCloseable content) {
        if (content instanceof ReadSession) {
            return "a read session";
        } else if (content instanceof ManualTransaction) {
            return "a transaction that a route began";
        }
        return content instanceof Session ? "a session of statements" : "a text that runs stepwise";
    }
}
