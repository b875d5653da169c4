package dev.pergola.query.aggregate;

import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Composite;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of each group in the order that they came, charged to the query's memory. */
final class GroupValues {
    private static final int BYTES_PER_LIST = 80;
    private static final int BYTES_PER_PLACE = 12;

    private final AggregateFunction function;
    private final Meter meter;
    private final Position at;
    private final List<@Nullable List<Object>> lists = new ArrayList<>();
    private long reserved;

    GroupValues(AggregateFunction function, Meter meter, Position at) {
        this.function = function;
        this.meter = meter;
        this.at = at;
    }

    int groupCount() {
        return lists.size();
    }

    void grow(int groupCount) {
        while (lists.size() < groupCount) {
            lists.add(null);
        }
    }

    void add(ValueVector values, int @Nullable [] groups, int count) {
        for (int row = 0; row < count; row++) {
            add(groups == null ? 0 : groups[row], values.get(row));
        }
    }

    void add(int group, @Nullable Object value) {
        if (value == null) {
            return;
        }
        List<Object> list = lists.get(group);
        if (list == null) {
            reserve(BYTES_PER_LIST);
            list = new ArrayList<>();
            lists.set(group, list);
        }
        reserve(BYTES_PER_PLACE + Values.weigh(value));
        meter.holdRows(list.size() + 1L);
        Composite.checkNesting(value, 1, at);
        list.add(function.checked(value, at));
    }

    /** Null if it has none. */
    @Nullable
    List<Object> of(int group) {
        return lists.get(group);
    }

    boolean shouldSpill() {
        return meter.shouldSpill(reserved);
    }

    /** Charges memory until the values are cleared. */
    void reserve(long bytes) {
        meter.reserve(bytes);
        reserved += bytes;
        meter.work(bytes / 64);
    }

    void clear() {
        Collections.fill(lists, null);
        meter.release(reserved);
        reserved = 0;
    }
}
