package dev.pergola.query.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.value.DateTimes;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimestampsTest {
    private static final long SEED = 11;
    private static final String NOISE = "0123456789-+:.TZ x";
    private static final List<String> SAMPLES = List.of(
            "2024-02-29",
            "1900-02-28 23:59:59",
            "2024-12-31T10:15:30Z",
            "0001-01-01T00:00:00.123456789-03:30",
            "2010-02-14T15:32:10.447+0100");

    @Test
    void readsTheUsualFormsAndNeverDisagreesWithTheFullParser() {
        SAMPLES.forEach(text -> assertThat(read(text)).isNotNull().isEqualTo(DateTimes.parse(text)));
        Random random = new Random(SEED);
        for (int i = 0; i < 20_000; i++) {
            StringBuilder text = new StringBuilder(SAMPLES.get(random.nextInt(SAMPLES.size())));
            int at = random.nextInt(text.length());
            String noise = String.valueOf(NOISE.charAt(random.nextInt(NOISE.length())));
            text.replace(at, at + random.nextInt(3), random.nextInt(4) == 0 ? "" : noise);
            Instant quick = read(text.toString());
            if (quick != null) {
                assertThat(quick).as("%s, seed %d", text, SEED).isEqualTo(DateTimes.parse(text.toString()));
            }
        }
    }

    private static Instant read(String text) {
        return Timestamps.read(text.toCharArray(), 0, text.length());
    }
}
