package dev.pergola.query.plan;

import dev.pergola.query.aggregate.AggregateCall;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.EdgeChoice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Goes through a plan from its end, and tells each step what later steps read. Where they also ignore repeated rows, a
 * quantified hop becomes a breadth-first search, and a vertex reached twice is expanded once.
 */
final class Pruning {
    private final Set<Slot> live;
    private final List<Step> reversed = new ArrayList<>();
    private boolean duplicatesIgnored;

    private Pruning(Collection<Slot> read, boolean duplicatesIgnored) {
        this.live = new LinkedHashSet<>(read);
        this.duplicatesIgnored = duplicatesIgnored;
    }

    static List<Step> prune(List<Step> steps, List<Slot> columns) {
        return prune(steps, columns, false);
    }

    static List<Step> prune(List<Step> steps, List<Slot> columns, boolean duplicatesIgnored) {
        return new Pruning(columns, duplicatesIgnored).run(steps);
    }

    private List<Step> run(List<Step> steps) {
        for (int i = steps.size() - 1; i >= 0; i--) {
            Step.Intersect intersect = i == 0 ? null : intersection(steps.get(i - 1), steps.get(i));
            Step step = intersect == null ? narrow(steps.get(i)) : intersect;
            i -= intersect == null ? 0 : 1;
            if (!(step instanceof Step.Project project && project.slots().isEmpty())
                    && !(step instanceof Step.Use && reversed.isEmpty())) {
                reversed.add(step);
            }
            live.addAll(Expr.slotsOf(step.reads()));
            live.removeAll(definedBy(step));
            duplicatesIgnored = ignoresDuplicates(step);
            if (duplicatesIgnored && live.size() == 1 && step instanceof Step.Follow && repeatsRows(steps, i)) {
                reversed.add(new Step.Distinct(List.copyOf(live)));
            }
        }
        Collections.reverse(reversed);
        return List.copyOf(reversed);
    }

    private Step narrow(Step step) {
        if (step instanceof Step.Follow follow) {
            return narrow(follow);
        } else if (step instanceof Step.SeekEdges seek) {
            Hop hop = seek.hop().with(seek.hop().edges().filling(slotsOfEdge(seek.hop(), live)));
            return new Step.SeekEdges(hop, seek.lookup(), seek.fromLabel(), seek.origin());
        } else if (step instanceof Step.Project project) {
            return narrow(project);
        } else if (step instanceof Step.Join join) {
            List<Slot> kept = List.copyOf(definedBy(join));
            Pruning build = new Pruning(kept, duplicatesIgnored);
            build.live.addAll(Expr.slotsOf(join.buildKeys()));
            return new Step.Join(build.run(join.build()), join.buildKeys(), join.probeKeys(), kept);
        } else if (step instanceof Step.Distinct distinct) {
            return new Step.Distinct(distinct.keys(), List.copyOf(live));
        } else if (step instanceof Step.Sort sort) {
            live.addAll(sort.reads());
            return new Step.Sort(sort.keys(), sort.page(), List.copyOf(live));
        } else if (step instanceof Step.Write write) {
            return write.keeping(List.copyOf(live), reversed.isEmpty() && live.isEmpty());
        } else if (step instanceof Step.Nesting nesting) {
            return nesting.narrowed(List.copyOf(definedBy(nesting)), duplicatesIgnored);
        }
        return step;
    }

    private Step narrow(Step.Follow follow) {
        Hop hop = follow.hop();
        Hop.Repeat repeat = hop.repeat();
        EdgeChoice edges = hop.edges();
        List<Slot> columns = slotsOfEdge(hop, repeat == null ? live : Expr.slotsOf(edges.conditions()));
        boolean endsOnly = repeat != null
                && (follow.endsOnly()
                        || (duplicatesIgnored && hop.ownSlots().stream().noneMatch(live::contains)));
        return new Step.Follow(
                hop.with(edges.filling(columns)), follow.into(), endsOnly, List.copyOf(definedBy(follow)));
    }

    private static List<Slot> slotsOfEdge(Hop hop, Set<Slot> slots) {
        return slots.stream()
                .filter(slot -> slot.source() == hop.edges().edge().index())
                .toList();
    }

    /** The one step for an edge to a new vertex and a second edge that closes a cycle there, if neither is read. */
    private Step.@Nullable Intersect intersection(Step first, Step second) {
        if (first instanceof Step.Follow out
                && second instanceof Step.Follow closing
                && !out.into()
                && closing.into()
                && closing.hop().to().equals(out.hop().to())
                && !closing.hop().from().equals(out.hop().to())
                && isUnreadEdge(out.hop())
                && isUnreadEdge(closing.hop())) {
            return new Step.Intersect(out.hop(), closing.hop());
        }
        return null;
    }

    private boolean isUnreadEdge(Hop hop) {
        return hop.repeat() == null && slotsOfEdge(hop, live).isEmpty();
    }

    private Step narrow(Step.Project project) {
        List<Slot> slots = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        for (int i = 0; i < project.slots().size(); i++) {
            if (live.contains(project.slots().get(i))) {
                slots.add(project.slots().get(i));
                values.add(project.values().get(i));
            }
        }
        return new Step.Project(slots, values);
    }

    /** The live slots that a step fills. */
    private Set<Slot> definedBy(Step step) {
        Set<Integer> sources = new HashSet<>();
        step.defines().forEach(slot -> sources.add(slot.index()));
        Set<Slot> defined = new LinkedHashSet<>(live);
        defined.removeIf(slot -> !sources.contains(slot.source()));
        return defined;
    }

    /** Whether the result stays the same if the step is given a row again. */
    private boolean ignoresDuplicates(Step step) {
        if (step instanceof Step.Aggregate aggregate) {
            return aggregate.calls().stream().allMatch(AggregateCall::ignoresDuplicates) && !step.varies();
        }
        return step instanceof Step.Distinct
                || (duplicatesIgnored
                        && !(step instanceof Step.Page
                                || step instanceof Step.Rank
                                || step instanceof Step.Write
                                || step.varies()));
    }

    /** Whether the rows before a step come from a second hop, and so are likely to hold a vertex many times. */
    private static boolean repeatsRows(List<Step> steps, int position) {
        int hops = 0;
        for (int i = position - 1; i >= 0 && hops < 2; i--) {
            if (steps.get(i) instanceof Step.Follow) {
                hops++;
            } else if (!(steps.get(i) instanceof Step.Filter)) {
                return hops == 1 && !Planner.keepsOneRow(steps.get(i));
            }
        }
        return hops == 2;
    }
}
