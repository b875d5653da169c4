package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Branch;
import dev.pergola.query.plan.Step;
import dev.pergola.query.plan.Subquery;
import dev.pergola.query.syntax.Expression;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sources and conditions that may run in any order, since they are joined by inner joins. An outer join is a part that
 * extends the rows which it reads. {@link RegionOrder} turns them into steps.
 */
final class Region {
    /** How a part takes the rows before it. */
    enum Kind {
        /** A stored table. Those that follow each other are one pattern for the planner. */
        TABLE,
        /** The pattern of a {@code GRAPH_TABLE}. */
        PATTERN,
        /** Steps that start from one row, and may group, sort or drop slots. */
        QUERY,
        /** Steps that keep every row: an outer join or computed columns. */
        EXTENSION
    }

    /**
     * Steps that start on a graph.
     *
     * @param own the slots that they define
     * @param reads the other slots that they read
     */
    record Part(Kind kind, int graph, List<Step> steps, BitSet own, List<Slot> reads) {}

    /** A condition as it was bound on one graph, and how to bind it on the graph where it ends up. */
    record Condition(int graph, List<Expr> bound, Supplier<List<Expr>> binder) {}

    /** A column of more nodes than this is computed once, so that views of views cannot multiply it. */
    private static final int LARGEST_REPEATED = 16;

    final List<Part> parts = new ArrayList<>();
    final List<Condition> conditions = new ArrayList<>();

    /** Whether its steps may be given several rows at once. */
    boolean manyRows;

    static Region overGivenRows() {
        Region region = new Region();
        region.manyRows = true;
        return region;
    }

    /** A new region with the parts and conditions of both. */
    Region and(Region other) {
        Region both = new Region();
        for (Region each : List.of(this, other)) {
            both.parts.addAll(each.parts);
            both.conditions.addAll(each.conditions);
            both.manyRows |= each.manyRows;
        }
        return both;
    }

    BitSet slots() {
        BitSet slots = new BitSet();
        parts.forEach(part -> slots.or(part.own()));
        return slots;
    }

    boolean varies() {
        return parts.stream().flatMap(part -> part.steps().stream()).anyMatch(Step::varies);
    }

    /** Adds the steps that {@code body} binds as a part. */
    <T> T add(Kind kind, Binding binding, Supplier<T> body) {
        return add(kind, binding, new BitSet(), body);
    }

    /** The same for steps that also define some slots that were made before. */
    <T> T add(Kind kind, Binding binding, BitSet earlier, Supplier<T> body) {
        int first = binding.nextSlot();
        List<Step> steps = new ArrayList<>();
        T result = binding.apart(steps, body);
        BitSet own = (BitSet) earlier.clone();
        own.set(first, binding.nextSlot());
        parts.add(new Part(
                kind,
                binding.graph(),
                steps,
                own,
                Branch.of(steps, List.of(), own::get).outer()));
        return result;
    }

    void require(Binding binding, Supplier<List<Expr>> binder) {
        conditions.add(new Condition(binding.graph(), binder.get(), binder));
    }

    /** Adds each conjunct on its own, so that it can run as early as its columns allow. */
    void require(@Nullable Expression condition, Binding binding, Scope scope) {
        if (condition instanceof Expression.Logical all && all.connective() == Expression.Connective.AND) {
            all.operands().forEach(operand -> require(operand, binding, scope));
        } else if (condition != null) {
            require(binding, () -> ElementPatterns.conjuncts(condition, binding, scope));
        }
    }

    /** The columns, of which those that are dear to compute now come from a part of their own. */
    List<SqlColumn> offer(List<SqlColumn> columns, Binding binding) {
        Predicate<SqlColumn> dear = column -> size(column.value().expr()) > LARGEST_REPEATED;
        if (columns.stream().noneMatch(dear)) {
            return columns;
        }
        Map<SqlColumn, SqlColumn> computed = add(
                Kind.EXTENSION,
                binding,
                () -> compute(columns.stream().filter(dear).toList(), binding));
        return columns.stream()
                .map(column -> computed.getOrDefault(column, column))
                .toList();
    }

    /** Adds a step that puts each column in a slot of its own. */
    static Map<SqlColumn, SqlColumn> compute(List<SqlColumn> columns, Binding binding) {
        Map<SqlColumn, SqlColumn> computed = new LinkedHashMap<>();
        List<Slot> slots = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        for (SqlColumn column : new LinkedHashSet<>(columns)) {
            Typed value = column.read(binding);
            Slot slot = binding.types.like(binding.slot(column.name()), value.expr());
            slots.add(slot);
            values.add(value.expr());
            computed.put(column, SqlColumn.plain(column.name(), Binding.TABLES, value.in(slot)));
        }
        if (!slots.isEmpty()) {
            binding.steps.add(new Step.Project(slots, values));
        }
        return computed;
    }

    private static int size(Expr expr) {
        int size = expr instanceof Subquery ? LARGEST_REPEATED + 1 : 1;
        for (Expr operand : expr.operands()) {
            size += size(operand);
        }
        return size;
    }
}
