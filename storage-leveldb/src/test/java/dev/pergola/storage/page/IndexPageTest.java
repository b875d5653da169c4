package dev.pergola.storage.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class IndexPageTest {
    private static final byte[] BYTES = {0, 0, 0, 1, -1, -1, -1};

    @Property(seed = "1", tries = 200)
    void findsWhatASortedSetFinds(@ForAll long seed) {
        Random random = new Random(seed);
        int shared = random.nextInt(4);
        int fixedLength = random.nextBoolean() ? 0 : 6 + random.nextInt(8);
        TreeSet<byte[]> keys = new TreeSet<>(Arrays::compareUnsigned);
        for (int remaining = random.nextInt(300); remaining > 0; remaining--) {
            keys.add(key(random, shared, fixedLength));
        }
        List<PackedSpan> spans = new ArrayList<>();
        IndexPacker packer = new IndexPacker(new byte[0], 1000, Page.ALWAYS, spans::add);
        keys.forEach(key -> packer.add(key, key.length, 1));
        packer.finish();
        IndexPage page = IndexPage.decode(spans.get(0).head().encode());
        List<byte[]> probes = new ArrayList<>(keys);
        for (int i = 0; i < 100; i++) {
            probes.add(key(random, random.nextInt(shared + 1), 0));
        }
        for (byte[] probe : probes) {
            assertThat(page.firstAtLeast(probe)).isEqualTo(keys.headSet(probe).size());
        }
    }

    /** Mostly long runs of one byte, so that many keys agree in the eight bytes of a fence. */
    private static byte[] key(Random random, int shared, int fixedLength) {
        byte[] key = new byte[shared + (fixedLength > 0 ? fixedLength : 1 + random.nextInt(14))];
        byte next = BYTES[random.nextInt(BYTES.length)];
        for (int i = shared; i < key.length; i++) {
            next = random.nextInt(i < shared + 8 ? 8 : 1) == 0 ? BYTES[random.nextInt(BYTES.length)] : next;
            key[i] = next;
        }
        return key;
    }
}
