package dev.pergola.query.aggregate;

import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Composite;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.expr.Operation;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An aggregate that keeps all the values of each group, and works out its result from them at the end. */
final class Collected implements Accumulator {
    private static final int BYTES_PER_LIST = 80;
    private static final int BYTES_PER_PLACE = 12;

    private final AggregateFunction function;
    private final Meter meter;
    private final Position at;
    private final @Nullable Object setting;
    private final List<@Nullable List<Object>> lists = new ArrayList<>();
    private long reserved;

    /** The setting is the second argument: a separator, or a fraction. */
    Collected(AggregateFunction function, @Nullable Object setting, Meter meter, Position at) {
        this.function = function;
        this.meter = meter;
        this.at = at;
        this.setting = function == AggregateFunction.MEDIAN ? (Object) 0.5 : setting;
        if (function.signature().most() > 1 && !function.signature().accepts(1, ValueKind.of(setting))) {
            throw Mismatch.of(at, function.signature().need(1), setting);
        } else if (setting instanceof Number fraction
                && !(fraction.doubleValue() >= 0 && fraction.doubleValue() <= 1)) {
            throw at.error(
                    ErrorCode.INVALID_ARGUMENT,
                    function.text() + " needs a fraction from 0 to 1, such as 0.95, but got " + fraction + ".");
        }
    }

    @Override
    public void grow(int groupCount) {
        while (lists.size() < groupCount) {
            lists.add(null);
        }
    }

    @Override
    public void add(ValueVector values, int @Nullable [] groups, int count) {
        for (int row = 0; row < count; row++) {
            Object value = values.get(row);
            if (value != null) {
                int group = groups == null ? 0 : groups[row];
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
        }
    }

    @Override
    public @Nullable Object result(int group) {
        List<Object> values = lists.get(group);
        if (function == AggregateFunction.COLLECT_LIST) {
            return values == null ? List.of() : Collections.unmodifiableList(values);
        } else if (values == null) {
            return null;
        } else if (setting instanceof String separator) {
            return join(values, separator);
        }
        values.sort((left, right) -> {
            meter.work(1);
            return Values.compare(left, right);
        });
        double fraction = ((Number) Objects.requireNonNull(setting)).doubleValue();
        return function == AggregateFunction.PERCENTILE_DISC ? covering(values, fraction) : between(values, fraction);
    }

    @Override
    public void release() {
        meter.release(reserved);
        reserved = 0;
    }

    /** In decimal, since 0.07 * 100 is a little over 7 in floats. */
    private static Object covering(List<Object> sorted, double fraction) {
        BigDecimal covered = BigDecimal.valueOf(fraction).multiply(BigDecimal.valueOf(sorted.size()));
        return sorted.get(Math.max(0, covered.setScale(0, RoundingMode.CEILING).intValue() - 1));
    }

    private static double between(List<Object> sorted, double fraction) {
        double place = fraction * (sorted.size() - 1);
        double low = ((Number) sorted.get((int) place)).doubleValue();
        double high = ((Number) sorted.get((int) Math.ceil(place))).doubleValue();
        double share = place - Math.floor(place);
        if (low == high) {
            return low;
        }
        return Double.isFinite(high - low) ? low + share * (high - low) : (1 - share) * low + share * high;
    }

    private String join(List<Object> texts, String separator) {
        long length = (texts.size() - 1L) * separator.length();
        for (Object text : texts) {
            length += ((String) text).length();
        }
        Operation.checkTextLength(length, at);
        reserve(2 * length);
        return Expr.join(texts, separator);
    }

    private void reserve(long bytes) {
        meter.reserve(bytes);
        reserved += bytes;
        meter.work(bytes / 64);
    }
}
