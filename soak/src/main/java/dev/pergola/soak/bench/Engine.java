package dev.pergola.soak.bench;

import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Who is timed, and how its process is started. */
enum Engine {
    PERGOLA("Pergola", PergolaContender.class.getName()),
    NEO4J("Neo4j", "dev.pergola.soak.peers.Neo4jContender"),
    /** No database, but the floor under a commit: one synced batch. */
    LEVELDB("LevelDB alone", LevelDbFloor.class.getName());

    final String title;
    final String contenderClass;

    Engine(String title, String contenderClass) {
        this.title = title;
        this.contenderClass = contenderClass;
    }

    boolean isPeer() {
        return this == NEO4J;
    }

    boolean runs(Workload workload) {
        return this != LEVELDB || workload.writes();
    }

    String classPath() {
        return isPeer()
                ? Objects.requireNonNull(
                        System.getenv("PERGOLA_PEERS_CLASS_PATH"), "The peers are not built. Use ./pergola soak.")
                : System.getProperty("java.class.path");
    }

    List<String> jvmOptions() {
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
        return name().toLowerCase(Locale.ROOT);
    }
}
