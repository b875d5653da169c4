package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.plan.Lookup;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.access.IndexSpan;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.value.ValueVector;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs {@link Step.Seek}. Where the lookup cannot serve a row, it scans the label and tests the equalities itself. */
final class SeekVertices extends ListVertices {
    private static final int CANDIDATES_PER_CALL = 16;

    private final Lookup lookup;
    private final Execution run;
    private final KeyedElements elements;

    SeekVertices(Step.Seek seek, Operator input, Execution run) {
        super(seek.vertex(), input, run.meter());
        this.lookup = seek.lookup();
        this.run = run;
        this.elements = new KeyedElements(lookup, ElementKind.VERTEX, run);
    }

    @Override
    void begin(Batch batch) {
        super.begin(batch);
        elements.begin(batch);
    }

    @Override
    IdCursor open(int position) {
        @Nullable Object[] values = elements.valuesOf(position);
        IdCursor found = values == null ? null : elements.open(values);
        if (found != null) {
            return found;
        }
        GraphReader graph = run.graph();
        int label = lookup instanceof Lookup.ByIndex indexed ? indexed.index().label() : GraphReader.ANY_LABEL;
        IdCursor all = lookup instanceof Lookup.ByIndex indexed && indexed.order() != Lookup.Order.ANY
                ? graph.seek(
                        indexed.index(),
                        IndexSpan.equalTo(List.of()).backwardsIf(indexed.order() == Lookup.Order.BACKWARDS))
                : graph.scanVertices(label, 1, graph.vertexIdLimit());
        return values == null ? all : meetingEqualities(all, values);
    }

    private IdCursor meetingEqualities(IdCursor all, @Nullable Object[] values) {
        ValueVector candidates = new ValueVector();
        return (into, limit) -> {
            candidates.clear();
            boolean more = all.appendNext(candidates, Math.min(limit, CANDIDATES_PER_CALL));
            run.meter().work(16L * candidates.size());
            for (int row = 0; row < candidates.size(); row++) {
                if (meetsEqualities(candidates.bits()[row], values)) {
                    into.appendRow(candidates, row);
                } else {
                    run.meter().findCandidates(1);
                }
            }
            return more;
        };
    }

    private boolean meetsEqualities(long vertex, @Nullable Object[] values) {
        for (int i = 0; i < values.length; i++) {
            Lookup.Key key = lookup.keys().get(i);
            if (key.test() == Lookup.Test.EQUAL) {
                Object value = run.graph().vertexProperty(vertex, key.property());
                if (!Objects.equals(Comparison.test(value, Relation.EQUAL, values[i]), true)) {
                    return false;
                }
            }
        }
        return true;
    }
}
