package dev.pergola.storage.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.codec.ByteWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExternalSorterTest {
    private static final byte[] ALPHABET = {0, 1, 0x7F, (byte) 0x80, (byte) 0xFF};

    @TempDir
    Path folder;

    @ParameterizedTest(name = "seed {0}, {1} records, {2} bytes of memory")
    @CsvSource({"1, 0, 100", "2, 1, 1", "3, 300, 1", "4, 20000, 20000", "5, 20000, 400000", "6, 20000, 100000000"})
    void agreesWithSortingAList(long seed, int count, long memory) {
        Random random = new Random(seed);
        List<byte[]> records = new ArrayList<>();
        try (Scratch scratch = new Scratch(folder);
                ExternalSorter sorter = new ExternalSorter(scratch, memory, () -> {})) {
            for (int i = 0; i < count; i++) {
                byte[] record = record(random);
                records.add(record);
                sorter.add(new ByteWriter(8).putBytes(record));
            }
            sorter.finish();
            records.sort(Arrays::compareUnsigned);
            List<String> expected =
                    records.stream().map(HexFormat.of()::formatHex).toList();
            assertThat(drain(sorter.cursor())).isEqualTo(expected);
            assertThat(drain(sorter.cursor())).as("a second cursor").isEqualTo(expected);
        }
        assertThat(folder).isEmptyDirectory();
    }

    /** Empty, equal, prefixes of each other, alike for many bytes, and now and then longer than a block. */
    private static byte[] record(Random random) {
        int shared = random.nextInt(5000) == 0 ? 3 * RunFile.BLOCK_BYTES : new int[] {0, 0, 7, 90}[random.nextInt(4)];
        byte[] record = new byte[shared + random.nextInt(12)];
        for (int i = shared; i < record.length; i++) {
            record[i] = ALPHABET[random.nextInt(ALPHABET.length)];
        }
        return record;
    }

    private static List<String> drain(RecordCursor cursor) {
        List<String> records = new ArrayList<>();
        while (cursor.next()) {
            records.add(HexFormat.of().formatHex(cursor.bytes, cursor.from, cursor.until));
        }
        return records;
    }
}
