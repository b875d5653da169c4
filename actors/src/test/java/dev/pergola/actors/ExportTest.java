package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Export;
import dev.pergola.QueryOptions;
import dev.pergola.Result;
import dev.pergola.Row;
import dev.pergola.Settings;
import dev.pergola.operations.Progress;
import dev.pergola.query.export.ExportFormat;
import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.Vertex;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Exports of random graphs, imported again and compared through queries. */
@Timeout(120)
class ExportTest extends FreshDatabase {
    private static final List<String> TEXTS = List.of(
            "",
            " ",
            " padded ",
            "a,b",
            "a;b",
            "say \"hi\"",
            "\"",
            "line\nbreak",
            "cr\r\nlf",
            "\r",
            "\t",
            "=1+1",
            "'=1",
            "''",
            "'",
            " @x",
            "-",
            "+49",
            "😀",
            "ÄÖß",
            "עברית",
            "\0",
            "\u001b[2J",
            "\uFFFF",
            "\uFEFF",
            "\u0085\u2028",
            "<a>&amp;]]>",
            "C:\\temp\\",
            "NULL",
            "007",
            "1",
            "true",
            "2024-01-01",
            "[1]",
            "{}",
            "$blob",
            "$$x",
            "#",
            "Total",
            "id",
            "ID",
            "label",
            "labelV",
            "~id",
            ":ID",
            "x:int",
            "a:b(c)",
            "source",
            "```");

    private static final List<Object> OTHERS = List.of(
            0L,
            -1L,
            Long.MIN_VALUE,
            Long.MAX_VALUE,
            9007199254740993L,
            1.0,
            -0.0,
            1e300,
            Double.MIN_VALUE,
            Double.NaN,
            Double.NEGATIVE_INFINITY,
            Double.POSITIVE_INFINITY,
            true,
            false,
            Instant.EPOCH,
            Instant.parse("2024-02-29T01:02:03.000000004Z"),
            Instant.parse("-0044-03-15T00:00:00Z"),
            Instant.parse("+12345-01-01T00:00:00Z"),
            Instant.MAX,
            LocalDate.of(2024, 1, 31),
            new BigDecimal("1.50"),
            Instant.MIN,
            new Blob(new byte[0]),
            new Blob(new byte[] {-8, 0, 1}),
            List.of(),
            Map.of(),
            Map.of("$datetime", "2024-01-01T00:00:00Z"),
            Map.of("$float", "NaN"));

    @Override
    Settings settings() {
        return Fixture.SETTINGS.withPageGeometry(PageGeometry.TINY);
    }

    @Test
    void randomGraphsComeBackEqualFromEveryFormat() {
        long first = Long.getLong("seed", System.nanoTime());
        for (long seed = first; seed < first + Long.getLong("rounds", 2); seed++) {
            System.out.println("ExportTest: -Dseed=" + seed);
            String name = "g" + (seed - first);
            db.execute("CREATE GRAPH " + name);
            fill(name, new Random(seed));
            assertRoundTrips(name);
        }
    }

    @Test
    void aLabelOnEachElementIsNotTakenForACaption() {
        db.execute("CREATE GRAPH varied");
        for (int n = 0; n < 12; n++) {
            db.execute("USE varied INSERT (v:V%d {n: %<d})-[:E%<d]->(v)".formatted(n));
        }
        assertRoundTrips("varied");
    }

    @Test
    void anEmptyGraphAndOneWithOnlyBareVerticesComeBack() {
        db.execute("CREATE GRAPH nothing; CREATE GRAPH bare; USE bare; INSERT (), ()");
        assertRoundTrips("nothing");
        assertRoundTrips("bare");
    }

    @Test
    void aCsvExportThatWasStreamedComesBackAsItIs() {
        db.execute("CREATE GRAPH g");
        fill("g", new Random(1));
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (Export export = db.export("g", ExportFormat.CSV)) {
            export.writeTo(archive, Progress.NONE);
        }
        ImportRequest piped = ImportRequest.builder()
                .graph(ImportRequest.STANDARD_INPUT)
                .standardInput(new ByteArrayInputStream(archive.toByteArray()))
                .build();
        assertThat(db.importFiles("copy", piped, ImportProgress.NONE).warnings())
                .isEmpty();
        assertThat(contents("copy")).containsExactlyInAnyOrderElementsOf(contents("g"));
    }

    @Test
    void aCarriageReturnAtTheEndOfARowDoesNotSwallowTheNext() {
        db.execute("CREATE GRAPH g; INSERT ({v: $v}), ({v: 'b'})", Map.of("v", "a\rb"));
        assertRoundTrips("g");
    }

    @Test
    void noCellOfACsvExportIsAFormulaUnlessItIsRaw() throws IOException {
        db.execute("INSERT (:`=A` {`@b`: '=1+1', n: -5})");
        db.export(ExportFormat.CSV, folder.resolve("guarded"));
        db.export(ExportFormat.RAW_CSV, folder.resolve("raw"));

        assertThat(folder.resolve("guarded/_A.vertices.csv"))
                .hasContent(":ID(pergola),:LABEL,'@b:string,n:long\n1,'=A,'=1+1,-5");
        assertThat(folder.resolve("raw/_A.vertices.csv")).content().endsWith("\n1,=A,=1+1,-5\n");
    }

    @Test
    void anExportShowsTheGraphAsItWasWhenItBegan() {
        db.execute("CREATE GRAPH g; INSERT (:Old)");
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        try (Export export = db.export("g", ExportFormat.JSON)) {
            db.execute("MATCH (n) DELETE n; INSERT (:New); DROP GRAPH g");
            export.writeTo(json, Progress.NONE);
        }
        assertThat(json.toString(UTF_8)).contains("Old").doesNotContain("New");
    }

