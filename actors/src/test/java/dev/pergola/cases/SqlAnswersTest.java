package dev.pergola.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pergola.Pergola;
import dev.pergola.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Public tables, queried in SQL, against answers known from outside. */
class SqlAnswersTest {
    private static final Path DATA = Path.of(System.getProperty("pergola.root"), "..", "shared", "data");

    private static final String LSQB_VIEWS = """
            CREATE VIEW knows (a, b) AS SELECT person1id, person2id FROM Person_knows_Person
              UNION ALL SELECT person2id, person1id FROM Person_knows_Person;
            CREATE VIEW message AS SELECT 'post' AS kind, id, hascreator_person FROM Post
              UNION ALL SELECT 'comment', id, hascreator_person FROM Comment;
            CREATE VIEW tagged (kind, id, tag) AS SELECT 'post', * FROM Post_hasTag_Tag
              UNION ALL SELECT 'comment', * FROM Comment_hasTag_Tag;
            CREATE VIEW liked (kind, person, id) AS SELECT 'post', * FROM Person_likes_Post
              UNION ALL SELECT 'comment', * FROM Person_likes_Comment;
            CREATE VIEW replied (kind, id, reply) AS SELECT 'post', replyof_post, id FROM Comment
              UNION ALL SELECT 'comment', replyof_comment, id FROM Comment;
            CREATE VIEW home AS SELECT p.id, c.ispartof_country AS country FROM Person p JOIN City c ON c.id = p.islocatedin_city""";

    private static final String TAGGED =
            "tagged JOIN message USING (kind, id) JOIN Person ON Person.id = hascreator_person ";
    private static final String RETAGGED = "tagged t JOIN replied r USING (kind, id)"
            + " JOIN Comment_hasTag_Tag u ON u.id = r.reply WHERE t.tag <> u.hastag_tag";
    private static final String INTERESTED =
            "knows x JOIN knows y ON y.a = x.b JOIN Person_hasInterest_Tag i ON i.id = y.b WHERE x.a <> y.b";
    private static final String RESPONSES = "%s liked l ON l.kind = message.kind AND l.id = message.id"
            + " %1$s replied r ON r.kind = message.kind AND r.id = message.id";

    private static final List<String> LSQB = List.of(
            "Country JOIN City ON City.ispartof_country = Country.id JOIN Person ON Person.islocatedin_city = City.id"
                    + " JOIN Forum_hasMember_Person m ON m.hasmember_person = Person.id JOIN Forum ON Forum.id = m.id"
                    + " JOIN Post ON Post.forum_containerof = Forum.id JOIN Comment ON Comment.replyof_post = Post.id"
                    + " JOIN Comment_hasTag_Tag t ON t.id = Comment.id JOIN Tag ON Tag.id = t.hastag_tag"
                    + " JOIN TagClass ON TagClass.id = Tag.hastype_tagclass",
            "knows, Comment c, Post p WHERE c.hascreator_person = a AND c.replyof_post = p.id AND p.hascreator_person = b",
            "knows x JOIN knows y ON y.a = x.b JOIN knows z ON z.a = y.b AND z.b = x.a JOIN home i ON i.id = x.a"
                    + " JOIN home j ON j.id = y.a AND j.country = i.country"
                    + " JOIN home k ON k.id = z.a AND k.country = i.country",
            TAGGED + RESPONSES.formatted("JOIN"),
            RETAGGED,
            INTERESTED,
            TAGGED + RESPONSES.formatted("LEFT JOIN"),
            RETAGGED
                    + " AND NOT EXISTS (SELECT 1 FROM Comment_hasTag_Tag o WHERE o.id = r.reply AND o.hastag_tag = t.tag)",
            INTERESTED + " AND NOT EXISTS (SELECT 1 FROM knows k WHERE k.a = x.a AND k.b = y.b)");

    @ParameterizedTest
    @CsvSource({"sfexample, 8 3 6 8 3 8 11 2 4", "sf0.003, 20608 281 0 3047 4973 33201 7188 2436 23669"})
    void countsLsqbByJoins(String size, String counts, @TempDir Path folder) throws IOException {
        try (Pergola db = withTables(folder, DATA.resolve("lsqb").resolve(size + "-merged-fk"))) {
            db.execute(LSQB_VIEWS);
            assertThat(LSQB.stream().map(from -> answer(db, "SELECT count(*) FROM " + from)))
                    .containsExactly(counts.split(" ", -1));
        }
    }

    @Test
    void answersTheQuestionsAboutNorthwind(@TempDir Path folder) throws IOException {
        try (Pergola db = withTables(folder, DATA.resolve("northwind"))) {
            assertThat(answer(db, "SELECT count(*), count(*) - count(shipped_date) FROM orders"))
                    .isEqualTo("830 21");
            assertThat(answer(db, """
                    SELECT count(*), sum(quantity), CAST(sum(d.unit_price * quantity * (1 - discount)) AS DECIMAL(12,2))
                    FROM orders JOIN order_details d USING (order_id) JOIN products USING (product_id)""")).isEqualTo("2155 51317 1265793.04");
            assertThat(List.of(
                            "c LEFT JOIN orders USING (customer_id) WHERE order_id IS NULL",
                            "c WHERE NOT EXISTS (SELECT * FROM orders o WHERE o.customer_id = c.customer_id)",
                            "WHERE customer_id NOT IN (SELECT customer_id FROM orders)",
                            "FULL JOIN orders USING (customer_id) GROUP BY customer_id HAVING count(order_id) = 0",
                            "EXCEPT SELECT customer_id FROM orders"))
                    .allSatisfy(
                            rest -> assertThat(answer(db, "SELECT customer_id FROM customers " + rest + " ORDER BY 1"))
                                    .isEqualTo("FISSA PARIS"));
        }
    }

    private static String answer(Pergola db, String query) {
        Result result = db.execute(query);
        return result.rows().stream()
                .flatMap(row -> IntStream.range(0, result.columns().size()).mapToObj(column -> "" + row.get(column)))
                .collect(Collectors.joining(" "));
    }

    /** A table for each file of a folder. */
    private static Pergola withTables(Path folder, Path data) throws IOException {
        assumeTrue(Files.isDirectory(data), "the data is absent");
        Pergola db = Pergola.open(folder);
        try (Stream<Path> files = Files.list(data)) {
            files.filter(file -> file.toString().endsWith(".csv"))
                    .forEach(
                            file -> db.importTable(file.getFileName().toString().replace(".csv", ""), file));
        }
        return db;
    }
}
