package dev.pergola.soak.bench;

import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.Session;
import dev.pergola.Statements;
import dev.pergola.query.load.ImportSummary;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times each way of changing tables at two sizes, which shows whether its cost grows faster than the job. */
@Command(name = "table-writes", description = "Times imports, INSERT, UPDATE, DELETE and ALTER TABLE at two sizes.")
public final class TableWrites implements Callable<Integer> {
    private static final int GROWTH = 4;
    private static final int CHILDREN = 10;
    private static final int COMMITS = 100;

    @Option(
            names = "--rows",
            description = "Of the parent table at the larger size, at most 250,000; ${DEFAULT-VALUE}.")
    int rows = 100_000;

    @Option(names = "--folder", required = true, description = "For the files and databases, which are deleted.")
    Path folder = Path.of("");

    private final Map<String, String> lines = new LinkedHashMap<>();

    @Override
    public Integer call() throws IOException {
        measure(rows / GROWTH);
        lines.clear();
        measure(rows / GROWTH);
        measure(rows);
        System.out.printf(
                Locale.ROOT, "%-50s%,20d%,20d%n", "microseconds a row (CPU), with parents:", rows / GROWTH, rows);
        lines.forEach((name, figures) -> System.out.printf("%-50s%s%n", name, figures));
        return 0;
    }

    private void measure(int count) throws IOException {
        Path work = Files.createTempDirectory(Files.createDirectories(folder), "tables");
        Random random = new Random(count);
        Path parents = file(
                work.resolve("parent.csv"), "id,name,price", count, i -> i + ",name " + i + "," + i % 1000 + ".25");
        Path children =
                file(work.resolve("child.csv"), "id,parent", CHILDREN * count, i -> i + "," + random.nextInt(count));
        try (Pergola db = Pergola.open(work.resolve("db"));
                Session session = db.session()) {
            db.execute("CREATE TABLE parent (id INT PRIMARY KEY, name TEXT, price DECIMAL(8,2));"
                    + " CREATE TABLE child (id INT PRIMARY KEY, parent INT REFERENCES parent);"
                    + " CREATE TABLE chain (id INT PRIMARY KEY, up INT REFERENCES chain ON DELETE CASCADE)");
            time("import, with a key", count, () -> imported(db.importTable("parent", parents)));
            time(
                    "import, with a key and a foreign key",
                    CHILDREN * count,
                    () -> imported(db.importTable("child", children)));
            time(
                    db,
                    "INSERT ... SELECT, with both",
                    count,
                    "INSERT INTO chain SELECT id, nullif(id - 1, -1) FROM parent");
            time(db, "UPDATE", count, "UPDATE parent SET price = price * 1.1");
            time(
                    db,
                    "ON CONFLICT DO UPDATE",
                    count,
                    "INSERT INTO parent SELECT * FROM parent ON CONFLICT (id) DO UPDATE SET name = excluded.name || '!'");
            time("DELETE, cascading along a chain", count, () -> {
                db.execute("DELETE FROM chain WHERE id = 0");
                return count - db.execute("SELECT count(*) FROM chain").single().getLong(0);
            });
            time("INSERT of one row, all in one transaction", count, () -> {
                session.execute("BEGIN");
                long inserted = insertEach(session, -count, count);
                session.execute("COMMIT");
                return inserted;
            });
            time("INSERT of one row, each synced", COMMITS, () -> insertEach(db, CHILDREN * count, COMMITS));
            time("ALTER TABLE, adding a column with a default", (CHILDREN + 1) * count + COMMITS, () -> {
                db.execute(
                        "ALTER TABLE child ADD state INT DEFAULT 1", Map.of(), QueryOptions.DEFAULT.withoutTimeout());
                return db.execute("SELECT sum(state) FROM child").single().getLong(0);
            });
        } finally {
            DurableFiles.deleteTree(work);
        }
    }

    private static long insertEach(Statements target, int first, int count) {
        return IntStream.range(0, count)
                .mapToLong(i -> target.execute(
                                "INSERT INTO child VALUES ($id, $parent)", Map.of("id", first + i, "parent", i))
                        .changes()
                        .rows())
                .sum();
    }

    private static long imported(ImportSummary summary) {
        return summary.rowsByTable().values().iterator().next();
    }

    private static Path file(Path path, String header, int count, IntFunction<String> row) throws IOException {
        Stream<String> lines =
                Stream.concat(Stream.of(header), IntStream.range(0, count).mapToObj(row));
        return Files.write(path, lines.toList());
    }

    private void time(Pergola db, String name, int count, String statement) {
        time(name, count, () -> db.execute(statement).changes().rows());
    }

    /** The work says how many rows it changed. */
    private void time(String name, int count, LongSupplier work) {
        long cpu = cpuNanos();
        long start = System.nanoTime();
        long changed = work.getAsLong();
        String figures = String.format(
                Locale.ROOT,
                "%.1f (%.1f)",
                (System.nanoTime() - start) / 1e3 / count,
                (cpuNanos() - cpu) / 1e3 / count);
        if (changed != count) {
            throw new IllegalStateException(name + " changed " + changed + " rows, not " + count);
        }
        lines.merge(name, String.format("%20s", figures), String::concat);
    }

    private static long cpuNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }
}
