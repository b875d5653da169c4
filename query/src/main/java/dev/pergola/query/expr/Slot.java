package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.value.ValueVector;
import java.util.List;
import java.util.Set;

/**
 * A column of the rows, which exactly one step defines. A property of a matched edge has a slot of its own, which the
 * expansion fills while it has the edge's page at hand; its {@code source} is then the edge's slot. Any other slot is
 * its own source.
 */
public record Slot(int index, String name, int source, int property) implements Expr {
    /** Stands for the name of an edge's label where a property's ID would. */
    public static final int LABEL = Integer.MAX_VALUE;

    public static Slot of(int index, String name) {
        return new Slot(index, name, index, -1);
    }

    public static int[] indexes(List<Slot> slots) {
        int[] indexes = new int[slots.size()];
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = slots.get(i).index;
        }
        return indexes;
    }

    public boolean isEdgeProperty() {
        return source != index;
    }

    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        return rows.column(index);
    }

    @Override
    public List<Expr> operands() {
        return List.of();
    }

    @Override
    public void addSlots(Set<Slot> slots) {
        slots.add(this);
    }

    @Override
    public String toString() {
        return name;
    }
}
