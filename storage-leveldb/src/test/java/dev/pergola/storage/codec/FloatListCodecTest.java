package dev.pergola.storage.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FloatListCodecTest {
    private final Random random = new Random(7);

    /** Returns the bytes for each item. Lists of doubles are equal only if their bits are, NaNs apart. */
    private static double roundTrip(List<?> list) {
        ByteWriter out = new ByteWriter(16);
        ValueCodec.write(out, list);
        assertThat(ValueCodec.read(new ByteReader(out.toBytes()))).isEqualTo(list);
        return (double) out.length() / list.size();
    }

    private static List<Object> listOf(Supplier<Object> item, Object... last) {
        return Stream.concat(Stream.generate(item).limit(1000), Stream.of(last)).toList();
    }

    @Test
    void takesTheShortestFormThatLosesNothing() {
        assertThat(roundTrip(listOf(() -> (double) random.nextFloat(), -0.0, Double.NaN, Double.NEGATIVE_INFINITY)))
                .isLessThan(4.01);
        assertThat(roundTrip(listOf(() -> Double.parseDouble(Float.toString(random.nextFloat() - 0.5f)), -0.0, 0.0)))
                .isLessThan(5.1);
        assertThat(roundTrip(listOf(random::nextGaussian, Double.MIN_VALUE, Double.MAX_VALUE)))
                .isLessThan(8.01);
        roundTrip(listOf(() -> 0.1, Double.NaN));
        roundTrip(listOf(() -> 0.5, 1L));
    }

    @Test
    void keepsItsBytes() {
        assertThat(hexOf(1.0)).isEqualTo("0d2000" + "3f800000".repeat(32));
        assertThat(hexOf(0.1)).isEqualTo("0d2001" + "22".repeat(32));
        assertThat(hexOf(Math.PI)).isEqualTo("0d2002" + "400921fb54442d18".repeat(32));
    }

    private static String hexOf(double item) {
        ByteWriter out = new ByteWriter(16);
        ValueCodec.write(out, Collections.nCopies(32, item));
        return HexFormat.of().formatHex(out.toBytes());
    }
}
