package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.expr.RowFilter;
import dev.pergola.query.plan.Assignment;
import dev.pergola.query.plan.UpdateStep;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.VertexRef;
import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectSortedMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs {@link UpdateStep}, row by row and within a row in the order written, so the last value wins. */
final class UpdateElements extends WriteElements {
    /** A target's element, and the value for each assignment that has one, for the rows that meet its condition. */
    private static final class Columns {
        final UpdateStep.Target target;
        final RowFilter filter;
        final List<Expr> reads = new ArrayList<>();
        ValueVector[] values = {};
        int size;
        int next;

        Columns(UpdateStep.Target target, Execution run) {
            this.target = target;
            this.filter = new RowFilter(run, false);
            reads.add(target.element());
            target.assignments().forEach(assignment -> reads.addAll(assignment.reads()));
        }
    }

    private final List<Columns> targets = new ArrayList<>();
    private final PropertyKeys keys;
    private final Int2ObjectSortedMap<Object> properties = new Int2ObjectAVLTreeMap<>();
    private int row;

    UpdateElements(UpdateStep step, Operator input, Execution run) {
        super(step, input, run);
        step.targets().forEach(target -> targets.add(new Columns(target, run)));
        this.keys = new PropertyKeys(run);
    }

    @Override
    void begin(Batch batch) {
        row = 0;
        for (Columns columns : targets) {
            Batch chosen = columns.filter.apply(List.of(columns.target.condition()), batch);
            columns.size = chosen.size();
            columns.next = 0;
            if (chosen.size() > 0) {
                columns.values = evaluator.evaluateAll(columns.reads, chosen);
            }
        }
    }

    @Override
    boolean write(Batch batch) {
        for (int done = 0; done < ELEMENTS_PER_CALL && row < batch.size(); done += targets.size() + 1, row++) {
            for (Columns columns : targets) {
                if (columns.size == batch.size()
                        || (columns.next < columns.size && columns.filter.kept()[columns.next] == row)) {
                    update(columns.target, columns.values, columns.next++);
                }
            }
        }
        return row == batch.size();
    }

    private void update(UpdateStep.Target target, ValueVector[] values, int at) {
        Object element = values[0].get(at);
        if (element == null) {
            return;
        }
        ElementRecord before = current(element, target.at());
        IntList labels = new IntArrayList(before.labels());
        properties.clear();
        putAll(before.properties());
        int column = 1;
        for (Assignment assignment : target.assignments()) {
            if (assignment instanceof Assignment.Property property) {
                put(property.property(), values[column++].get(at));
            } else if (assignment instanceof Assignment.Entries entries) {
                putEntries(values[column++].get(at), entries.at());
            } else if (assignment instanceof Assignment.Label label) {
                if (!(element instanceof VertexRef)) {
                    throw Mismatch.of(target.at(), "Changing a label needs a vertex", element);
                } else if (!label.add()) {
                    labels.rem(label.label());
                } else if (!labels.contains(label.label())) {
                    labels.add(label.label());
                }
            } else {
                properties.clear();
            }
        }
        store(
                before,
                labels,
                PropertyMap.of(
                        properties.keySet().toIntArray(), properties.values().toArray()),
                target.at());
    }

    private void store(ElementRecord before, IntList labels, PropertyMap after, Position at) {
        charge(after);
        if (after.equals(before.properties()) && labels.equals(before.labels())) {
            return;
        }
        try {
            if (before instanceof EdgeRecord edge) {
                run.transaction().updateEdge(edge.ref(), after);
            } else {
                run.transaction().updateVertex(before.id(), labels, after);
            }
        } catch (CodedException e) {
            throw placed(e, at);
        }
    }

    private ElementRecord current(Object element, Position at) {
        if (element instanceof VertexRef vertex) {
            return present(run.transaction().currentVertex(vertex.id()), element, at);
        } else if (element instanceof EdgeRef edge) {
            return present(run.transaction().currentEdge(edge), element, at);
        }
        throw Mismatch.of(at, "SET and REMOVE need a vertex or an edge", element);
    }

    private void putEntries(@Nullable Object source, Position at) {
        if (source instanceof Map<?, ?> map) {
            keys.forEach(map, at, this::put);
        } else if (source instanceof VertexRef vertex) {
            putAll(present(run.graph().vertex(vertex.id()), source, at).properties());
        } else if (source instanceof EdgeRef edge) {
            putAll(present(run.graph().edge(edge), source, at).properties());
        } else {
            throw Mismatch.of(at, "Setting several properties needs a map, a vertex or an edge", source);
        }
    }

    private void putAll(PropertyMap source) {
        for (int i = 0; i < source.size(); i++) {
            properties.put(source.idAt(i), source.valueAt(i));
        }
    }

    private void put(int property, @Nullable Object value) {
        if (value == null) {
            properties.remove(property);
        } else {
            properties.put(property, value);
        }
    }

    private static ElementRecord present(@Nullable ElementRecord record, Object element, Position at) {
        if (record == null) {
            throw at.error(
                    element instanceof VertexRef ? ErrorCode.VERTEX_NOT_FOUND : ErrorCode.EDGE_NOT_FOUND,
                    "This " + ValueKind.of(element).text() + " has been deleted. Use it before the DELETE.");
        }
        return record;
    }
}
