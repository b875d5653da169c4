package dev.pergola.query.plan;

import dev.pergola.query.aggregate.AggregateCall;
import dev.pergola.query.aggregate.AggregateFunction;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.Heading;
import dev.pergola.storage.model.ElementKind;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;

/** Where a pattern's last scan or hop is only counted, takes the count from the store instead of listing the rows. */
final class CountShortcut {
    private final List<Step> steps;
    private final Step.Aggregate aggregate;

    /** The filters between the counted steps and the aggregate start here. */
    private final int filtersFrom;

    private CountShortcut(List<Step> steps, Step.Aggregate aggregate) {
        int first = steps.size();
        while (first > 0 && steps.get(first - 1) instanceof Step.Filter) {
            first--;
        }
        this.steps = steps;
        this.aggregate = aggregate;
        this.filtersFrom = first;
    }

    /** Appends an aggregate to the steps before it, with the shortcut if it applies. */
    static void append(List<Step> steps, Step.Aggregate aggregate) {
        if (!new CountShortcut(steps, aggregate).take()) {
            steps.add(aggregate);
        }
    }

    private boolean take() {
        Step last = filtersFrom == 0 ? null : steps.get(filtersFrom - 1);
        if (last instanceof Step.Scan scan) {
            Slot weight = weightIn(scan.vertex());
            return replace(1, new Step.CountElements(ElementKind.VERTEX, IntList.of(scan.label()), weight));
        } else if (last instanceof Step.Follow follow
                && !follow.into()
                && follow.hop().repeat() == null) {
            Hop hop = follow.hop();
            Slot weight = weightIn(hop.to());
            return (followsEveryEdge(hop)
                            && replace(
                                    2,
                                    new Step.CountElements(
                                            ElementKind.EDGE, hop.edges().labels(), weight)))
                    || replace(1, new Step.CountEdges(hop, weight));
        }
        return false;
    }

    private boolean followsEveryEdge(Hop hop) {
        return filtersFrom > 1
                && steps.get(filtersFrom - 2) instanceof Step.Scan scan
                && scan.everyVertex()
                && scan.vertex().equals(hop.from())
                && hop.edges().heading() != Heading.EITHER;
    }

    /** Replaces the last steps before the filters, unless something other than a count depends on their rows. */
    private boolean replace(int count, Step.Weigh weigh) {
        List<Step> counted = steps.subList(filtersFrom - count, filtersFrom);
        List<Slot> dropped =
                counted.stream().flatMap(step -> step.defines().stream()).toList();
        List<Expr> stillRead = new ArrayList<>(aggregate.keys());
        steps.subList(filtersFrom, steps.size()).forEach(filter -> stillRead.addAll(filter.reads()));
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            if (call.ignoresDuplicates()) {
                stillRead.add(call.argument());
                calls.add(call);
            } else if (call.function() == AggregateFunction.COUNT
                    && (call.argument().equals(AggregateCall.EVERY_ROW)
                            || (call.argument() instanceof Slot slot && dropped.contains(slot)))) {
                calls.add(new AggregateCall(call.function(), AggregateCall.Mode.WEIGHTS, weigh.weight(), call.at()));
            } else {
                return false;
            }
        }
        if (Expr.slotsOf(stillRead).stream()
                .anyMatch(slot -> dropped.stream().anyMatch(other -> other.index() == slot.source()))) {
            return false;
        }
        counted.clear();
        steps.add(filtersFrom - count, weigh);
        steps.add(new Step.Aggregate(aggregate.keySlots(), aggregate.keys(), aggregate.resultSlots(), calls));
        return true;
    }

    /** The weight takes over the slot of a vertex that is no longer listed. */
    private static Slot weightIn(Slot vertex) {
        return Slot.of(vertex.index(), "matches");
    }
}
