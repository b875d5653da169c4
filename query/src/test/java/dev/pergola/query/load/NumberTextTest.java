package dev.pergola.query.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class NumberTextTest {
    @Test
    void readsFloatsAsTheJdkDoes() {
        long seed = Long.getLong("seed", 20_240_131);
        Random random = new Random(seed);
        for (int i = 0; i < 20_000; i++) {
            String digits = random.ints(2 + random.nextInt(17), 0, 10)
                    .mapToObj(Integer::toString)
                    .collect(Collectors.joining());
            int point = random.nextInt(digits.length());
            String text =
                    (random.nextBoolean() ? "-" : "") + digits.substring(0, point) + "." + digits.substring(point);
            assertThat(NumberText.read(text.toCharArray(), 0, text.length(), DecimalMark.POINT, true))
                    .as("%s, seed %d", text, seed)
                    .isEqualTo(Double.valueOf(text));
        }
    }
}
