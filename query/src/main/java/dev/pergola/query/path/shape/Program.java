package dev.pergola.query.path.shape;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.path.shape.Instruction.Cross;
import dev.pergola.query.path.shape.Shape.Leg;
import dev.pergola.query.path.shape.Shape.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A shape as instructions, in the order of a search from one end. Each term stands as early as it can. */
final class Program {
    private static final int UNBOUNDED = Integer.MAX_VALUE;
    private static final int NO_LOOP = -1;

    final Shape shape;

    /** Whether the search starts at the right end. */
    final boolean reversed;

    private final List<Instruction> instructions = new ArrayList<>();

    /** The indexes of the slots that the instructions so far have not filled, and later ones will. */
    private final Set<Integer> unfilled;

    private final Map<Integer, Integer> filledAt = new HashMap<>();
    private final Map<Slot, Integer> lastReadAt = new LinkedHashMap<>();
    private final boolean boundedByLength;
    private int crossings;

    /**
     * Compiles a shape. With {@code limitsLength}, the search itself stops at the shape's greatest length. If that
     * implies the upper bound of the only loop, states need not differ by their count.
     */
    Program(Shape shape, boolean reversed, boolean limitsLength) {
        this.shape = shape;
        this.reversed = reversed;
        this.boundedByLength = limitsLength
                && shape.legs().stream().noneMatch(Leg::nests)
                && shape.legs().stream().filter(leg -> leg.min() < leg.max()).count() == 1;
        this.unfilled = shape.innerSlots();
        Slot far = shape.end(!reversed);
        if (!far.equals(shape.end(reversed)) && !shape.readByRepetitions().contains(far)) {
            unfilled.add(far.index());
        }
        List<Term> terms = new ArrayList<>(shape.terms());
        List<Slot> joints = inOrder(shape.joints());
        List<Leg> legs = inOrder(shape.legs());
        place(terms);
        for (int i = 0; i < legs.size(); i++) {
            boolean last = i == legs.size() - 1;
            if (legs.get(i).repeated()) {
                addLoop(legs.get(i), 1, last);
            } else {
                addCross(legs.get(i).edges().get(0), NO_LOOP, last ? 0 : -1);
            }
            if (last) {
                instructions.add(new Instruction.Arrive());
            }
            visit(joints.get(i + 1), terms);
        }
        if (!shape.endTests().isEmpty()) {
            instructions.add(new Instruction.Test(shape.endTests(), true));
        }
        for (int at = 0; at < end(); at++) {
            if (at(at) instanceof Cross cross) {
                instructions.set(at, completed(cross, at));
            }
        }
    }

    /** The place after the last instruction, where a path is complete. */
    int end() {
        return instructions.size();
    }

    Instruction at(int place) {
        return instructions.get(place);
    }

    Cross cross(int place) {
        return (Cross) instructions.get(place);
    }

    /** Whether any instruction evaluates an expression. */
    boolean evaluates() {
        return instructions.stream().anyMatch(it -> it instanceof Instruction.Test || it instanceof Instruction.Charge);
    }

    /** A state's count, as if its innermost loop had made no more repetitions than it must. */
    int leastCount(int place, int count) {
        int head = cross(place).loop();
        if (head == NO_LOOP) {
            return count;
        }
        Instruction.Loop loop = (Instruction.Loop) at(head);
        return count - Math.max(0, loop.digitOf(count) - loop.min());
    }

    private void addLoop(Leg leg, int depth, boolean last) {
        int head = end();
        int max = boundedByLength && leg.min() < leg.max() ? UNBOUNDED : leg.max();
        int pattern = nextPattern();
        boolean free = max == UNBOUNDED
                && shape.lateTests().isEmpty()
                && shape.restrictions().stream().noneMatch(rule -> rule.endsLoopAt(pattern, depth));
        instructions.add(new Instruction.Jump(head));
        List<Term> terms = new ArrayList<>(leg.terms());
        List<Slot> vertices = inOrder(leg.vertices());
        List<Leg> body = inOrder(leg.body());
        visit(vertices.get(0), terms);
        for (int i = 0; i < body.size(); i++) {
            if (body.get(i).repeated()) {
                addLoop(body.get(i), depth + 1, false);
            } else {
                addCross(body.get(i).edges().get(0), head, last && i == body.size() - 1 && max != UNBOUNDED ? max : -1);
            }
            visit(vertices.get(i + 1), terms);
        }
        instructions.add(new Instruction.Jump(head));
        instructions.set(head, new Instruction.Loop(leg.min(), max, end(), depth, (int) leg.counts(), free));
        // What a repetition reads from before the loop, the next one reads too.
        lastReadAt.replaceAll(
                (slot, at) -> at > head && filledAt.getOrDefault(slot.source(), head) < head ? end() : at);
    }

    private void addCross(EdgeChoice edges, int loop, int lastAt) {
        fill(edges.edge());
        instructions.add(
                new Cross(reversed ? edges.reversed() : edges, nextPattern(), List.of(), List.of(), loop, lastAt));
        crossings++;
    }

    private int nextPattern() {
        return reversed ? shape.edgePatterns() - 1 - crossings : crossings;
    }

    private void visit(Slot vertex, List<Term> terms) {
        fill(vertex);
        instructions.add(new Instruction.Visit(vertex));
        place(terms);
    }

    private void fill(Slot slot) {
        if (unfilled.remove(slot.index())) {
            filledAt.put(slot.index(), end());
        }
    }

    /** Adds the terms that have all that they need, and takes them off the list. */
    private void place(List<Term> terms) {
        List<Term> ready = terms.stream()
                .filter(term -> term.reads().stream().noneMatch(slot -> unfilled.contains(slot.source()))
                        && term.edges().stream().noneMatch(slot -> unfilled.contains(slot.index())))
                .toList();
        terms.removeAll(ready);
        List<Expr> conditions = new ArrayList<>();
        List<Instruction> charges = new ArrayList<>();
        for (Term term : ready) {
            term.reads().forEach(slot -> lastReadAt.put(slot, end()));
            if (term.weight() == null) {
                conditions.add(term.value());
            } else {
                charges.add(new Instruction.Charge(term.weight()));
            }
        }
        if (!conditions.isEmpty()) {
            instructions.add(new Instruction.Test(conditions, false));
        }
        instructions.addAll(charges);
    }

    /** The same instruction with the slots that it has to fill and to carry. */
    private Cross completed(Cross cross, int at) {
        List<Slot> columns = new ArrayList<>();
        List<Slot> carried = new ArrayList<>();
        List<Slot> here = new ArrayList<>();
        int arrival = at;
        while (arrival > 0 && staysPut(at(arrival - 1))) {
            arrival--;
        }
        for (Map.Entry<Slot, Integer> read : lastReadAt.entrySet()) {
            int filled = filledAt.getOrDefault(read.getKey().source(), UNBOUNDED);
            if (filled == at) {
                columns.add(read.getKey());
            } else if (filled < at && read.getValue() > at) {
                (filled >= arrival ? here : carried).add(read.getKey());
            }
        }
        return new Cross(cross.edges().filling(columns), cross.pattern(), carried, here, cross.loop(), cross.lastAt());
    }

    private static boolean staysPut(Instruction instruction) {
        return instruction instanceof Instruction.Visit
                || instruction instanceof Instruction.Test
                || instruction instanceof Instruction.Charge;
    }

    private <T> List<T> inOrder(List<T> items) {
        List<T> ordered = new ArrayList<>(items);
        if (reversed) {
            Collections.reverse(ordered);
        }
        return ordered;
    }
}
