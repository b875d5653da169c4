package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.access.IndexSpan;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.ValueVector;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs {@link Step.Seek}. It finds what a scan with the same equalities would. */
final class SeekVertices extends ListVertices {
    private final Step.Seek seek;
    private final Execution run;
    private final Evaluator evaluator;

    /** The keys of a batch of several rows. */
    private ValueVector @Nullable [] columns;

    SeekVertices(Step.Seek seek, Operator input, Execution run) {
        super(seek.vertex(), input, run.meter());
        this.seek = seek;
        this.run = run;
        this.evaluator = new Evaluator(run);
    }

    @Override
    void begin(Batch batch) {
        super.begin(batch);
        evaluator.reset();
        columns = batch.size() == 1 ? null : evaluator.evaluateAll(seek.keys(), batch);
    }

    @Override
    @Nullable
    IdCursor open(int position) {
        GraphReader graph = run.graph();
        Object[] keys = new Object[seek.keys().size()];
        boolean converts = false;
        for (int i = 0; i < keys.length; i++) {
            Object key = columns == null ? evaluator.valueOf(seek.keys().get(i), rows()) : columns[i].get(position);
            if (key == null || holdsElement(key)) {
                return null;
            }
            keys[i] = key;
            converts |= mayEqualAnotherKind(key, seek.index().properties().getInt(i), graph);
        }
        return converts ? scan(keys, graph) : graph.seek(seek.index(), IndexSpan.equalTo(Arrays.asList(keys)));
    }

    /** A date-time equals every text that spells it, and those lie all over the index. */
    private static boolean mayEqualAnotherKind(Object key, int property, GraphReader graph) {
        if (!(key instanceof String || key instanceof Instant)) {
            return false;
        }
        ValueKind other = key instanceof String ? ValueKind.DATETIME : ValueKind.TEXT;
        return (graph.schema().kindsHeld(ElementKind.VERTEX, property) & other.bit()) != 0
                && Comparison.asDateTime(key) instanceof Instant;
    }

    /** No stored value does, and an index has no key for one. */
    private static boolean holdsElement(@Nullable Object value) {
        ValueKind kind = ValueKind.of(value);
        if (kind == ValueKind.LIST || kind == ValueKind.MAP) {
            Collection<?> items =
                    value instanceof Map<?, ?> map ? map.values() : (Collection<?>) Objects.requireNonNull(value);
            return items.stream().anyMatch(SeekVertices::holdsElement);
        }
        return kind == ValueKind.VERTEX || kind == ValueKind.EDGE || kind == ValueKind.PATH;
    }

    private IdCursor scan(Object[] keys, GraphReader graph) {
        IdCursor all = graph.scanVertices(seek.index().label(), 1, graph.vertexIdLimit());
        ValueVector candidates = new ValueVector();
        return (into, limit) -> {
            candidates.clear();
            boolean more = all.appendNext(candidates, Math.min(limit, 16));
            run.meter().work(16L * candidates.size());
            for (int row = 0; row < candidates.size(); row++) {
                if (hasKeys(candidates.bits()[row], keys, graph)) {
                    into.appendRow(candidates, row);
                }
            }
            return more;
        };
    }

    private boolean hasKeys(long vertex, Object[] keys, GraphReader graph) {
        for (int i = 0; i < keys.length; i++) {
            Object value =
                    graph.vertexProperty(vertex, seek.index().properties().getInt(i));
            if (!Objects.equals(Comparison.test(value, Relation.EQUAL, keys[i]), true)) {
                return false;
            }
        }
        return true;
    }
}
