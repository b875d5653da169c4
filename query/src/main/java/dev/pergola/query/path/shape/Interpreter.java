package dev.pergola.query.path.shape;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.RowFilter;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.PathSearch;
import dev.pergola.query.path.shape.Instruction.Cross;
import dev.pergola.query.path.weighted.Costs;
import dev.pergola.query.path.weighted.Weight;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a program for one input row, from just after an edge up to the places where paths next come to rest. */
final class Interpreter {

    private static final int[] ALL = IntStream.range(0, Batch.FULL_SIZE).toArray();

    final Program program;
    final Execution run;

    /** If false, no instruction looks at the rows. */
    final boolean needsRows;

    private final Meter meter;
    private final Evaluator evaluator;
    private final @Nullable RowFilter[] filters;
    private Batch input = Batch.EMPTY;
    private long target;

    /**
     * Some of the paths that {@link Moves} has just made longer.
     *
     * @param positions where the moves hold each of them
     * @param weights what each has been charged since its last rest, by position
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    private record Paths(Batch rows, int[] positions, int size, Number @Nullable [] weights) {}

    Interpreter(Program program, Execution run) {
        this.program = program;
        this.run = run;
        this.needsRows = program.evaluates();
        this.meter = run.meter();
        this.evaluator = new Evaluator(run);
        this.filters = new RowFilter[program.end()];
    }

    void serve(Batch row, long newTarget) {
        input = row;
        target = newTarget;
    }

    long target() {
        return target;
    }

    /** The input row, so many times. */
    Batch inputRow(int times) {
        return new Batch().reset(input, new int[times], times);
    }

    /** Adds to the moves each state that the paths in their first {@code size} positions can rest in. */
    void run(int place, int count, Batch rows, int size, Moves moves) {
        run(place, count, Gap.PLAIN, new Paths(rows, ALL, size, null), moves);
    }

    private void run(int from, int firstCount, int firstGap, Paths all, Moves moves) {
        Paths paths = all;
        int count = firstCount;
        int gap = firstGap;
        boolean jumped = false;
        int place = from;
        while (paths.size > 0) {
            Instruction instruction = place == program.end() ? null : program.at(place);
            if (instruction == null || instruction instanceof Cross) {
                rest(place, count, gap, instruction instanceof Cross cross ? cross.carried() : List.of(), paths, moves);
                return;
            } else if (instruction instanceof Instruction.Jump jump) {
                place = jump.to();
                jumped = true;
                continue;
            } else if (instruction instanceof Instruction.Loop loop) {
                count = jumped ? count : count * loop.radix();
                int done = loop.digitOf(count);
                if (done >= loop.min()) {
                    run(loop.exit(), loop.outside(count), gap, loop.depth() > 1 ? apart(paths) : paths, moves);
                }
                if (done >= loop.max()) {
                    return;
                }
                count += loop.max() == Integer.MAX_VALUE && done == loop.min() ? 0 : 1;
                gap = Gap.entering(gap, loop, jumped);
                jumped = false;
            } else if (instruction instanceof Instruction.Arrive) {
                paths = target == PathSearch.NO_TARGET ? paths : atTarget(paths, moves);
            } else if (instruction instanceof Instruction.Test test) {
                paths = passing(test, place, paths);
            } else if (instruction instanceof Instruction.Charge charge) {
                paths = charged(charge.weight(), paths, moves);
            } else if (needsRows) {
                visit(((Instruction.Visit) instruction).vertex(), paths, moves);
            }
            place++;
        }
    }

    /** The same paths in rows of their own, where an outer loop can fill anew the slots that the inner one still reads. */
    private Paths apart(Paths paths) {
        return needsRows
                ? new Paths(new Batch().reset(paths.rows, null, paths.size), paths.positions, paths.size, paths.weights)
                : paths;
    }

    private void rest(int place, int count, int gap, List<Slot> carried, Paths paths, Moves moves) {
        meter.work(paths.size);
        int first = moves.add(place, count, gap, paths.positions, paths.size);
        if (!carried.isEmpty() || paths.weights != null) {
            ValueVector[] columns = paths.rows.columns(Slot.indexes(carried));
            for (int i = 0; i < paths.size; i++) {
                @Nullable Object[] values = new Object[columns.length];
                for (int column = 0; column < columns.length; column++) {
                    values[column] = columns[column].get(i);
                }
                moves.attach(
                        first + i,
                        columns.length == 0 ? null : values,
                        paths.weights == null ? null : paths.weights[paths.positions[i]]);
            }
        }
    }

    private static void visit(Slot slot, Paths paths, Moves moves) {
        ValueVector column = new ValueVector();
        long[] vertices = column.extend(Layout.VERTICES, paths.size);
        for (int i = 0; i < paths.size; i++) {
            vertices[i] = moves.reached()[paths.positions[i]];
        }
        paths.rows.put(slot.index(), column);
    }

    private Paths atTarget(Paths paths, Moves moves) {
        int[] kept = new int[paths.size];
        int count = 0;
        for (int i = 0; i < paths.size; i++) {
            if (moves.reached()[paths.positions[i]] == target) {
                kept[count++] = i;
            }
        }
        return narrowed(paths, new Batch().reset(paths.rows, kept, count), kept);
    }

    private Paths passing(Instruction.Test test, int place, Paths paths) {
        RowFilter filter = filters[place];
        if (filter == null) {
            filter = new RowFilter(run, test.early());
            filters[place] = filter;
        }
        Batch kept = filter.apply(test.conditions(), paths.rows);
        return kept.size() == paths.size ? paths : narrowed(paths, kept, filter.kept());
    }

    private static Paths narrowed(Paths paths, Batch rows, int[] kept) {
        int[] positions = new int[rows.size()];
        Arrays.setAll(positions, i -> paths.positions[kept[i]]);
        return new Paths(rows, positions, positions.length, paths.weights);
    }

    private Paths charged(Weight weight, Paths paths, Moves moves) {
        evaluator.reset();
        ValueVector values = evaluator.evaluate(weight.value(), paths.rows);
        Number[] sums = new Number[paths.positions[paths.size - 1] + 1];
        for (int i = 0; i < paths.size; i++) {
            int position = paths.positions[i];
            Number more = weight.check(values.get(i), () -> moves.edgeAt(position));
            sums[position] = paths.weights == null ? more : sum(paths.weights[position], more);
        }
        return new Paths(paths.rows, paths.positions, paths.size, sums);
    }

    private static Number sum(Number first, Number second) {
        if (first instanceof Long && second instanceof Long) {
            long whole = first.longValue() + second.longValue();
            return whole < 0 ? Costs.OVERFLOW : whole;
        }
        return first.doubleValue() + second.doubleValue();
    }
}
