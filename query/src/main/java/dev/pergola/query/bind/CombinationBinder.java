package dev.pergola.query.bind;

import dev.pergola.query.aggregate.AggregateCall;
import dev.pergola.query.aggregate.AggregateFunction;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Copies;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Branch;
import dev.pergola.query.plan.Concat;
import dev.pergola.query.plan.Lateral;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.query.syntax.Query;
import dev.pergola.query.syntax.Query.SetOperator;
import dev.pergola.query.syntax.SelectBody;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds {@code UNION}, {@code EXCEPT} and {@code INTERSECT}, from left to right. Each starts with the rows of both
 * sides. {@code UNION} then drops repeats; the other two count each distinct row on each side.
 */
final class CombinationBinder {
    /** One side, and how it is combined with those before it. */
    private record Operand(SetOperator operator, boolean all, Supplier<ReturnBinder.Result> body, Position at) {}

    private final Supplier<ReturnBinder.Result> first;
    private final List<Operand> rest;
    private final Binding binding;

    /** SQL matches the columns of the sides by position, and GQL by name. */
    private final boolean byName;

    private CombinationBinder(
            Supplier<ReturnBinder.Result> first, List<Operand> rest, boolean byName, Binding binding) {
        this.first = first;
        this.rest = rest;
        this.byName = byName;
        this.binding = binding;
    }

    static ReturnBinder.Result bind(Query.Stage stage, Binding binding, Scope input) {
        Query.Combination first = stage.rest().get(0);
        if (new Query(List.of(stage)).writes()) {
            throw Refusals.meaningless(
                    first.at(),
                    "The queries of " + first.operator() + " can only read. Make the changes before or after a NEXT.");
        }
        List<Operand> rest = stage.rest().stream()
                .map(next -> new Operand(
                        next.operator(), next.all(), () -> block(next.block(), next, binding, input), next.at()))
                .toList();
        return new CombinationBinder(() -> block(stage.first(), first, binding, input), rest, true, binding)
                .combine(rest.size());
    }

    static ReturnBinder.Result bind(
            SelectBody.Combined combined, Binding binding, Function<SelectBody, ReturnBinder.Result> binder) {
        List<Operand> rest = combined.rest().stream()
                .map(next -> new Operand(next.operator(), next.all(), () -> binder.apply(next.body()), next.at()))
                .toList();
        return new CombinationBinder(() -> binder.apply(combined.first()), rest, false, binding).combine(rest.size());
    }

    static List<Slot> byPosition(
            ReturnBinder.Result side, ReturnBinder.Result first, SetOperator operator, Position at) {
        if (side.slots().size() != first.slots().size()) {
            throw Refusals.meaningless(
                    at,
                    "The queries of " + operator + " must have as many columns, but one has "
                            + first.slots().size() + " and the other "
                            + side.slots().size() + ".");
        }
        return side.slots();
    }

    /** The first block with so many of the others. */
    private ReturnBinder.Result combine(int count) {
        if (count == 0) {
            return first.get();
        }
        Operand last = rest.get(count - 1);
        binding.countPart(last.at());
        int from = count - 1;
        while (from > 0 && last.operator() == SetOperator.UNION && joinsUnion(rest.get(from - 1), last)) {
            from--;
        }
        int before = from;
        List<ReturnBinder.Result> sides = new ArrayList<>();
        List<Branch> branches = new ArrayList<>();
        branches.add(side(() -> combine(before), sides, last));
        for (Operand next : rest.subList(from, count)) {
            branches.add(side(next.body(), sides, next));
        }
        List<String> names = sides.get(0).names();
        List<Slot> slots = newSlots(names);
        for (int column = 0; !byName && column < slots.size(); column++) {
            giveOneType(branches, column, slots.get(column), last.at());
        }
        if (last.operator() != SetOperator.UNION) {
            return result(sides, countSides(branches, slots, last));
        }
        binding.steps.add(new Concat(branches, slots));
        if (!last.all()) {
            binding.steps.add(new Step.Distinct(slots));
        }
        return result(sides, slots);
    }

    /** Converts a column in those branches that need it. */
    private void giveOneType(List<Branch> branches, int column, Slot combined, Position at) {
        List<Expr> values = new Coercions(binding.types, true)
                .alike(
                        branches.stream()
                                .<Expr>map(branch -> branch.results().get(column))
                                .toList(),
                        at);
        binding.types.note(combined, binding.types.shared(values));
        for (int i = 0; i < branches.size(); i++) {
            if (!(values.get(i) instanceof Slot)) {
                Branch branch = branches.get(i);
                Slot converted = binding.slot(combined.name());
                List<Step> steps = new ArrayList<>(branch.steps());
                steps.add(new Step.Project(List.of(converted), List.of(values.get(i))));
                List<Slot> results = new ArrayList<>(branch.results());
                results.set(column, converted);
                branches.set(i, new Branch(steps, branch.outer(), results));
            }
        }
    }

