package dev.pergola.query.expr;

import dev.pergola.query.budget.Meter;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.storage.value.DateTimes;
import dev.pergola.storage.value.Decimals;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.Values;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks for values in lists. A list that comes again and again is hashed; any other is scanned. */
final class Members {
    private static final int SCANS_BEFORE_HASHING = 3;
    private static final int BYTES_PER_ITEM = 80;

    /** It is comparable, so that a hash set stays quick when hashes collide. */
    private record Key(Object value) implements Comparable<Key> {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && Values.same(value, key.value);
        }

        @Override
        public int hashCode() {
            return Values.hash(value);
        }

        @Override
        public int compareTo(Key other) {
            return Values.compare(value, other.value);
        }
    }

    private final Meter meter;
    private List<?> list = List.of();
    private int scans;
    private @Nullable Table table;

    Members(Meter meter) {
        this.meter = meter;
    }

    @SuppressWarnings("ReferenceEquality") // Comparing the items would cost as much as the scan.
    @Nullable
    Boolean test(ValueVector values, int row, List<?> items) {
        if (items != list) {
            meter.release(table == null ? 0 : (long) BYTES_PER_ITEM * list.size());
            table = null;
            list = items;
            scans = 0;
        }
        if (values.isNull(row)) {
            return items.isEmpty() ? Boolean.FALSE : null;
        } else if (table == null && ++scans > SCANS_BEFORE_HASHING) {
            meter.reserve((long) BYTES_PER_ITEM * items.size());
            table = new Table(items);
        }
        return table == null ? scan(values.get(row)) : table.test(values, row);
    }

    private @Nullable Boolean scan(@Nullable Object value) {
        long work = 1 + Values.weigh(value) / 64;
        boolean unknown = false;
        for (Object item : list) {
            meter.work(work);
            Boolean equal = Comparison.test(value, Relation.EQUAL, item);
            if (equal == null) {
                unknown = true;
            } else if (equal) {
                return true;
            }
        }
        return unknown ? null : Boolean.FALSE;
    }

    private final class Table {
        private final LongSet wholeNumbers = new LongOpenHashSet();
        private final Set<Key> others = new HashSet<>();
        private @Nullable Set<Instant> spelledByTexts;
        private boolean hasDateTimes;
        private boolean hasNull;

        Table(List<?> items) {
            for (Object item : items) {
                meter.work(1 + Values.weigh(item) / 64);
                if (item == null) {
                    hasNull = true;
                } else if (isWhole(item)) {
                    wholeNumbers.add(((Number) item).longValue());
                } else {
                    others.add(new Key(item));
                    hasDateTimes |= DateTimes.isTime(item);
                }
            }
        }

        @Nullable
        Boolean test(ValueVector values, int row) {
            boolean found = values.layout() == Layout.INTEGERS
                    ? wholeNumbers.contains(values.bits()[row])
                    : contains(Objects.requireNonNull(values.get(row)));
            return (found || !hasNull) ? Boolean.valueOf(found) : null;
        }

        private boolean contains(Object value) {
            meter.work(Values.weigh(value) / 64);
            if (isWhole(value)) {
                return wholeNumbers.contains(((Number) value).longValue());
            } else if (others.contains(new Key(value))) {
                return true;
            } else if (DateTimes.isTime(value)) {
                return spelledByTexts().contains(DateTimes.instantOf(value));
            }
            return hasDateTimes && others.contains(new Key(Comparison.asDateTime(value)));
        }

        private Set<Instant> spelledByTexts() {
            if (spelledByTexts == null) {
                spelledByTexts = new HashSet<>();
                for (Key key : others) {
                    meter.work(8);
                    if (Comparison.asDateTime(key.value) instanceof Instant instant) {
                        spelledByTexts.add(instant);
                    }
                }
            }
            return spelledByTexts;
        }
    }

    private static boolean isWhole(Object value) {
        return value instanceof Long
                || (value instanceof BigDecimal decimal && Decimals.compare(decimal, decimal.longValue()) == 0)
                || (value instanceof Double number && Values.compareExactly(number.longValue(), number) == 0);
    }
}
