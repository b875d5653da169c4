package dev.pergola.storage.bulk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.sort.Scratch;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExternalIdsTest {
    private final IdBatch batch = new IdBatch(1);

    private static final List<Object> AWKWARD = List.of(
            Long.MIN_VALUE, "-9223372036854775808", "9223372036854775808", Long.MAX_VALUE, 0L, "-0", "-", "a", "a\0");

    @TempDir
    Path folder;

    @ParameterizedTest(name = "seed {0}, {1} bytes of memory")
    @CsvSource({"1, 0", "2, 600000", "3, 100000000"})
    void agreesWithAMapOfPrintedIds(long seed, long memory) {
        Random random = new Random(seed);
        Map<String, Long> expected = new HashMap<>();
        try (Scratch scratch = new Scratch(folder);
                ExternalIds ids = new ExternalIds(scratch, memory)) {
            for (long ordinal = 0; ordinal < 60_000; ordinal++) {
                int space = random.nextInt(3) == 0 ? IdSpace.MAX_SPACES - 1 : random.nextInt(2);
                Object id = id(random, ordinal < 3000);
                long known = expected.getOrDefault(space + " " + id, ExternalIds.ABSENT);
                if (random.nextInt(20) == 0) {
                    ids.prefetch(batch, 0, batch.size);
                    batch.clear();
                }
                int position = batch.add(space, id);
                assertThat(batch.id(position)).isEqualTo(id);
                assertThat(ids.get(batch, position)).isEqualTo(known);
                assertThat(ids.putIfAbsent(batch, position, ordinal)).isEqualTo(known);
                expected.putIfAbsent(space + " " + id, ordinal);
            }
        }
    }

    private static Object id(Random random, boolean integersOnly) {
        long number = random.nextInt(8000) - 1000L;
        int at = random.nextInt(36);
        int odd = random.nextInt(4);
        return switch (random.nextInt(integersOnly ? 2 : 8)) {
            case 0 -> number;
            case 1 -> Long.toString(number);
            case 2 -> "0" + number;
            case 3 -> "ein längerer Schlüssel " + number;
            case 4 -> "fifteen by.".substring(0, 10 + random.nextInt(2)) + number;
            case 5 -> new UUID(number % 2 == 0 ? number : -1, number % 2 == 0 ? 0 : number << 40).toString();
            case 6 ->
                new StringBuilder(new UUID(-1, number % 9).toString())
                        .replace(at, at + 1, "F-g\u0166".substring(odd, odd + 1))
                        .toString();
            default -> AWKWARD.get(random.nextInt(AWKWARD.size()));
        };
    }
}
