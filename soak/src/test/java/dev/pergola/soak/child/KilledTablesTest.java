package dev.pergola.soak.child;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.query.load.ImportRequest;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A process is killed while it changes rows, changes definitions and imports. {@code -Dkills} sets how often. */
@Timeout(600)
class KilledTablesTest {
    private static final int ACCOUNTS = 20;
    /** So many that the first imports write the tables anew. */
    private static final int FILE_ROWS = 2500;

    private static final String TRANSFER = """
            START TRANSACTION;
            UPDATE account SET balance = balance - 1.25 WHERE id = $payer;
            UPDATE account SET balance = balance + 1.25 WHERE id = $payee;
            INSERT INTO transfer (payer, payee) VALUES ($payer, $payee) RETURNING id;
            COMMIT""";
    private static final List<String> REDEFINITIONS = List.of(
            "CREATE INDEX IF NOT EXISTS by_ends ON transfer (payee, payer)",
            "ALTER TABLE transfer ADD IF NOT EXISTS fee INT NOT NULL DEFAULT 7",
            "CREATE TABLE IF NOT EXISTS copy AS SELECT * FROM account",
            "DROP INDEX IF EXISTS by_ends",
            "ALTER TABLE transfer DROP IF EXISTS fee",
            "DROP TABLE IF EXISTS copy",
            "TRUNCATE loaded");

    /** Prints the ID of each transfer once it is committed, and 0 after each of the other changes. */
    public static void main(String[] arguments) {
        Path folder = Path.of(arguments[0]);
        Random random = new Random(Long.parseLong(arguments[1]));
        Pergola db = Pergola.open(folder.resolve("db"));
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        for (int writer = 0; writer < 2; writer++) {
            repeat(() -> db.execute(
                            TRANSFER, Map.of("payer", random.nextInt(ACCOUNTS), "payee", random.nextInt(ACCOUNTS)))
                    .single()
                    .getLong(0));
        }
        repeat(() -> {
            if (random.nextInt(4) == 0) {
                db.importFiles(ImportRequest.builder()
                        .table("loaded")
                        .graph(folder.resolve("rows.csv"))
                        .again(true)
                        .build());
            } else {
                db.execute(REDEFINITIONS.get(random.nextInt(REDEFINITIONS.size())));
            }
            return 0L;
        });
    }

    private static void repeat(Supplier<Long> change) {
        new Thread(() -> {
                    while (true) {
                        try {
                            System.out.println(change.get());
                        } catch (PergolaException e) {
                            if (!e.retryable()) {
                                throw e;
                            }
                        }
                    }
                })
                .start();
    }

    @Test
    void keepsEveryAcknowledgedChangeAndNoPartOfAnother(@TempDir Path folder) throws Exception {
        long seed = Long.getLong("seed", System.nanoTime());
        System.out.println("KilledTablesTest: -Dseed=" + seed);
        Random random = new Random(seed);
        Files.writeString(
                folder.resolve("rows.csv"),
                IntStream.range(0, FILE_ROWS).mapToObj(n -> n + "\n").collect(Collectors.joining("", "n\n", "")));
        try (Pergola db = Pergola.open(folder.resolve("db"))) {
            db.execute("""
                    CREATE TABLE account (id INT PRIMARY KEY, balance DECIMAL(12,2) NOT NULL);
                    CREATE TABLE transfer (id BIGSERIAL PRIMARY KEY, payer INT REFERENCES account, payee INT REFERENCES account);
                    CREATE TABLE loaded (id BIGSERIAL PRIMARY KEY, n INT);
                    INSERT INTO account SELECT value, 0 FROM unnest(range(0, $accounts - 1));
                    CREATE PROPERTY GRAPH bank VERTEX TABLES (account) EDGE TABLES (transfer
                      SOURCE KEY (payer) REFERENCES account DESTINATION KEY (payee) REFERENCES account)""", Map.of("accounts", ACCOUNTS));
        }
        List<Long> acknowledged = new ArrayList<>();
        for (int kill = 0; kill < Integer.getInteger("kills", 2); kill++) {
            runAndKill(folder, random, acknowledged);
            try (Pergola db = Pergola.open(folder.resolve("db"))) {
                assertWhole(db, acknowledged);
            }
        }
    }

    private static void runAndKill(Path folder, Random random, List<Long> acknowledged) throws Exception {
        Path errors = folder.resolve("errors");
        Process child = ChildJvm.likeThisOne()
                .command(KilledTablesTest.class, errors, folder.toString(), String.valueOf(random.nextLong()))
                .start();
        try (BufferedReader lines = child.inputReader()) {
            int others = 3 + random.nextInt(8);
            int transfers = 10;
            boolean killed = false;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.equals("0")) {
                    others--;
                } else {
                    transfers--;
                    acknowledged.add(Long.valueOf(line));
                }
                if (!killed && others <= 0 && transfers <= 0) {
                    Thread.sleep(random.nextInt(150));
                    // Unlike the process's own method, this leaves its output open.
                    killed = child.toHandle().destroyForcibly();
                }
            }
            assertThat(killed).as(() -> Assertions.contentOf(errors.toFile())).isTrue();
        } finally {
            child.destroyForcibly().waitFor();
        }
        assertThat(child.exitValue())
                .as(() -> Assertions.contentOf(errors.toFile()))
                .isNotEqualTo(1);
    }

    private static void assertWhole(Pergola db, List<Long> acknowledged) {
        assertThat(acknowledged).doesNotHaveDuplicates();
        assertThat(numbers(db, "SELECT id FROM GRAPH_TABLE (bank MATCH ()-[t]->() COLUMNS (t.id))"))
                .containsAll(acknowledged);
        assertThat(numbers(db, """
                SELECT id FROM account a WHERE balance <> 1.25 * (
                  (SELECT count(*) FROM transfer WHERE payee = a.id) - (SELECT count(*) FROM transfer WHERE payer = a.id))"""))
                .as("accounts that disagree with their transfers")
                .isEmpty();
        assertThat(numbers(db, "SELECT count(*) FROM loaded").get(0) % FILE_ROWS)
                .isZero();
        assertThat(db.execute("SHOW TABLES").rows())
                .filteredOn(table -> table.get("name").equals("copy"))
                .allMatch(copy -> copy.getLong("rows") == ACCOUNTS);
        assertThat(db.operations().check().isClean()).isTrue();
    }

    private static List<Long> numbers(Pergola db, String query) {
        return db.execute(query).rows().stream().map(row -> row.getLong(0)).toList();
    }
}
