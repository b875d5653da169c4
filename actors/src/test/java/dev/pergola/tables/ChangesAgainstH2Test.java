package dev.pergola.tables;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.Session;
import dev.pergola.cases.StorageSetup;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each statement fails in both or counts the same, and leaves the same rows. {@code -Dpergola.seeds=N} runs more. */
class ChangesAgainstH2Test {
    private static final long FAILED = -1;

    static LongStream seeds() {
        long first = Long.getLong("pergola.seed", 0);
        return LongStream.range(first, first + Long.getLong("pergola.seeds", StorageSetup.values().length));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesAcrossTransactionsAndReopenings(long seed, @TempDir Path folder) throws SQLException {
        RandomChanges changes = new RandomChanges(seed);
        Random random = new Random(~seed);
        StorageSetup[] setups = StorageSetup.values();
        StorageSetup setup = setups[(int) (seed % setups.length)];
        long changed = 0;
        try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:")) {
            for (int opening = 0; opening < 3; opening++) {
                try (Pergola db = Pergola.open(folder, setup.settings());
                        Session session = db.session()) {
                    if (opening == 0) {
                        assertThat(both(Collections.nCopies(2, String.join("; ", changes.schema())), session, h2))
                                .isZero();
                    }
                    for (int step = 0; step < 70; step++) {
                        int kind = random.nextInt(12);
                        if (kind == 0) {
                            both(Collections.nCopies(2, changes.definition()), session, h2);
                        } else if (kind == 1) {
                            transaction(changes, random.nextBoolean(), session, h2);
                        } else {
                            changed += Math.max(0, both(changes.next(), session, h2));
                        }
                    }
                    assertThat(db.operations().check().isClean()).isTrue();
                }
            }
        } catch (AssertionError e) {
            throw new AssertionError("-Dpergola.seed=" + seed + ": " + e.getMessage(), e);
        }
        assertThat(changed).as("rows changed").isGreaterThan(20);
    }

    private static void transaction(RandomChanges changes, boolean commits, Session session, Connection h2)
            throws SQLException {
        h2.setAutoCommit(false);
        session.execute("BEGIN");
        boolean alive = true;
        for (int i = 0; alive && i < 4; i++) {
            alive = both(changes.next(), session, h2) != FAILED;
        }
        session.execute(alive && commits ? "COMMIT" : "ROLLBACK");
        if (!alive || !commits) {
            h2.rollback();
        }
        h2.setAutoCommit(true);
        compareRows("the end of a transaction", session, h2);
    }

    private static long both(List<String> texts, Session session, Connection h2) throws SQLException {
        long expected;
        try (Statement statement = h2.createStatement()) {
            expected = statement.executeUpdate(texts.get(1));
        } catch (SQLException e) {
            assertThat(e.getSQLState()).as(e.getMessage()).matches("2[23].*");
            expected = FAILED;
        }
        long actual;
        try {
            actual = session.execute(texts.get(0)).changes().rows();
        } catch (PergolaException e) {
            assertThat(e.code()).as(e.getMessage()).matches(".*_violation|type_error");
            actual = FAILED;
        }
        assertThat(actual).as(texts.get(0)).isEqualTo(expected);
        if (session.state() != Session.State.FAILED) {
            compareRows(texts.get(0), session, h2);
        }
        return actual;
    }

    private static void compareRows(String after, Session session, Connection h2) throws SQLException {
        for (String table : RandomChanges.TABLES) {
            List<String> expected = new ArrayList<>();
            try (PreparedStatement statement = h2.prepareStatement("SELECT * FROM " + table);
                    ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    List<String> cells = new ArrayList<>();
                    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                        cells.add(rows.getString(column));
                    }
                    expected.add(cells.toString());
                }
            }
            assertThat(session.execute("SELECT * FROM " + table).rows().stream()
                            .map(row -> row.values().toString()))
                    .as(table + " after " + after)
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }
}
