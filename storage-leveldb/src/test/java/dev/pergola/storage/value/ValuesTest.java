package dev.pergola.storage.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ValuesTest {
    @Property(seed = "1", tries = 2000)
    void comparesIntegersWithFloatsByExactValue(@ForAll long whole, @ForAll byte steps) {
        double near = (double) whole + (steps % 3) * Math.ulp((double) whole);
        int exact = BigDecimal.valueOf(whole).compareTo(new BigDecimal(near));
        assertThat(Integer.signum(Values.compare(whole, near))).isEqualTo(exact);
        assertThat(Integer.signum(Values.compare(near, whole))).isEqualTo(-exact);
        if (exact == 0) {
            assertThat(Values.hash(near)).isEqualTo(Values.hash(whole));
        }
    }

    @Test
    void ordersTextByCodePoint() {
        assertThat(Values.compare("\uFFFD", "😀")).isNegative();
    }

    @Test
    void turnsJavaObjectsIntoValues() {
        Object given = List.of(
                1, 0.5f, new int[] {2}, Map.of("k", new byte[] {3}), OffsetDateTime.parse("2024-01-01T02:00+02:00"));
        assertThat(StorableValues.normalize(given))
                .isEqualTo(List.of(
                        1L,
                        0.5,
                        List.of(2L),
                        Map.of("k", new Blob(new byte[] {3})),
                        Instant.parse("2024-01-01T00:00:00Z")));
    }

    @Test
    void refusesObjectsThatNoValueHoldsWhole() {
        List<Object> cycle = new ArrayList<>();
        cycle.add(cycle);
        assertThatThrownBy(() -> StorableValues.normalize(cycle)).hasMessageContaining("200 levels");
        assertThatThrownBy(() -> StorableValues.normalize("a\uD83D")).hasMessageContaining("surrogate");
        assertThatThrownBy(() -> StorableValues.normalize(BigInteger.TWO.pow(63)))
                .hasMessageContaining("64-bit");
        assertThatThrownBy(() -> StorableValues.normalize(new BigDecimal("1e300")))
                .hasMessageContaining("64-bit");
    }

    @Test
    void readsIsoDateTimesInUtc() {
        Instant noon = Instant.parse("2024-02-29T12:00:00Z");
        assertThat(List.of(
                        "2024-02-29T12:00:00Z", "2024-02-29 12:00", "2024-02-29t14:30:00+02:30", "2024-02-29 13:00+01"))
                .allSatisfy(text -> assertThat(DateTimes.parse(text)).isEqualTo(noon));
        assertThat(DateTimes.parse("2024-02-29")).isEqualTo(Instant.parse("2024-02-29T00:00:00Z"));
        assertThat(DateTimes.parse("2023-02-29")).isNull();
        assertThat(DateTimes.parse("the 2nd of May")).isNull();
    }
}
