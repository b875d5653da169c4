package dev.pergola.soak.search;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Documents whose vectors lie in clusters, each with one of a hundred tenants and some citations. Everything follows
 * from a document's ID, so each process computes it afresh.
 */
public record Embeddings(int count) {
    public static final int DIMENSIONS = 128;
    public static final int TENANTS = 100;
    public static final int K = 10;
    public static final long ANY_TENANT = -1;

    private static final int CLUSTERS = 200;
    private static final double SPREAD = 0.7;
    private static final int CITATIONS = 10;
    private static final float[][] CENTRES = IntStream.range(0, CLUSTERS)
            .mapToObj(cluster -> around(new float[DIMENSIONS], 1, new SplittableRandom(~cluster)))
            .toArray(float[][]::new);

    /** IDs from {@link #count} on are questions, from the same clusters. */
    public float[] vectorOf(long id) {
        SplittableRandom random = new SplittableRandom(3 * id);
        return around(CENTRES[random.nextInt(CLUSTERS)], SPREAD, random);
    }

    public long tenantOf(long id) {
        return new SplittableRandom(3 * id + 1).nextInt(TENANTS);
    }

    public long[] citedBy(long id) {
        return new SplittableRandom(3 * id + 2).longs(CITATIONS, 0, count).toArray();
    }

    /** For each of the first questions, the IDs with the greatest cosine, by comparing all. */
    List<Set<Long>> nearest(int questions, boolean ofItsTenant) {
        record Near(long id, double cosine) {}
        float[][] asked = IntStream.range(0, questions)
                .mapToObj(i -> vectorOf((long) count + i))
                .toArray(float[][]::new);
        long[] tenants = LongStream.range(count, (long) count + questions)
                .map(this::tenantOf)
                .toArray();
        List<PriorityQueue<Near>> best = Stream.generate(
                        () -> new PriorityQueue<>(Comparator.comparingDouble(Near::cosine)))
                .limit(questions)
                .toList();
        for (long id = 0; id < count; id++) {
            float[] vector = vectorOf(id);
            double length = Math.sqrt(dot(vector, vector));
            long tenant = tenantOf(id);
            for (int i = 0; i < questions; i++) {
                if (ofItsTenant && tenants[i] != tenant) {
                    continue;
                }
                double cosine = dot(vector, asked[i]) / length;
                PriorityQueue<Near> found = best.get(i);
                if (found.size() < K || cosine > found.element().cosine()) {
                    found.add(new Near(id, cosine));
                }
                if (found.size() > K) {
                    found.remove();
                }
            }
        }
        return best.stream()
                .map(found -> found.stream().map(Near::id).collect(Collectors.toSet()))
                .toList();
    }

    /** How many documents lie two citations from one of these. */
    long countTwoHopsFrom(List<Long> ids) {
        return ids.stream()
                .flatMapToLong(id -> LongStream.of(citedBy(id)))
                .flatMap(id -> LongStream.of(citedBy(id)))
                .distinct()
                .count();
    }

    private static float[] around(float[] centre, double spread, SplittableRandom random) {
        float[] vector = new float[DIMENSIONS];
        for (int i = 0; i < DIMENSIONS; i++) {
            vector[i] = (float) (centre[i] + spread * random.nextGaussian());
        }
        return vector;
    }

    private static double dot(float[] left, float[] right) {
        double sum = 0;
        for (int i = 0; i < left.length; i++) {
            sum += (double) left[i] * right[i];
        }
        return sum;
    }
}
