package dev.pergola.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Statement;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlline.SqlLine;

/** Clients that others wrote. */
class ClientsTest {
    @TempDir
    Path folder;

    @Test
    void sqlLineListsWritesAndQueries() throws IOException {
        Path script = Files.writeString(folder.resolve("script.sql"), """
                CREATE TABLE person (id BIGINT PRIMARY KEY, name TEXT, boss BIGINT REFERENCES person);
                INSERT INTO person VALUES (1, 'Ann', NULL), (2, 'Bo', 1);
                !tables
                !columns person
                !primarykeys person
                !importedkeys person
                !indexes person
                !dbinfo
                !autocommit off
                DELETE FROM person WHERE id = 2;
                !rollback
                !autocommit on
                CREATE PROPERTY GRAPH staff VERTEX TABLES (person)
                  EDGE TABLES (person AS reports SOURCE KEY (id) REFERENCES person DESTINATION person);
                SELECT * FROM GRAPH_TABLE (staff MATCH (a)-[]->(b) COLUMNS (a.name AS worker, b.name AS chief));
                USE staff MATCH (a)<-[]-() RETURN a.name || '!' AS called;
                """);
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        SqlLine client = new SqlLine();
        client.setOutputStream(printed);
        client.setErrorStream(printed);
        String[] arguments = {
            "-u",
            "jdbc:pergola:" + folder.resolve("db"),
            "-n",
            "",
            "-p",
            "",
            "--outputformat=csv",
            "--historyFile=" + folder.resolve("history"),
            "--run=" + script
        };
        SqlLine.Status status = client.begin(arguments, InputStream.nullInputStream(), false);
        assertThat(printed.toString(UTF_8))
                .contains("'person','TABLE'", "'person','boss','-5','BIGINT'", "2 rows affected")
                .contains("'worker','chief'", "'Bo','Ann'", "'Ann!'")
                .doesNotContain("Error", "Exception");
        assertThat(status).isEqualTo(SqlLine.Status.OK);
    }

    @Test
    void aPoolLosesNoUpdateAndKeepsNoUnfinishedOne() throws Exception {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl("jdbc:pergola:" + folder);
        config.setMaximumPoolSize(3);
        ExecutorService threads = Executors.newFixedThreadPool(5);
        try (HikariDataSource pool = new HikariDataSource(config)) {
            try (Connection connection = pool.getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute("CREATE TABLE counter (n BIGINT); INSERT INTO counter VALUES (0)");
                assertThat(DriverTest.rows(connection.getMetaData().getTables(null, null, null, null), "TABLE_NAME"))
                        .containsExactly("counter");
                connection.setAutoCommit(false);
                statement.execute("UPDATE counter SET n = 1000");
            }
            Callable<Integer> increment = () -> increment(pool);
            for (Future<Integer> changed : threads.invokeAll(Collections.nCopies(40, increment))) {
                assertThat(changed.get()).isEqualTo(1);
            }
            try (Connection connection = pool.getConnection()) {
                assertThat(DriverTest.rows(connection.createStatement().executeQuery("SELECT n FROM counter")))
                        .containsExactly("40");
            }
        } finally {
            threads.shutdown();
        }
    }

    private static int increment(DataSource pool) throws SQLException {
        while (true) {
            try (Connection connection = pool.getConnection();
                    PreparedStatement read = connection.prepareStatement("SELECT n FROM counter");
                    PreparedStatement write = connection.prepareStatement("UPDATE counter SET n = ?")) {
                connection.setAutoCommit(false);
                write.setLong(
                        1, Long.parseLong(DriverTest.rows(read.executeQuery()).get(0)) + 1);
                int changed = write.executeUpdate();
                connection.commit();
                return changed;
            } catch (SQLTransactionRollbackException lost) {
                // Another connection has counted meanwhile.
            }
        }
    }
}
