package dev.pergola.knowledge;

import dev.pergola.PergolaException;
import dev.pergola.storage.error.ErrorCode;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

/** Gathers what is wrong with some elements, to be reported together in the order of their places. */
final class Violations {
    private final Map<Long, StringBuilder> byPlace = new TreeMap<>();
    private final LongFunction<String> placeName;
    private final int maxPlaces;
    private long count;

    /** Beyond so many places, violations are only counted. */
    Violations(LongFunction<String> placeName, int maxPlaces) {
        this.placeName = placeName;
        this.maxPlaces = maxPlaces;
    }

    void add(long place, String problem) {
        count++;
        if (byPlace.size() < maxPlaces || byPlace.containsKey(place)) {
            byPlace.computeIfAbsent(place, first -> new StringBuilder())
                    .append("\n")
                    .append(placeName.apply(place))
                    .append(": ")
                    .append(problem);
        }
    }

    long count() {
        return count;
    }

    PergolaException report(ErrorCode code) {
        String list = byPlace.values().stream().collect(Collectors.joining());
        String shown = list.lines().count() - 1 < count ? " Here are some:" : "";
        return new PergolaException(
                code,
                "Nothing was written, because of " + count + (count == 1 ? " violation." : " violations.") + shown
                        + list,
                false);
    }
}
