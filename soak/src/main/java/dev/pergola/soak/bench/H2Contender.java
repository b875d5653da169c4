package dev.pergola.soak.bench;

import dev.pergola.soak.data.CompanyTables;
import dev.pergola.soak.data.Dataset;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/** H2, embedded, on a file, with a cache that holds what is read. It answers a pattern by the equivalent joins. */
public final class H2Contender implements Contender {
    private static final String ONE_HOP = "SELECT b.id FROM knows k JOIN person b ON b.id = k.b"
            + " WHERE k.a = $a AND b.active AND b.country = 'DE'";

    /** The foreign keys make joins with the people in between needless. */
    private static final String THREE_HOPS = "SELECT d.name, count(*) FROM knows k JOIN knows l ON l.a = k.b"
            + " JOIN works_at w ON w.person = l.b JOIN department d ON d.id = w.department"
            + " WHERE k.a = $a GROUP BY d.name LIMIT 1000";

    /** They read every page that the timed queries can need. */
    private static final List<String> CACHE_FILLERS = List.of(
            "SELECT max(b) FROM knows USE INDEX () WHERE weight > 0",
            "SELECT count(*) FROM knows WHERE a >= 0",
            "SELECT max(department) FROM works_at WHERE person >= 0",
            "SELECT max(country) FROM person");

    /** Indexes are built after the rows are in, which is much quicker than keeping them up. */
    @Override
    public Loaded load(Dataset dataset, Path files, Path store) throws IOException {
        long start = System.nanoTime();
        List<String> steps = new ArrayList<>();
        ((CompanyTables) dataset)
                .definitions()
                .forEach(table -> steps.add(table.replaceAll(" REFERENCES \\w+ \\(id\\)", "")));
        for (String table : CompanyTables.TABLES) {
            String file = files.resolve(table + ".csv").toString().replace("'", "''");
            steps.add("INSERT INTO " + table + " DIRECT SELECT * FROM CSVREAD('" + file + "')");
        }
        for (String end : List.of(
                "knows (a) person",
                "knows (b) person",
                "works_at (person) person",
                "works_at (department) department")) {
            Object[] words = end.split(" ", -1);
            steps.add("ALTER TABLE %s ADD FOREIGN KEY %s REFERENCES %s (id) NOCHECK".formatted(words));
        }
        steps.add("ANALYZE");
        try (Connection connection = connect(store)) {
            execute(connection, steps);
        } catch (SQLException e) {
            throw new IOException(e);
        }
        return new Loaded(Duration.ofNanos(System.nanoTime() - start), PathUtils.sizeOfDirectory(store));
    }

    @Override
    public Session open(Dataset dataset, Path store) throws IOException {
        try {
            Connection connection = connect(store);
            execute(connection, CACHE_FILLERS);
            return new JdbcSession(connection, H2Contender::textOf);
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    private static String textOf(Statement statement) {
        return switch (statement) {
            case PGQ_1 -> ONE_HOP + " LIMIT " + Statement.LIMIT;
            case PGQ_1_WHOLE -> ONE_HOP;
            case PGQ_2 -> THREE_HOPS;
            default -> statement.text();
        };
    }

    /** Left to itself, H2 answers a repeated query with its last result. */
    private static Connection connect(Path store) throws SQLException {
        long cacheKilobytes = Runtime.getRuntime().maxMemory() / 1024 * 3 / 4;
        return DriverManager.getConnection("jdbc:h2:" + store.resolve("tables") + ";OPTIMIZE_REUSE_RESULTS=FALSE"
                + ";MAX_COMPACT_TIME=0;CACHE_SIZE=" + cacheKilobytes);
    }

    private static void execute(Connection connection, List<String> texts) throws SQLException {
        try (java.sql.Statement statement = connection.createStatement()) {
            for (String text : texts) {
                statement.execute(text);
            }
        }
    }
}
