package dev.pergola.soak.journey;

import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** The journeys' randomness. Each element and change has a generator of its own, so any can be made without the rest. */
public final class Draws {
    public static final long SEED = 0x534F4E4E45544442L;

    private static final List<String> COUNTRIES =
            List.of("DE", "US", "IN", "BR", "FR", "JP", "NG", "GB", "MX", "PL", "KR", "NZ");

    private Draws() {}

    /** The stream names what is drawn, such as "person". */
    public static SplittableRandom of(String stream, long index) {
        long start = new SplittableRandom(SEED + stream.hashCode()).nextLong();
        return new SplittableRandom(new SplittableRandom(start + index).nextLong());
    }

    /** A rank below the count, with a chance that falls with its square root. Degrees then follow a power law. */
    public static int rank(RandomGenerator random, int count) {
        double uniform = random.nextDouble();
        return (int) (count * uniform * uniform);
    }

    /** A number below the count, drawn by {@link #rank}. The likeliest is {@code scatter(0, count)}. */
    public static int popular(RandomGenerator random, int count) {
        return scatter(rank(random, count), count);
    }

    /** About three in ten are DE. */
    public static String country(RandomGenerator random) {
        return COUNTRIES.get(rank(random, COUNTRIES.size()));
    }

    /** A permutation of the numbers below the count, so that near ranks are not near IDs. */
    public static int scatter(int rank, int count) {
        return (int) ((rank + 1L) * Integer.MAX_VALUE % count); // The factor is a prime above any count.
    }
}
