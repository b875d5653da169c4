package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Parameter;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.expr.ValueCheck;
import dev.pergola.query.plan.Branch;
import dev.pergola.query.plan.Step;
import dev.pergola.query.plan.Subquery;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the binders of one statement build together: its steps, slots, parameters and names. */
final class Binding {
    /** Each part becomes a few operators that call each other, so this bounds the stack. */
    private static final int MAX_PARTS = 500;

    private static final int MAX_WIDTH = 2000;

    final GraphNames names;
    final List<Step> steps = new ArrayList<>();
    final List<Subquery> subqueries = new ArrayList<>();
    private final Map<String, Parameter> parameters = new LinkedHashMap<>();
    private final Set<ValueCheck> parameterChecks = new LinkedHashSet<>();
    private final Map<List<Integer>, Slot> edgeProperties = new HashMap<>();
    private int slots;
    private int unnamedSlots;
    private int parts;

    Binding(Schema schema) {
        this.names = new GraphNames(schema);
    }

    /**
     * Adds a pattern. One that directly follows another joins it, so that the planner may start in either, unless a
     * random condition has to be tried once for each match of the first.
     */
    void addPattern(Step.Match pattern) {
        if (!steps.isEmpty() && steps.get(steps.size() - 1) instanceof Step.Match last && !last.varies()) {
            steps.set(steps.size() - 1, last.and(pattern));
        } else {
            steps.add(pattern);
        }
    }

    /** Adds a filter, as a pattern of conditions alone. */
    void addFilter(List<Expr> conditions, Position at) {
        addPattern(new Step.Match(List.of(), List.of(), conditions, at));
    }

    /** Binds steps apart from those so far. {@code body} adds them as usual, and returns their results. */
    Branch branch(Supplier<List<Slot>> body) {
        List<Step> before = List.copyOf(steps);
        int firstOwn = slots;
        steps.clear();
        List<Slot> results = body.get();
        Branch branch = Branch.of(steps, results, firstOwn);
        steps.clear();
        steps.addAll(before);
        return branch;
    }

    /** The index that the next slot gets. */
    int nextSlot() {
        return slots;
    }

    Slot slot(String name) {
        return Slot.of(slots++, name);
    }

    Slot slotFor(@Nullable Name variable) {
        return slot(variable == null ? "_" + ++unnamedSlots : variable.text());
    }

    Slot edgeProperty(Slot edge, int property, String name) {
        return edgeProperties.computeIfAbsent(
                List.of(edge.index(), property), key -> new Slot(slots++, edge + "." + name, edge.index(), property));
    }

    Parameter parameter(String name, Position at) {
        return parameters.computeIfAbsent(name, key -> new Parameter(parameters.size(), name, at));
    }

    void checkAtStart(ValueCheck check) {
        parameterChecks.add(check);
    }

    Parameters parameters() {
        return new Parameters(List.copyOf(parameters.values()), List.copyOf(parameterChecks));
    }

    /** Each column, aggregate and sort key holds a vector for every batch. */
    static void checkWidth(int count, String what, Position at) {
        if (count > MAX_WIDTH) {
            throw at.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The clause is past the limit of " + MAX_WIDTH + " " + what + ". Use fewer, or split the query.");
        }
    }

    /** Counts a clause, a {@code LET} variable, or a path or an edge in a {@code MATCH}. */
    void countPart(Position at) {
        if (++parts > MAX_PARTS) {
            throw at.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement is past the limit of " + MAX_PARTS + " clauses, LET variables, and paths and edges"
                            + " to match. Split it, or pass the data as a list to FOR. One INSERT may have any number"
                            + " of elements.");
        }
    }
}
