package dev.pergola.storage.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.value.RandomValues;
import dev.pergola.storage.value.Values;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CodecPropertiesTest {
    @Property(seed = "1", tries = 2000)
    void numbersSortAsTheirBytes(@ForAll long left, @ForAll long right) {
        byte[] leftBytes = Keys.writer().putNumber(left).toBytes();
        byte[] rightBytes = Keys.writer().putNumber(right).toBytes();
        assertThat(Integer.signum(Arrays.compareUnsigned(leftBytes, rightBytes)))
                .isEqualTo(Integer.signum(Long.compareUnsigned(left, right)));
        assertThat(new ByteReader(leftBytes).getNumber()).isEqualTo(left);
    }

    @Property(seed = "1", tries = 200)
    void valuesComeBackAsWrittenAndSortAsTheirKeys(@ForAll long seed) {
        Random random = new Random(seed);
        for (int i = 0; i < 200; i++) {
            Object left = RandomValues.next(random);
            Object right = RandomValues.next(random);
            ByteWriter out = Keys.writer();
            ValueCodec.write(out, left);
            assertThat(ValueCodec.read(new ByteReader(out.toBytes()))).isEqualTo(left);
            int order = Integer.signum(Values.compare(left, right));
            assertThat(Integer.signum(Arrays.compareUnsigned(key(left), key(right))))
                    .as("%s against %s", left, right)
                    .isEqualTo(order);
            assertThat(order != 0 || Values.hash(left) == Values.hash(right)).isTrue();
        }
    }

    private static byte[] key(Object value) {
        ByteWriter out = Keys.writer();
        IndexKeys.write(out, value);
        return out.toBytes();
    }
}
