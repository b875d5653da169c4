package dev.pergola.query.load;

import dev.pergola.query.load.table.Row;
import dev.pergola.storage.value.Literals;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How well one type has fitted a column's cells so far. */
final class Trial {
    /** With more cells against it, a type is tried no further. */
    private static final int MAX_MISSES = 100;

    private static final int SECONDS_PER_DAY = 86_400;

    /** A cell to show in a message. */
    record Example(long line, String text) {
        private static final int MAX_LENGTH = 200;

        static Example of(Row row, int cell) {
            String text = row.text(cell);
            return new Example(row.line(), text.substring(0, Math.min(MAX_LENGTH, text.length())));
        }

        String shown() {
            return Literals.show(text);
        }
    }

    final CellType type;
    long fits;
    int misses;

    @Nullable
    Example firstMiss;

    /** The first number with groups or a decimal comma. */
    @Nullable
    Example firstUnusual;

    /** The first integer that a float would round. */
    @Nullable
    Example firstWide;

    boolean sawFloat;
    boolean sawFiniteNumber;
    boolean sawTimeOfDay;
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;

    Trial(CellType type) {
        this.type = type;
    }

    boolean isOver() {
        return misses > MAX_MISSES;
    }

    boolean fitsAll() {
        return misses == 0 && fits > 0;
    }

    /** Notes what the type made of a cell, and returns that. */
    @Nullable
    Object record(@Nullable Object value, Row row, int cell) {
        if (value == null) {
            if (misses++ == 0) {
                firstMiss = Example.of(row, cell);
            }
            return null;
        }
        fits++;
        if (type instanceof CellType.Numbers numbers) {
            sawFloat |= value instanceof Double;
            double number = ((Number) value).doubleValue();
            sawFiniteNumber |= Double.isFinite(number);
            least = number < least ? number : least;
            greatest = number > greatest ? number : greatest;
            if (firstWide == null && value instanceof Long whole && !CellType.Numbers.fitsFloat(whole)) {
                firstWide = Example.of(row, cell);
            }
            if (firstUnusual == null
                    && !NumberText.isPlain(row.chars(), row.from(cell), row.until(cell), numbers.mark())) {
                firstUnusual = Example.of(row, cell);
            }
        } else if (value instanceof Instant time) {
            sawTimeOfDay |= time.getEpochSecond() % SECONDS_PER_DAY != 0 || time.getNano() != 0;
        }
        return value;
    }
}
