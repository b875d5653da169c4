package dev.pergola.query.load;

import dev.pergola.query.load.Trial.Example;
import dev.pergola.query.load.table.Row;
import dev.pergola.storage.value.ValueKind;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The kinds of value in a column whose cells have types of their own. Lists and maps are one kind, JSON. */
final class KindTally {
    private static final class Occurrences {
        final Example first;
        long count;

        Occurrences(Example first) {
            this.first = first;
        }
    }

    private final Map<ValueKind, Occurrences> byKind = new EnumMap<>(ValueKind.class);

    /** The first text with a space before or after it. */
    @Nullable
    Example firstPadded;

    void see(Row row, int cell) {
        Object value = row.value(cell);
        ValueKind kind = value instanceof List<?> ? ValueKind.MAP : ValueKind.of(value);
        Occurrences seen = byKind.get(kind);
        if (seen == null) {
            seen = new Occurrences(Example.of(row, cell));
            byKind.put(kind, seen);
        }
        seen.count++;
        if (firstPadded == null && value instanceof String text && (text.startsWith(" ") || text.endsWith(" "))) {
            firstPadded = Example.of(row, cell);
        }
    }

    Set<ValueKind> kinds() {
        return byKind.keySet();
    }

    /** Of kinds that are as frequent as each other, the one that came first. */
    ValueKind commonest() {
        Comparator<Occurrences> order =
                Comparator.<Occurrences>comparingLong(seen -> -seen.count).thenComparingLong(seen -> seen.first.line());
        return Collections.min(byKind.entrySet(), Map.Entry.comparingByValue(order))
                .getKey();
    }

    /** The first value that does not compare with those of the commonest kind. */
    Optional<Example> firstOdd() {
        return byKind.entrySet().stream()
                .filter(entry -> entry.getKey().rank() != commonest().rank())
                .map(entry -> entry.getValue().first)
                .min(Comparator.comparingLong(Example::line));
    }

    /** The column as it is, with each value keeping its kind. */
    CellType unchanged() {
        String names = kinds().stream()
                .map(kind -> kind == ValueKind.MAP ? "JSON" : kind.text())
                .collect(Collectors.joining(" or "));
        return new CellType.Typed(
                kinds().size() == 1 ? commonest() : kinds().isEmpty() ? ValueKind.TEXT : ValueKind.MAP,
                names.isEmpty() ? "text" : names);
    }
}
