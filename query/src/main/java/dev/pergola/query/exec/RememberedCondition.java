package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.ElementProperty;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.HasLabel;
import dev.pergola.query.expr.Not;
import dev.pergola.query.expr.Parameter;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.expr.Truth;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import java.util.Set;

/**
 * A filter's condition on one vertex, evaluated once for each vertex however many rows hold it. Two bits for each ID
 * stay in the processor's cache where the properties would not. It serves one filter of one run, and is false for NULL.
 */
final class RememberedCondition implements Expr {
    private static final int VERTICES_PER_WORD = 32;
    private static final int KNOWN = 0b10;

    /** A cheap condition is tried on this many neighbouring IDs at once, which costs little more than on one. Some may be
     * no vertex, so there must be too few for a property to be read from a copy. */
    private static final int BLOCK = Batch.FIRST_SIZE;

    /** The bits may take at most this part of the query's memory. */
    private static final int BUDGET_SHARE = 32;

    private final Expr condition;
    private final Slot vertex;
    private final long[] verdicts;
    private final Batch unknown = new Batch();
    private final ValueVector blockIds = new ValueVector();
    private final Evaluator blockEvaluator;
    private boolean byBlocks;
    /** Blocks pay only if vertices come again, which the ends of a breadth-first search never do. */
    private boolean repeated;

    private int[] unknownRows = IntArrays.EMPTY_ARRAY;

    private RememberedCondition(Expr condition, Slot vertex, int words, Execution run) {
        this.blockEvaluator = new Evaluator(run);
        this.byBlocks = !run.inTransaction() && readsOnlyColumns(condition);
        this.condition = condition;
        this.vertex = vertex;
        this.verdicts = new long[words];
    }

    /** The condition with a memory, if these rows suggest that its vertices repeat; else the condition itself. */
    static Expr ifWorthwhile(Expr condition, Batch rows, Execution run) {
        Set<Slot> slots = Expr.slotsOf(List.of(condition));
        Slot slot = slots.size() == 1 ? slots.iterator().next() : null;
        long words = run.vertexIdLimit() / VERTICES_PER_WORD + 1;
        if (slot == null
                || condition.varies()
                || !holdsOnlyVertices(rows.column(slot.index()))
                || ascend(rows.vertices(slot.index()), rows.size())
                || Long.BYTES * words
                        > Math.min(Integer.MAX_VALUE, run.meter().budget().maxMemoryBytes()) / BUDGET_SHARE) {
            return condition;
        }
        run.meter().reserve(Long.BYTES * words);
        return new RememberedCondition(condition, slot, (int) words, run);
    }

    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector column = rows.column(vertex.index());
        if (!holdsOnlyVertices(column)) {
            return evaluator.evaluate(condition, rows);
        }
        long[] vertices = column.bits();
        long[] truth = into.extend(Layout.BOOLEANS, rows.size());
        int[] open = IntArrays.grow(unknownRows, rows.size(), 0);
        unknownRows = open;
        int count = 0;
        for (int row = 0; row < rows.size(); row++) {
            int verdict = (int) (verdicts[word(vertices[row])] >>> (2 * vertices[row]));
            truth[row] = verdict & 1;
            open[count] = row;
            count += (~verdict & KNOWN) >> 1;
        }
        repeated |= count < rows.size();
        if (count > 0 && byBlocks && repeated) {
            for (int i = 0; i < count && byBlocks; i++) {
                long id = vertices[open[i]];
                if (((verdicts[word(id)] >>> (2 * id)) & KNOWN) == 0) {
                    learnBlockOf(id);
                }
                truth[open[i]] = (verdicts[word(id)] >>> (2 * id)) & 1;
            }
        }
        if (count > 0 && !(byBlocks && repeated)) {
            ValueVector found = evaluator.evaluate(condition, unknown.reset(rows, open, count));
            for (int i = 0; i < count; i++) {
                int row = open[i];
                truth[row] = found.isNull(i) ? 0 : found.bits()[i];
                verdicts[word(vertices[row])] |= (KNOWN | truth[row]) << (2 * vertices[row]);
            }
        }
        return into;
    }

    @Override
    public List<Expr> operands() {
        return List.of(condition);
    }

    /** A vertex that no row may ever hold must cause no error. After one, the rows' own vertices are tried alone. */
    private void learnBlockOf(long member) {
        long first = member & -BLOCK;
        int size = (int) Math.min(BLOCK, (long) verdicts.length * VERTICES_PER_WORD - first);
        blockIds.clear();
        long[] ids = blockIds.extend(Layout.VERTICES, size);
        for (int i = 0; i < size; i++) {
            ids[i] = first + i;
        }
        unknown.reset(size).put(vertex.index(), blockIds);
        blockEvaluator.reset();
        try {
            ValueVector found = blockEvaluator.evaluate(condition, unknown);
            for (int i = 0; i < size; i++) {
                verdicts[word(ids[i])] |= (KNOWN | (found.isNull(i) ? 0 : found.bits()[i])) << (2 * ids[i]);
            }
        } catch (CodedException e) {
            if (e.code() != ErrorCode.TYPE_ERROR) {
                throw e;
            }
            byBlocks = false;
        }
    }

    private static boolean readsOnlyColumns(Expr expression) {
        boolean plain = expression instanceof Slot
                || expression instanceof Constant
                || expression instanceof Parameter
                || expression instanceof ElementProperty
                || expression instanceof HasLabel
                || expression instanceof Truth
                || expression instanceof Comparison
                || expression instanceof Not;
        return plain && expression.operands().stream().allMatch(RememberedCondition::readsOnlyColumns);
    }

    private static int word(long vertex) {
        return (int) (vertex >>> 5);
    }

    private static boolean holdsOnlyVertices(ValueVector column) {
        return column.layout() == Layout.VERTICES && !column.mayHaveNulls();
    }

    /** As those of a scan do, which meets each vertex once. */
    private static boolean ascend(long[] vertices, int count) {
        for (int i = 1; i < count; i++) {
            if (vertices[i] <= vertices[i - 1]) {
                return false;
            }
        }
        return true;
    }
}
