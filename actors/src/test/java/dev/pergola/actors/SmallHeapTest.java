package dev.pergola.actors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.Session;
import dev.pergola.query.budget.MemoryPool;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Writes that are within the fixed limits but not within the heap. The child ends at its first OutOfMemoryError. */
@Timeout(120)
class SmallHeapTest {
    @Test
    void aTransactionThatOutgrowsTheHeapIsRefusedAndWritingGoesOn(@TempDir Path folder) throws Exception {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:TieredStopAtLevel=1",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Dsun.misc.unsafe.memory.access=allow",
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Writes.class.getName(),
                        folder.toString())
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(child.inputReader().lines())
                    .containsExactly(
                            "edges: budget_exceeded",
                            "text: budget_exceeded",
                            "session: budget_exceeded",
                            "fitting: done",
                            "deleting: budget_exceeded",
                            "80 large vertices, 0 bytes held");
        } finally {
            child.destroyForcibly().waitFor();
        }
    }

    static final class Writes {
        private static final List<Long> NUMBERS =
                LongStream.range(0, 490).boxed().toList();
        private static final Map<String, ?> PARAMETERS = Map.of("n", NUMBERS, "text", "x".repeat(500_000));
        private static final String ONE_LARGE = "INSERT (:Large {text: $text})";

        private Writes() {}

        public static void main(String[] arguments) {
            try (Pergola db = Pergola.open(Path.of(arguments[0]))) {
                db.execute("FOR i IN $n INSERT (:V {id: i})", PARAMETERS);
                report("edges", () -> db.execute("MATCH (a:V), (b:V) INSERT (a)-[:E {w: 1}]->(b)"));
                report("text", () -> db.execute("FOR i IN $n " + ONE_LARGE, PARAMETERS));
                report("session", () -> {
                    try (Session session = db.session()) {
                        session.execute("START TRANSACTION");
                        NUMBERS.forEach(i -> session.execute(ONE_LARGE, PARAMETERS));
                    }
                });
                report("fitting", () -> {
                    for (int i = 0; i < 16; i++) {
                        db.execute("FOR i IN [1, 2, 3, 4, 5] " + ONE_LARGE, PARAMETERS);
                    }
                });
                report("deleting", () -> db.execute("MATCH (v:Large) DELETE v"));
                long large =
                        db.execute("MATCH (v:Large) RETURN count(*)").single().getLong(0);
                System.out.println(large + " large vertices, " + MemoryPool.PROCESS.used() + " bytes held");
            }
        }

        private static void report(String name, Runnable write) {
            try {
                write.run();
                System.out.println(name + ": done");
            } catch (PergolaException e) {
                System.out.println(name + ": " + e.code());
            }
        }
    }
}
