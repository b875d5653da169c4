package dev.pergola.query.plan;

import dev.pergola.query.aggregate.AggregateCall;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.model.ElementKind;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step of a plan. Its rows have the slots of the rows before it, and those that it defines. A component named
 * {@code kept} lists the slots that later steps read; it is empty until the planner's last pass.
 */
public sealed interface Step {
    /** The expressions that it evaluates. */
    default List<? extends Expr> reads() {
        return List.of();
    }

    default List<Slot> defines() {
        return List.of();
    }

    /** Whether equal rows may get different results. */
    default boolean varies() {
        return reads().stream().anyMatch(Expr::varies);
    }

    /** A pattern as the binder leaves it, with the vertices that are new in it. The planner replaces it. */
    record Match(List<Slot> vertices, List<Hop> hops, List<Expr> conditions, Position at) implements Step {
        /** Whether a slot holds a vertex in every match. Another slot that a condition reads may be NULL. */
        boolean binds(Slot slot) {
            return vertices.contains(slot)
                    || hops.stream()
                            .anyMatch(hop -> hop.from().equals(slot) || hop.to().equals(slot));
        }

        public Match and(Match other) {
            return new Match(
                    join(vertices, other.vertices), join(hops, other.hops), join(conditions, other.conditions), at);
        }

        @Override
        public List<Expr> reads() {
            return join(
                    conditions,
                    hops.stream().flatMap(hop -> hop.expressions().stream()).toList());
        }

        @Override
        public List<Slot> defines() {
            return join(
                    vertices,
                    hops.stream().flatMap(hop -> hop.ownSlots().stream()).toList());
        }
    }

    /** Each row with each vertex that has a label. */
    record Scan(Slot vertex, int label) implements Step {
        @Override
        public List<Slot> defines() {
            return List.of(vertex);
        }
    }

    /** Each row with the vertices that a lookup finds. They have its label and meet its equalities. */
    record Seek(Slot vertex, Lookup lookup) implements Step {
        @Override
        public List<Expr> reads() {
            return lookup.values();
        }

        @Override
        public List<Slot> defines() {
            return List.of(vertex);
        }
    }

    /**
     * Each row with the edges that a lookup finds, and both their ends. The hop does not head against its edges.
     *
     * @param fromLabel a label that the hop's first vertex must have
     */
    record SeekEdges(Hop hop, Lookup lookup, int fromLabel, Slot origin) implements Step {
        @Override
        public List<Expr> reads() {
            return lookup.values();
        }

        @Override
        public List<Slot> defines() {
            return List.of(hop.from(), hop.to(), hop.edges().edge());
        }
    }

    /** Follows two single edges at once to the vertex where they meet. Nothing reads the edges. */
    record Intersect(Hop first, Hop second) implements Step {
        @Override
        public List<Slot> reads() {
            return List.of(first.from(), second.from());
        }

        @Override
        public List<Slot> defines() {
            return List.of(first.to());
        }
    }

    /**
     * A plan's first steps, from a scan on, spread over the cores. Its rows have value i in slot i, and no other slot.
     * If {@code summed}, its one value is a weight, and it may give the sum of several rows as one.
     */
    record Parallel(List<Step> steps, List<Expr> values, List<Slot> slots, boolean summed, Slot origin)
            implements Step {
        public Scan scan() {
            return (Scan) steps.get(0);
        }

        @Override
        public List<Slot> defines() {
            return slots;
        }
    }

