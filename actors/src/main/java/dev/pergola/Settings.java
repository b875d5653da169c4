package dev.pergola;

import dev.pergola.actors.DatabaseOptions;
import dev.pergola.query.budget.Budget;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.PageGeometry;
import java.time.Duration;
import org.apache.pekko.actor.ClassicActorSystemProvider;
import org.jspecify.annotations.Nullable;

/**
 * How a database is opened. Immutable; start from {@link #DEFAULT}. If this process has the folder open already, only
 * {@link #withBudget the budget}, its ceiling and {@link #withReadOnly} are taken from the later settings.
 */
public final class Settings {
    public static final Settings DEFAULT = new Settings();

    private boolean createIfMissing = true;
    private boolean readOnly;
    private long cacheBytes = Runtime.getRuntime().maxMemory() / 5 * 2;
    private PageGeometry pageGeometry = PageGeometry.DEFAULT;
    private int maxWaitingCommits = 1024;
    private int maxRunningQueries = 10_000;
    private Duration idleLimit = Duration.ofMinutes(5);
    private Budget budget = Budget.DEFAULT;
    private @Nullable Budget textCeiling;
    private @Nullable ClassicActorSystemProvider actorSystem;

    private Settings() {}

    /** With false, a folder that holds no database is {@code database_not_found}. The default is true. */
    public Settings withCreateIfMissing(boolean create) {
        Settings copy = copy();
        copy.createIfMissing = create;
        return copy;
    }

    /** With true, this open may do what a token with the read role may, and all else is {@code forbidden}. */
    public Settings withReadOnly(boolean onlyReads) {
        Settings copy = copy();
        copy.readOnly = onlyReads;
        return copy;
    }

    /** The memory for packed pages; 0 turns the cache off. The default is two fifths of the heap. */
    public Settings withCacheBytes(long bytes) {
        require(bytes >= 0, "The cache size cannot be negative.");
        Settings copy = copy();
        copy.cacheBytes = bytes;
        return copy;
    }

    /** How graphs that are created from now on are cut into pages. Existing graphs keep theirs. */
    public Settings withPageGeometry(PageGeometry geometry) {
        Settings copy = copy();
        copy.pageGeometry = geometry;
        return copy;
    }

    /** The commits that may wait for one graph's writer before more are {@code overloaded}. The default is 1,024. */
    public Settings withMaxWaitingCommits(int commits) {
        require(commits >= 1, "The number of waiting commits must be 1 or more.");
        Settings copy = copy();
        copy.maxWaitingCommits = commits;
        return copy;
    }

    /**
     * The queries and open cursors that actors may hold before more are {@code overloaded}. A blocking call that ends
     * in its first slice is not among them. The default is 10,000.
     */
    public Settings withMaxRunningQueries(int queries) {
        require(queries >= 1, "The number of running queries must be 1 or more.");
        Settings copy = copy();
        copy.maxRunningQueries = queries;
        return copy;
    }

    /** How long a cursor may go without asking for rows before it loses its snapshot. The default is 5 minutes. */
    public Settings withIdleLimit(Duration limit) {
        require(
                limit.compareTo(Duration.ofMillis(1)) >= 0 && limit.compareTo(Duration.ofDays(7)) <= 0,
                "The idle limit must be from 1 millisecond to 7 days.");
        Settings copy = copy();
        copy.idleLimit = limit;
        return copy;
    }

    /** The budget of each statement, where its {@link QueryOptions} are silent. */
    public Settings withBudget(Budget defaults) {
        Settings copy = copy();
        copy.budget = defaults;
        return copy;
    }

    /**
     * The time, expanded edges, visited vertices and paths that the statements of one call may use together, if it has
     * several. By default only each statement is bounded.
     */
    public Settings withTextCeiling(Budget ceiling) {
        Settings copy = copy();
        copy.textCeiling = ceiling;
        return copy;
    }

    /**
     * Runs the database's actors in the application's typed or classic {@code ActorSystem}, on threads of their own.
     * The system's configuration is not changed, and closing the database leaves it running.
     */
    public Settings withActorSystem(ClassicActorSystemProvider host) {
        Settings copy = copy();
        copy.actorSystem = host;
        return copy;
    }

    public boolean createIfMissing() {
        return createIfMissing;
    }

    public boolean readOnly() {
        return readOnly;
    }

    public long cacheBytes() {
        return cacheBytes;
    }

    public PageGeometry pageGeometry() {
        return pageGeometry;
    }

    public int maxWaitingCommits() {
        return maxWaitingCommits;
    }

    public int maxRunningQueries() {
        return maxRunningQueries;
    }

    public Duration idleLimit() {
        return idleLimit;
    }

    public @Nullable Budget textCeiling() {
        return textCeiling;
    }

    public Budget budget() {
        return budget;
    }

    /** The application's system, or null if the database starts its own. */
    public @Nullable ClassicActorSystemProvider actorSystem() {
        return actorSystem;
    }

    DatabaseOptions shared() {
        return new DatabaseOptions(
                createIfMissing,
                cacheBytes,
                pageGeometry,
                maxWaitingCommits,
                maxRunningQueries,
                idleLimit,
                actorSystem);
    }

    private Settings copy() {
        Settings copy = new Settings();
        copy.createIfMissing = createIfMissing;
        copy.readOnly = readOnly;
        copy.cacheBytes = cacheBytes;
        copy.pageGeometry = pageGeometry;
        copy.maxWaitingCommits = maxWaitingCommits;
        copy.maxRunningQueries = maxRunningQueries;
        copy.idleLimit = idleLimit;
        copy.budget = budget;
        copy.textCeiling = textCeiling;
        copy.actorSystem = actorSystem;
        return copy;
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new PergolaException(ErrorCode.INVALID_ARGUMENT, message);
        }
    }
}
