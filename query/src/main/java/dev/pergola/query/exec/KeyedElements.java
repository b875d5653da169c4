package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.plan.Lookup;
import dev.pergola.query.plan.Lookup.Test;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.access.IndexSpan;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.value.DateTimes;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Opens a {@link Lookup} for one row after another. Its cursors give every element that a scan with the same conditions
 * would keep. For equalities they give no other, unless {@link #open} says that the index cannot tell.
 */
final class KeyedElements {
    private final Lookup lookup;
    private final List<Lookup.Key> keys;
    private final ElementKind kind;
    private final Execution run;
    private final Evaluator evaluator;
    private Batch rows = Batch.EMPTY;

    /** The keys of a batch of several rows, unless one of them failed. */
    private ValueVector @Nullable [] columns;

    KeyedElements(Lookup lookup, ElementKind kind, Execution run) {
        this.lookup = lookup;
        this.keys = lookup.keys();
        this.kind = kind;
        this.run = run;
        this.evaluator = new Evaluator(run);
    }

    void begin(Batch batch) {
        rows = batch;
        columns = null;
        evaluator.reset();
        if (batch.size() > 1) {
            try {
                columns = evaluator.evaluateAll(lookup.values(), batch);
            } catch (CodedException e) {
                run.putOff(e);
            }
        }
    }

    /** A row's keys; null if computing them fails, which the pattern's last filter then does for a whole match. */
    @Nullable
    Object @Nullable [] valuesOf(int row) {
        @Nullable Object[] values = new Object[keys.size()];
        Batch single = rows;
        if (columns == null && rows.size() > 1) {
            evaluator.reset();
            single = new Batch().reset(rows, new int[] {row}, 1);
        }
        try {
            for (int i = 0; i < values.length; i++) {
                values[i] = columns == null ? evaluator.valueOf(keys.get(i).value(), single) : columns[i].get(row);
            }
            return values;
        } catch (CodedException e) {
            run.putOff(e);
            return null;
        }
    }

    /** Null if the elements that meet these keys may lie anywhere. */
    @Nullable
    IdCursor open(@Nullable Object[] values) {
        int listAt = -1;
        for (int i = 0; i < values.length; i++) {
            if (values[i] == null) {
                return IdCursor.NONE;
            }
            listAt = keys.get(i).test() == Test.IN ? i : listAt;
        }
        if (listAt < 0) {
            return mayLieAnywhere(values) ? null : openSpan(values);
        }
        if (!(values[listAt] instanceof List<?> list)) {
            return null;
        }
        run.meter().work(16L * list.size());
        TreeSet<Object> items = new TreeSet<>(Values::compare);
        for (Object item : list) {
            values[listAt] = item;
            if (item != null && items.add(item) && mayLieAnywhere(values)) {
                return null;
            }
        }
        return eachOf(items.iterator(), values, listAt);
    }

    private IdCursor eachOf(Iterator<Object> items, @Nullable Object[] values, int listAt) {
        return new IdCursor() {
            private IdCursor current = IdCursor.NONE;

            @Override
            public boolean appendNext(ValueVector into, int limit) {
                if (current.appendNext(into, limit)) {
                    return true;
                } else if (!items.hasNext()) {
                    return false;
                }
                values[listAt] = items.next();
                current = openSpan(values);
                return true;
            }
        };
    }

    private IdCursor openSpan(@Nullable Object[] values) {
        GraphReader graph = run.graph();
        if (lookup instanceof Lookup.ByLabel edges) {
            return graph.scanEdges(edges.label());
        } else if (!(lookup instanceof Lookup.ByIndex)) {
            return withId(values[0]);
        }
        List<Object> equal = new ArrayList<>(values.length);
        IndexSpan.Bound lower = null;
        IndexSpan.Bound upper = null;
        String prefix = null;
        for (int i = 0; i < values.length; i++) {
            Object value = Objects.requireNonNull(values[i]);
            Test test = keys.get(i).test();
            if (test == Test.EQUAL || test == Test.IN) {
                if (holdsElement(value)) {
                    return IdCursor.NONE;
                }
                equal.add(value);
            } else if (test == Test.PREFIX) {
                prefix = (String) value;
            } else if (test.isLowerBound()) {
                lower = new IndexSpan.Bound(value, test == Test.AT_LEAST);
            } else {
                upper = new IndexSpan.Bound(value, test == Test.AT_MOST);
            }
        }
        if (lower != null && upper != null && rank(lower.value()) != rank(upper.value())) {
            return IdCursor.NONE;
        }
        Lookup.ByIndex by = (Lookup.ByIndex) lookup;
        return graph.seek(by.index(), new IndexSpan(equal, lower, upper, prefix, by.order() == Lookup.Order.BACKWARDS));
    }

    private IdCursor withId(@Nullable Object value) {
        long id = value instanceof Number number && Values.same(number, number.longValue()) ? number.longValue() : 0;
        if (id < 1 || (kind == ElementKind.VERTEX && !run.graph().hasLabel(id, GraphReader.ANY_LABEL))) {
            return IdCursor.NONE;
        }
        return IdCursor.of(kind, id);
    }

    private boolean mayLieAnywhere(@Nullable Object[] values) {
        for (int i = 0; i < values.length && lookup instanceof Lookup.ByIndex; i++) {
            Object value = Objects.requireNonNull(values[i]);
            Test test = keys.get(i).test();
            boolean anywhere = test == Test.PREFIX
                    ? !(value instanceof String text && isWellFormed(text))
                    : meetsAnotherKind(value, keys.get(i).property())
                            || ((test.isLowerBound() || test.isUpperBound()) && !hasPlaceInOrder(value));
            if (anywhere) {
                return true;
            }
        }
        return false;
    }

    /** A date-time compares with every text that spells one, and those lie all over the index. */
    private boolean meetsAnotherKind(Object value, int property) {
        if (!(value instanceof String || DateTimes.isTime(value))) {
            return false;
        }
        ValueKind other = value instanceof String ? ValueKind.DATETIME : ValueKind.TEXT;
        return (run.graph().schema().kindsHeld(kind, property) & other.bit()) != 0
                && Comparison.asDateTime(value) instanceof Instant;
    }

    private static boolean hasPlaceInOrder(Object value) {
        return value instanceof String text ? isWellFormed(text) : !holdsElement(value);
    }

    private static boolean isWellFormed(String text) {
        return text.codePoints().noneMatch(point -> Character.getType(point) == Character.SURROGATE);
    }

    private static int rank(Object value) {
        return ValueKind.of(value).rank();
    }

    /** No stored value does, and an index has no key for one. */
    private static boolean holdsElement(@Nullable Object value) {
        ValueKind kind = ValueKind.of(value);
        if (kind == ValueKind.LIST || kind == ValueKind.MAP) {
            Collection<?> items =
                    value instanceof Map<?, ?> map ? map.values() : (Collection<?>) Objects.requireNonNull(value);
            return items.stream().anyMatch(KeyedElements::holdsElement);
        }
        return kind.isPartOfGraph();
    }
}