    /**
     * Follows a hop. With {@code into}, the rows hold its far end already. With {@code endsOnly}, a quantified hop
     * yields one path, a shortest, to each end.
     */
    record Follow(Hop hop, boolean into, boolean endsOnly, List<Slot> kept) implements Step {
        public boolean keeps(Slot slot) {
            for (int i = 0; i < kept.size(); i++) {
                if (kept.get(i).index() == slot.index()) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public List<Slot> reads() {
            return join(into ? List.of(hop.from(), hop.to()) : List.of(hop.from()), hop.outerSlots());
        }

        @Override
        public List<Slot> defines() {
            return join(into ? List.of() : List.of(hop.to()), hop.ownSlots());
        }
    }

    /** A step that gives each row the number of rows that it stands for, and drops it if that is 0. */
    sealed interface Weigh extends Step {
        Slot weight();

        @Override
        default List<Slot> defines() {
            return List.of(weight());
        }
    }

    /** Counts the edges of a hop instead of following them. */
    record CountEdges(Hop hop, Slot weight) implements Weigh {
        @Override
        public List<Slot> reads() {
            return List.of(hop.from());
        }
    }

    /** Counts the elements with some labels instead of scanning them. */
    record CountElements(ElementKind kind, IntList labels, Slot weight) implements Weigh {}

    /** Each row with those of the build steps' rows whose keys may equal its own. A filter after it decides. */
    record Join(List<Step> build, List<Expr> buildKeys, List<Expr> probeKeys, List<Slot> kept) implements Step {
        @Override
        public List<Expr> reads() {
            return probeKeys;
        }

        @Override
        public List<Slot> defines() {
            return build.stream().flatMap(step -> step.defines().stream()).toList();
        }
    }

    /**
     * Keeps the rows that meet all conditions. An early filter stands inside a pattern and puts off a condition that
     * fails with an error. The pattern's last filter then applies {@code recheck} instead of its own conditions: all
     * of the pattern's that can fail.
     */
    record Filter(List<Expr> conditions, boolean early, List<Expr> recheck) implements Step {
        public static Filter of(List<Expr> conditions) {
            return new Filter(conditions, false, conditions);
        }

        @Override
        public List<Expr> reads() {
            return early ? conditions : recheck;
        }
    }

    /** Computes a value for each slot. */
    record Project(List<Slot> slots, List<Expr> values) implements Step {
        @Override
        public List<Expr> reads() {
            return values;
        }

        @Override
        public List<Slot> defines() {
            return slots;
        }
    }

    /** Each row with each item of a list. */
    record Unwind(Expr list, Slot item, @Nullable Slot counter, int counterStart, Position at) implements Step {
        @Override
        public List<Expr> reads() {
            return List.of(list);
        }

        @Override
        public List<Slot> defines() {
            return counter == null ? List.of(item) : List.of(item, counter);
        }
    }

    /** One row for each distinct key, or one in all if there is no key. No other slot gets through. */
    record Aggregate(List<Slot> keySlots, List<Expr> keys, List<Slot> resultSlots, List<AggregateCall> calls)
            implements Step {
        @Override
        public List<Expr> reads() {
            return join(keys, calls.stream().map(AggregateCall::argument).toList());
        }

        @Override
        public List<Slot> defines() {
            return join(keySlots, resultSlots);
        }
    }

    /** Keeps the first row with each key. */
    record Distinct(List<Slot> keys, List<Slot> kept) implements Step {
        public Distinct(List<Slot> keys) {
            this(keys, keys);
        }

        @Override
        public List<Slot> reads() {
            return keys;
        }
    }

    /** A stable sort. If a page with a limit follows, it holds only the rows that can be on it. */
    record Sort(List<SortKey> keys, @Nullable Page page, List<Slot> kept) implements Step {
        @Override
        public List<Slot> reads() {
            return keys.stream().map(SortKey::slot).toList();
        }
    }

    record SortKey(Slot slot, boolean descending, boolean nullsFirst) {}

    /**
     * Numbers rows that come in the order of the keys, afresh whenever one of the first few changes.
     *
     * @param results the slots for the row's number, its rank, and its rank without gaps
     */
    record Rank(List<Slot> keys, int partitionKeys, List<Slot> results) implements Step {
        @Override
        public List<Slot> reads() {
            return keys;
        }

        @Override
        public List<Slot> defines() {
            return results;
        }
    }

    /** The steps after it in its list read another of the statement's graphs. The rows pass as they are. */
    record Use(int graph, int before) implements Step {}

    /** {@code OFFSET} and {@code LIMIT}, which read no slot. */
    record Page(@Nullable Expr offset, @Nullable Expr limit, Position at) implements Step {}

    /** A step that runs steps of its own, or a procedure. */
    non-sealed interface Nesting extends Step {
        List<Branch> branches();

        @Override
        default boolean varies() {
            return Step.super.varies() || branches().stream().anyMatch(Branch::varies);
        }

        Nesting planned(Branch.Planning planning, boolean oneRow);

        /** The step when later steps read only these of its slots. */
        Nesting narrowed(List<Slot> read, boolean duplicatesIgnored);

        String describe();
    }

    /** Changes the graph for every row, before any row goes on. */
    non-sealed interface Write extends Step {
        /** Whether nothing follows it, so that it need not hold its rows. */
        boolean last();

        List<Slot> kept();

        Write keeping(List<Slot> live, boolean isLast);

        String describe();
    }

    /** Creates elements. The ends of an edge come before it. */
    record Insert(List<NewElement> elements, boolean last, List<Slot> kept) implements Write {
        @Override
        public Insert keeping(List<Slot> live, boolean isLast) {
            return new Insert(elements, isLast, live);
        }

        @Override
        public String describe() {
            long edges = elements.stream()
                    .filter(element -> !element.ends().isEmpty())
                    .count();
            return "Insert for each row: vertices " + (elements.size() - edges) + ", edges " + edges;
        }

        @Override
        public List<Expr> reads() {
            return elements.stream()
                    .<Expr>flatMap(element -> Stream.concat(element.ends().stream(), element.values().stream()))
                    .toList();
        }

        @Override
        public List<Slot> defines() {
            return elements.stream().map(NewElement::slot).toList();
        }
    }

    private static <T> List<T> join(Collection<? extends T> first, Collection<? extends T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
