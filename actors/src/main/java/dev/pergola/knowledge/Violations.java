package dev.pergola.knowledge;

import dev.pergola.PergolaException;
import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongFunction;

/** Gathers what is wrong with some elements, to be reported together in the order of their places. */
final class Violations {
    /** More than the known fields can have; a flood of unknown ones is only counted. */
    private static final int MAX_PER_PLACE = 32;

    private final NavigableMap<Long, List<String>> byPlace = new TreeMap<>();
    private final LongFunction<String> placeName;
    private final int maxPlaces;
    private long count;

    /** Beyond the first so many places, violations are only counted. */
    Violations(LongFunction<String> placeName, int maxPlaces) {
        this.placeName = placeName;
        this.maxPlaces = maxPlaces;
    }

    void add(long place, String problem) {
        count++;
        List<String> problems = byPlace.computeIfAbsent(place, first -> new ArrayList<>());
        if (problems.size() < MAX_PER_PLACE) {
            problems.add(problem);
        }
        if (byPlace.size() > maxPlaces) {
            byPlace.pollLastEntry();
        }
    }

    long count() {
        return count;
    }

    PergolaException report(ErrorCode code) {
        List<String> lines = new ArrayList<>();
        byPlace.forEach(
                (place, problems) -> problems.forEach(problem -> lines.add(placeName.apply(place) + ": " + problem)));
        return new PergolaException(
                code,
                "Nothing was written, because of " + count + (count == 1 ? " violation." : " violations.")
                        + (lines.size() < count ? " Here are some:" : "") + "\n" + String.join("\n", lines),
                false);
    }
}