    @Test
    void aFailedExportLeavesWhatWasThere() throws IOException {
        fixture.addItems(3000);
        Path out = Files.createDirectory(folder.resolve("out"));
        Path file = Files.writeString(out.resolve("graph"), "before");
        for (ExportFormat format : ExportFormat.values()) {
            try (Export export = db.export(null, format)) {
                assertFails(
                        "cancelled",
                        () -> export.writeTo(format.isFolder() ? out.resolve("csv") : file, (stage, part) -> {
                            if (part > 0.6) {
                                throw new CodedException(ErrorCode.CANCELLED, "Enough.");
                            }
                        }));
            }
        }
        assertFails("already_exists", () -> db.export(ExportFormat.CSV, out));
        assertFails("invalid_argument", () -> db.export(ExportFormat.JSON, folder.resolve("db/graph.json")));

        assertThat(DurableFiles.names(out)).containsExactly("graph");
        assertThat(file).hasContent("before");
    }

    private void assertRoundTrips(String name) {
        for (ExportFormat format : ExportFormat.values()) {
            String copy = name + "_" + format;
            Path path = folder.resolve(
                    format.isFolder() ? copy : copy + "." + format.text() + (format == ExportFormat.JSON ? ".gz" : ""));
            try (Export export = db.export(name, format)) {
                export.writeTo(path, Progress.NONE);
            }
            ImportSummary summary =
                    db.importFiles(copy, ImportRequest.builder().graph(path).build(), ImportProgress.NONE);
            assertThat(summary.warnings()).as(copy).allMatch(warning -> summary.vertices() == 0);
            List<Object> expected = contents(name);
            List<Object> found = contents(copy);
            assertThat(found.stream().filter(item -> !expected.contains(item)).limit(3))
                    .as(copy)
                    .isEmpty();
            assertThat(found).as(copy).containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    /** Vertices are told apart by their property {@code n}. */
    private List<Object> contents(String graph) {
        QueryOptions there = QueryOptions.DEFAULT.withGraph(graph);
        List<Object> contents = new ArrayList<>();
        Map<Long, Object> keys = new HashMap<>();
        for (Row row : db.execute("MATCH (n) RETURN n", Map.of(), there).rows()) {
            Vertex vertex = (Vertex) row.get(0);
            keys.put(vertex.id(), vertex.properties().get("n"));
            contents.add(List.of(vertex.labels(), vertex.properties()));
        }
        for (Row row : db.execute("MATCH ()-[e]->() RETURN e", Map.of(), there).rows()) {
            Edge edge = (Edge) row.get(0);
            contents.add(List.of(keys.get(edge.source()), edge.label(), keys.get(edge.target()), edge.properties()));
        }
        Result indexes = db.execute("SHOW INDEXES", Map.of(), there);
        indexes.rows()
                .forEach(row ->
                        contents.add(indexes.columns().stream().map(row::get).toList()));
        return contents;
    }

    private void fill(String graph, Random random) {
        QueryOptions there = QueryOptions.DEFAULT.withGraph(graph);
        int variety = 2 + random.nextInt(TEXTS.size() - 2);
        List<String> names = new ArrayList<>(TEXTS.subList(1, TEXTS.size()));
        Collections.shuffle(names, random);
        Supplier<String> name = () -> "`" + names.get(random.nextInt(variety)).replace("`", "``") + "`";
        Map<String, Object> values = new HashMap<>();
        Function<Stream<String>, String> properties = fixed -> Stream.concat(
                        fixed,
                        Stream.generate(name)
                                .limit(random.nextInt(4))
                                .distinct()
                                .map(property -> {
                                    values.put("v" + values.size(), value(random, 0));
                                    return property + ": $v" + (values.size() - 1);
                                }))
                .collect(Collectors.joining(", ", " {", "}"));
        List<String> patterns = new ArrayList<>();
        int vertices = 1 + random.nextInt(80);
        for (int i = 0; i < vertices; i++) {
            String labels = Stream.generate(name)
                    .limit(random.nextInt(3))
                    .map(":"::concat)
                    .collect(Collectors.joining());
            patterns.add("(n" + i + labels + properties.apply(Stream.of("n: " + i)) + ")");
        }
        for (int i = random.nextInt(120); i > 0; i--) {
            patterns.add("(n" + random.nextInt(vertices) + ")-[:" + name.get() + properties.apply(Stream.empty())
                    + "]->(n" + random.nextInt(vertices) + ")");
        }
        db.execute("INSERT (:Gap), " + String.join(", ", patterns), values, there);
        db.execute(
                "MATCH (g:Gap) DELETE g; CREATE UNIQUE INDEX `a b` ON VERTEX Gap (x, " + name.get()
                        + "); CREATE INDEX c ON EDGE " + name.get() + " (" + name.get() + ")",
                Map.of(),
                there);
    }

    private static Object value(Random random, int depth) {
        return switch (random.nextInt(depth < 2 ? 8 : 6)) {
            case 0, 1 -> TEXTS.get(random.nextInt(TEXTS.size()));
            case 2 ->
                TEXTS.get(random.nextInt(TEXTS.size()))
                        + TEXTS.get(random.nextInt(TEXTS.size())).repeat(random.nextInt(200));
            case 3, 4 -> OTHERS.get(random.nextInt(OTHERS.size()));
            case 5 -> Double.longBitsToDouble(random.nextLong());
            case 6 -> Arrays.asList(value(random, depth + 1), null, value(random, depth + 1));
            default -> Map.of(TEXTS.get(random.nextInt(TEXTS.size())), value(random, depth + 1));
        };
    }
}
