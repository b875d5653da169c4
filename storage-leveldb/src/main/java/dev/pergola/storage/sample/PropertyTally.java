package dev.pergola.storage.sample;

import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.value.Values;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The values that one property has in a sample. Of a large value it keeps only a hash. */
final class PropertyTally {
    private static final int QUANTILES = 24;
    private static final int MAX_QUANTILE_WEIGHT = 168;

    private final Int2IntOpenHashMap timesSeen = new Int2IntOpenHashMap();
    private final List<Object> smallValues = new ArrayList<>();
    private int size;
    private double weight;

    void add(Object value, double standsFor) {
        size++;
        weight += standsFor;
        timesSeen.addTo(Values.hash(value), 1);
        if (Values.weigh(value) <= MAX_QUANTILE_WEIGHT) {
            smallValues.add(value);
        }
    }

    /** Distinct values are estimated from how many were seen just once (the Duj1 estimator of Haas and Stokes). */
    GraphStatistics.Property summary(double elementsPerWeight) {
        double present = Math.max(size, weight * elementsPerWeight);
        long once = timesSeen.values().intStream().filter(times -> times == 1).count();
        double distinct = (double) size * timesSeen.size() / (size - once + (double) once * size / present);
        return new GraphStatistics.Property(Math.round(present), Math.round(distinct), quantiles());
    }

    private List<Object> quantiles() {
        int count = smallValues.size() == size ? Math.min(QUANTILES, size) : 0;
        smallValues.sort(Values::compare);
        return IntStream.range(0, count)
                .mapToObj(i -> smallValues.get((2 * i + 1) * size / (2 * count)))
                .toList();
    }
}
