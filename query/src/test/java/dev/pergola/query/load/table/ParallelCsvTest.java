package dev.pergola.query.load.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Small chunks on several threads give what one parser makes of the whole text. */
class ParallelCsvTest {
    private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r", "\n\n", "\r\r\n");
    private static final List<String> FIELDS = List.of(
            "",
            "7",
            " a b ",
            "5\" nail",
            "x\"\"",
            "\"\"",
            "\"a\nb\"",
            "\"\r\n\r\"",
            " \"\n,\t\" ",
            "\"\"\"\n\"\"\"",
            "\t\"\n\"",
            "\u00a0\"",
            "\ud83d\ude00",
            "\"a\"\"\n,\"\"\"");
    private static final List<String> FAULTS = List.of("\"a\"b", "\"open", "\"a\" \"b\"");
    private static final CellReader TEXT = (chars, from, until) -> new String(chars, from, until - from);
    private static final CellReader LENGTH = (chars, from, until) -> until - from;

    @TempDir
    Path folder;

    @Test
    void rowsLinesValuesAndFaultsAreThoseOfOneParser() throws IOException {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            char delimiter = random.nextBoolean() ? ',' : '\t';
            StringBuilder text = new StringBuilder();
            for (int field = 0; field < 300; field++) {
                text.append(pick(random.nextInt(600) == 0 ? FAULTS : FIELDS, random));
                text.append(random.nextInt(3) == 0 ? pick(LINE_ENDS, random) : delimiter);
            }
            CsvFile file = file(text.toString().getBytes(UTF_8), delimiter);
            List<List<CellReader>> readers = List.of(List.of(LENGTH, TEXT), List.of(), List.of(TEXT));
            RowFile chunked = new ParallelCsv(file, 3, 2 + random.nextInt(150), () -> new RowBlock(3, readers::get));
            assertThat(shown(chunked)).as("seed %d", seed).isEqualTo(shown(file));
        }
    }

    @Test
    void severalThreadsMakeTheValuesAndStayFewChunksAhead() throws IOException {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        CellReader noting = (chars, from, until) -> threads.add(Thread.currentThread());
        AtomicInteger chunks = new AtomicInteger();
        CsvFile file = file("\"a\nb\",5\" c\n".repeat(1000).getBytes(UTF_8), ',');
        RowFile chunked = new ParallelCsv(file, 3, 111, () -> {
            chunks.incrementAndGet();
            return new RowBlock(1, column -> List.of(noting));
        });
        chunked.readBelow(0, row -> row.read(0, noting) != null && row.line() < 1000, Source.UNCOUNTED);
        assertThat(threads).hasSize(3).doesNotContain(Thread.currentThread());
        assertThat(chunks.get()).isBetween(51, 57);
    }

    @Test
    void rowsBeforeBytesThatDoNotDecodeComeFirst() throws IOException {
        byte[] bytes = "1,2\n".repeat(10_000).getBytes(UTF_8);
        bytes[36_000] = (byte) 0xff;
        List<String> shown = shown(new ParallelCsv(file(bytes, ','), 4, 4096, () -> new RowBlock(0, c -> List.of())));
        assertThat(shown).hasSizeGreaterThan(7000);
        assertThat(shown.get(shown.size() - 1)).startsWith("9001 these bytes are not UTF-8");
    }

    private CsvFile file(byte[] bytes, char delimiter) throws IOException {
        return new CsvFile(new Source("a.csv", "a.csv", Files.write(folder.resolve("a.csv"), bytes), UTF_8), delimiter);
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> shown(RowFile file) {
        List<String> shown = new ArrayList<>();
        try {
            file.readBelow(1, row -> shown.add(describe(row)), Source.UNCOUNTED);
        } catch (UnreadableTable fault) {
            shown.add(fault.line() + " " + fault.problem());
        }
        return shown;
    }

    private static String describe(Row row) {
        StringBuilder text = new StringBuilder().append(row.line());
        for (int cell = 0; cell < row.size(); cell++) {
            text.append(row.isQuoted(cell) ? " quoted " : " bare ").append(row.text(cell));
            if (!row.isEmpty(cell)) {
                text.append(row.read(cell, TEXT)).append(row.read(cell, LENGTH));
            }
        }
        return text.toString();
    }
}
