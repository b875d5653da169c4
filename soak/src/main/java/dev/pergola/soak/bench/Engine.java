package dev.pergola.soak.bench;

import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Who is timed, and how its process is started. */
public enum Engine {
    PERGOLA("Pergola"),
    NEO4J("Neo4j", "dev.pergola.soak.peers.Neo4jContender"),
    KUZU("Kuzu", KuzuContender.class.getName()),
    JGRAPHT("JGraphT", "dev.pergola.soak.peers.JGraphTContender"),
    H2("H2", H2Contender.class.getName()),
    /** Pergola's reads again, while a {@link SteadyWriter} changes the graph. */
    PERGOLA_BESIDE_WRITES("Pergola beside writes"),
    /** No database, but the floor under a commit: one synced batch. */
    LEVELDB("LevelDB alone", LevelDbFloor.class.getName()),
    // Pergola through its other interfaces.
    TYPED("Typed API"),
    JDBC("JDBC"),
    HTTP("HTTP"),
    CLIENT("Java client"),
    COMMAND_LINE("Command line");

    final String title;
    private final String contenderClass;

    Engine(String title) {
        this(title, PergolaContender.class.getName());
    }

    Engine(String title, String contenderClass) {
        this.title = title;
        this.contenderClass = contenderClass;
    }

    Contender contender() throws ReflectiveOperationException {
        return owner() == PERGOLA
                ? new PergolaContender(this)
                : Class.forName(contenderClass)
                        .asSubclass(Contender.class)
                        .getConstructor()
                        .newInstance();
    }

    boolean isInterface() {
        return compareTo(TYPED) >= 0;
    }

    /** Whether it gives every answer that a row's checksum covers. */
    boolean hasChecksum() {
        return this != LEVELDB && this != COMMAND_LINE;
    }

    boolean isPeer() {
        return this == NEO4J || this == KUZU || this == JGRAPHT || this == H2;
    }

    /** The engine whose store it runs on. */
    Engine owner() {
        return this == PERGOLA_BESIDE_WRITES || isInterface() ? PERGOLA : this;
    }

    boolean runs(Workload workload) {
        if (workload.isOnTables()) {
            return this == PERGOLA
                    || (this == H2 && workload != Workload.PGQ_3)
                    || (this == PERGOLA_BESIDE_WRITES && (workload == Workload.PGQ_1 || workload == Workload.PGQ_2));
        }
        return switch (this) {
            case PERGOLA -> true;
            case NEO4J -> !workload.isRoute();
            case KUZU -> (workload.reads() && !workload.isRoute()) || workload == Workload.IMPORT;
            case H2 -> false;
            case JGRAPHT -> workload.isRoute();
            case PERGOLA_BESIDE_WRITES -> workload.reads() && !workload.isRoute() && !workload.isSubgraphCount();
            case LEVELDB -> workload.writes();
            case TYPED, JDBC, HTTP, CLIENT, COMMAND_LINE ->
                workload.statement != null
                        && !workload.pauses()
                        && !workload.isRoute()
                        && !workload.isSubgraphCount()
                        && !(this == TYPED && workload == Workload.SUM);
        };
    }

    public String classPath() {
        return this == NEO4J || this == JGRAPHT
                ? Objects.requireNonNull(
                        System.getenv("PERGOLA_PEERS_CLASS_PATH"), "The peers are not built. Use ./pergola soak.")
                : System.getProperty("java.class.path");
    }

    public List<String> jvmOptions() {
        return this == NEO4J
                ? List.of(
                        "--add-opens=java.base/java.nio=ALL-UNNAMED",
                        "--add-opens=java.base/java.io=ALL-UNNAMED",
                        "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                        "--add-opens=java.base/java.lang=ALL-UNNAMED",
                        "--add-opens=java.base/java.util.concurrent=ALL-UNNAMED")
                : List.of();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
