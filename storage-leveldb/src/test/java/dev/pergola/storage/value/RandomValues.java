package dev.pergola.storage.value;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Storable values of every kind, drawn so that equal ones and awkward ones are common. */
public final class RandomValues {
    private static final long[] INTEGERS = {
        0, 1, -1, 2, 255, 1L << 53, (1L << 53) + 1, -(1L << 53) - 1, Long.MAX_VALUE, Long.MAX_VALUE - 1, Long.MIN_VALUE
    };
    private static final double[] FLOATS = {
        0.0,
        -0.0,
        1.0,
        -1.0,
        0.5,
        0.1,
        -0.1,
        1e40,
        0x1p53,
        0x1p63,
        -0x1p63,
        1e300,
        Double.NaN,
        Double.NEGATIVE_INFINITY,
        Double.MIN_VALUE
    };
    private static final String[] DECIMALS = {"0.5", "0.1", "-0.1", "9223372036854775808", "-1e40", "1e40"};
    private static final String[] PIECES = {"", "a", "b", "\0", "\1", "é", "\uFFFD", "😀"};

    private RandomValues() {}

    public static Object next(Random random) {
        return next(random, 2);
    }

    private static Object next(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 12 : 14)) {
            case 0 -> Long.valueOf(INTEGERS[random.nextInt(INTEGERS.length)]);
            case 1 -> Long.valueOf(random.nextLong() >> random.nextInt(64));
            case 2 -> Double.valueOf(FLOATS[random.nextInt(FLOATS.length)]);
            case 3 -> Double.valueOf((double) (random.nextLong() >> random.nextInt(64)) / 2);
            case 4, 5 -> text(random) + (random.nextInt(12) == 0 ? "long".repeat(200) : "");
            case 6 -> random.nextBoolean();
            case 7 -> Instant.ofEpochSecond(random.nextInt(5) - 2L, random.nextInt(3) * 400_000_000L);
            case 8 -> new Blob(new byte[][] {{}, {0}, {0, 0}, {1}, {-1}, {0, -1}}[random.nextInt(6)]);
            case 9, 10 -> decimal(random);
            case 11 -> LocalDate.ofEpochDay(random.nextInt(3) - 1L);
            case 12 -> list(random, depth);
            default -> map(random, depth);
        };
    }

    /** On or just beside an integer or a float that is drawn too. */
    private static BigDecimal decimal(Random random) {
        BigDecimal base = random.nextBoolean()
                ? BigDecimal.valueOf(INTEGERS[random.nextInt(INTEGERS.length)])
                : new BigDecimal(DECIMALS[random.nextInt(DECIMALS.length)]);
        return base.add(
                BigDecimal.valueOf(random.nextInt(25) - 12L, random.nextBoolean() ? 1 : 30 + random.nextInt(2)));
    }

    private static String text(Random random) {
        return PIECES[random.nextInt(PIECES.length)] + PIECES[random.nextInt(PIECES.length)];
    }

    private static List<Object> list(Random random, int depth) {
        List<Object> list = new ArrayList<>();
        for (int remaining = random.nextInt(3); remaining > 0; remaining--) {
            list.add(random.nextInt(5) == 0 ? null : next(random, depth - 1));
        }
        return list;
    }

    private static Map<String, Object> map(Random random, int depth) {
        Map<String, Object> map = new LinkedHashMap<>();
        list(random, depth).forEach(item -> map.put(text(random), item));
        return map;
    }
}
