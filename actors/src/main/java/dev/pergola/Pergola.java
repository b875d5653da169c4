package dev.pergola;

import dev.pergola.access.Tokens;
import dev.pergola.operations.Jobs;
import dev.pergola.operations.Operations;
import java.nio.file.Path;
import java.util.List;
import org.apache.pekko.actor.ClassicActorSystemProvider;

/**
 * An open database. Thread-safe; it keeps no {@code USE} or transaction between calls.
 */
public interface Pergola extends Statements, GraphFiles, AutoCloseable {
    /** Opens the database in a folder, and creates it if it is missing. */
    static Pergola open(Path folder) {
        return open(folder, Settings.DEFAULT);
    }

    /** All opens of one folder in a process share one database, which the last of them to close releases. */
    static Pergola open(Path folder, Settings settings) {
        return new EmbeddedPergola(folder, settings);
    }

    /** Opens the database in the application's {@code ActorSystem}: see {@link Settings#withActorSystem}. */
    static Pergola open(Path folder, ClassicActorSystemProvider host) {
        return open(folder, Settings.DEFAULT.withActorSystem(host));
    }

    /** A session, which keeps {@code USE} and an open transaction between its calls. Close it. */
    Session session();

    /** The typed API of a graph, which is looked up at each call. Only {@code main} is created by a first write. */
    Graph graph(String name);

    /** The typed API of the default graph. */
    Graph graph();

    /** Checking, repairing, compacting and backing up. To verify or restore a backup, see {@link Backups}. */
    Operations operations();

    /** Long work that survives a kill. */
    Jobs jobs();

    /** The tokens for callers of a server. */
    Tokens tokens();

    /** The names of the graphs, in order. */
    List<String> graphs();

    /**
     * The last close of a folder lets commits that have begun finish, and ends running queries, imports and open cursors
     * with {@code database_closed}. Closing again does nothing.
     */
    @Override
    void close();
}