    private static boolean joinsUnion(Operand earlier, Operand last) {
        return earlier.operator() == SetOperator.UNION && (earlier.all() || !last.all());
    }

    private static ReturnBinder.Result block(
            Query.Block block, Query.Combination combination, Binding binding, Scope input) {
        ReturnBinder.Result result =
                Binder.bind(new Query(List.of(new Query.Stage(block, List.of()))), binding, input.copy());
        if (result.names().isEmpty()) {
            throw Refusals.meaningless(
                    combination.at(), "Both queries of " + combination.operator() + " must end in RETURN.");
        }
        return result;
    }

    /** Its results are the columns in the first side's order and, unless it is a union, a mark for the left side. */
    private Branch side(Supplier<ReturnBinder.Result> body, List<ReturnBinder.Result> sides, Operand by) {
        Branch branch = binding.branch(() -> {
            ReturnBinder.Result side = body.get();
            List<Slot> results = sides.isEmpty() ? new ArrayList<>(side.slots()) : aligned(side, sides.get(0), by);
            if (by.operator() != SetOperator.UNION) {
                Slot mark = binding.slot("left");
                binding.steps.add(
                        new Step.Project(List.of(mark), List.of(new Constant(sides.isEmpty() ? true : null))));
                results.add(mark);
            }
            sides.add(side);
            return results;
        });
        if (byName || branch.outer().isEmpty() || branch.steps().stream().noneMatch(Branch::dropsSlots)) {
            return branch;
        }
        // Only steps that run for one row at a time get that row's slots back after an aggregate.
        // A side in GQL must not run so: it aggregates all the rows of a NEXT together.
        return new Branch(List.of(new Lateral(branch, binding.slot("row"))), branch.outer(), branch.results());
    }

    private List<Slot> aligned(ReturnBinder.Result side, ReturnBinder.Result first, Operand by) {
        if (!byName) {
            return new ArrayList<>(byPosition(side, first, by.operator(), by.at()));
        }
        List<Slot> slots = new ArrayList<>();
        for (String name : first.names()) {
            Typed column = side.scope().find(new Name(name, false, by.at()));
            if (column == null
                    || side.scope().variables().size()
                            != first.scope().variables().size()) {
                throw Refusals.meaningless(
                        by.at(),
                        "The queries of " + by.operator() + " must return the same columns, but one has "
                                + String.join(", ", first.names()) + " and the other " + String.join(", ", side.names())
                                + ". Name them with AS.");
            }
            slots.add((Slot) column.expr());
        }
        return slots;
    }

    private List<Slot> countSides(List<Branch> branches, List<Slot> slots, Operand by) {
        Slot mark = binding.slot("left");
        binding.steps.add(new Concat(
                branches, Stream.concat(slots.stream(), Stream.of(mark)).toList()));
        List<Slot> keys = slots.stream()
                .map(slot -> binding.types.like(binding.slot(slot.name()), slot))
                .toList();
        List<Slot> counts = newSlots(List.of("on the left", "on both sides"));
        List<AggregateCall> calls = Stream.of(mark, AggregateCall.EVERY_ROW)
                .map(counted -> new AggregateCall(AggregateFunction.COUNT, AggregateCall.Mode.ALL, counted, by.at()))
                .toList();
        binding.steps.add(new Step.Aggregate(keys, List.copyOf(slots), counts, calls));
        Expr copies = new Copies(by.operator(), by.all(), counts.get(0), counts.get(1));
        binding.steps.add(new Step.Unwind(copies, binding.slot("copy"), null, 0, by.at()));
        return keys;
    }

    private ReturnBinder.Result result(List<ReturnBinder.Result> sides, List<Slot> slots) {
        List<String> names = sides.get(0).names();
        Scope columns = new Scope(null);
        for (int i = 0; byName && i < names.size(); i++) {
            Name name = new Name(names.get(i), false, rest.get(0).at());
            Set<@Nullable ValueKind> kinds = new HashSet<>();
            sides.forEach(side -> kinds.add(side.scope().get(name).kind()));
            ValueKind kind = kinds.size() == 1 ? kinds.iterator().next() : null;
            columns.put(name.text(), Typed.orNull(slots.get(i), kind));
        }
        return new ReturnBinder.Result(names, slots, columns);
    }

    private List<Slot> newSlots(List<String> names) {
        return names.stream().map(binding::slot).toList();
    }
}
