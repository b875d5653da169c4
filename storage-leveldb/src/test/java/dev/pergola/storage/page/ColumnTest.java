package dev.pergola.storage.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.value.ValueVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ColumnTest {
    @Property(seed = "1", tries = 100)
    void givesBackItsRowsWhetherPackedOrStored(@ForAll long seed) {
        Random random = new Random(seed);
        int distinct = 1 + random.nextInt(random.nextBoolean() ? 40 : 2000);
        List<Object> rows = new ArrayList<>();
        for (int remaining = 1 + random.nextInt(400); remaining > 0; remaining--) {
            int text = random.nextInt(distinct);
            rows.add(
                    switch (random.nextInt(20)) {
                        case 0 -> null;
                        case 1 -> Column.LARGE;
                        case 2 -> "";
                        default -> "é\0\uD83C\uDF3F".repeat(text % 40) + text;
                    });
        }
        if (random.nextInt(3) == 0) {
            rows.add(random.nextInt(rows.size()), 7L);
        }

        Column packed = pack(rows);
        Column stored = Column.decode(packed.encode());

        for (Column column : List.of(packed, stored)) {
            ValueVector appended = new ValueVector();
            column.appendTo(appended, 0, rows.size());
            for (int row = 0; row < rows.size(); row++) {
                column.touchValue(row);
                assertThat(column.get(row)).isEqualTo(rows.get(row));
                assertThat(appended.get(row)).isEqualTo(rows.get(row));
            }
        }
        assertThat(stored.encode()).isEqualTo(packed.encode());
    }

    @Test
    void holdsDistinctTextsInLittleMoreThanTheirBytes() {
        Column packed =
                pack(IntStream.range(0, 1024).mapToObj("%036d"::formatted).toList());

        assertThat(packed.weight()).isBetween(36 * 1024L, 46 * 1024L);
        assertThat(Column.decode(packed.encode()).weight()).isEqualTo(packed.weight());
    }

    private static Column pack(List<?> rows) {
        ValueVector values = new ValueVector();
        rows.forEach(values::append);
        return Column.of(values, Page.ALWAYS);
    }
}
