package dev.pergola.actors.journal;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.apache.pekko.persistence.typed.PersistenceId;
import scala.concurrent.Future;
import scala.concurrent.Promise;

/**
 * Lets the plugins find a journal while its database is open. Pekko keeps one instance of a plugin for a system's life,
 * so a persistence ID is the number of this opening and then the job's ID. Only the job's ID is stored.
 */
public final class OpenJournal implements AutoCloseable {
    public static final String JOURNAL_PLUGIN = "pergola-journal";
    public static final String SNAPSHOT_PLUGIN = "pergola-snapshots";

    /** Each job hands this to Pekko with the plugins' IDs, so that it appears in no system's configuration. */
    public static final Config PLUGIN_SETTINGS =
            ConfigFactory.parseResources(OpenJournal.class, "journal.conf").resolve();

    private static final AtomicLong OPENINGS = new AtomicLong();
    private static final Map<String, Journal> OPEN = new ConcurrentHashMap<>();

    private final String opening = "pergola-" + OPENINGS.incrementAndGet() + "|";

    public OpenJournal(Journal journal) {
        OPEN.put(opening, journal);
    }

    public PersistenceId persistenceId(String job) {
        return PersistenceId.ofUniqueId(opening + job);
    }

    @Override
    public void close() {
        OPEN.remove(opening);
    }

    /** Gives the action the journal and the job's ID, on this thread, which keeps a plugin's calls in order. */
    static <T> Future<T> call(String persistenceId, BiFunction<Journal, String, T> action) {
        int jobStart = persistenceId.indexOf('|') + 1;
        Journal journal = OPEN.get(persistenceId.substring(0, jobStart));
        if (journal == null) {
            return Promise.<T>failed(new CodedException(ErrorCode.DATABASE_CLOSED, "The job's database is closed."))
                    .future();
        }
        try {
            return Future.successful(action.apply(journal, persistenceId.substring(jobStart)));
        } catch (RuntimeException e) {
            return Promise.<T>failed(e).future();
        }
    }

    @SuppressWarnings("NullAway") // Void has no other value.
    static Future<Void> run(String persistenceId, BiConsumer<Journal, String> action) {
        return call(persistenceId, (journal, job) -> {
            action.accept(journal, job);
            return null;
        });
    }
}
