package dev.pergola.query.plan;

import dev.pergola.query.expr.HasLabel;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.path.Heading;
import dev.pergola.storage.model.ElementKind;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Twig}s of a pattern. */
final class Twigs {
    private final PatternGraph pattern;
    private final BitSet unread;
    private final IdentityHashMap<Leg, Optional<Twig>> known = new IdentityHashMap<>();

    /** The unread slots are those of the pattern that nothing after it reads; none unless its rows are only counted. */
    Twigs(PatternGraph pattern, BitSet unread) {
        this.pattern = pattern;
        this.unread = (BitSet) unread.clone();
        pattern.legs.forEach(leg -> Arrays.stream(leg.needs.slots()).forEach(this.unread::clear));
    }

    /** The twig that starts with this leg, if there is one. */
    @Nullable
    Twig at(Leg leg) {
        if (!leg.isCountable() || !unread.get(leg.to) || !Arrays.stream(leg.own).allMatch(unread::get)) {
            return null;
        }
        Optional<Twig> twig = known.get(leg);
        if (twig == null) {
            // A search that comes back to this leg has gone round a cycle.
            known.put(leg, Optional.empty());
            twig = Optional.ofNullable(grow(leg));
            known.put(leg, twig);
        }
        return twig.orElse(null);
    }

    /** The step that takes the number of matches around a vertex from the graph's counts, if they have it. */
    Move.@Nullable Stored stored(Slot vertex, BitSet unbound) {
        int index = vertex.index();
        List<Leg> legs = pattern.legsFrom(index);
        if (!unread.get(index) || legs.size() > 1) {
            return null;
        }
        List<Conjunct> tests =
                pattern.about(index).stream().filter(Conjunct::pending).toList();
        BitSet slots = new BitSet();
        slots.set(index);
        if (legs.isEmpty()) {
            HasLabel label = tests.size() == 1 ? tests.get(0).label() : null;
            IntList labels = IntList.of(label == null ? pattern.statistics.labelOf(index) : label.label());
            return tests.isEmpty() || label != null ? new Move.Stored(ElementKind.VERTEX, labels, tests, slots) : null;
        }
        Twig twig = at(legs.get(0));
        EdgeChoice edges = legs.get(0).hop.edges();
        if (twig == null
                || !pattern.statistics.paths().storesEdges()
                || !twig.isBare()
                || !tests.isEmpty()
                || !unbound.get(twig.leg().to)
                || edges.heading() == Heading.EITHER
                || twig.exception() != null) {
            return null;
        }
        slots.or(twig.slots());
        return new Move.Stored(ElementKind.EDGE, edges.labels(), tests, slots);
    }

    private @Nullable Twig grow(Leg leg) {
        BitSet slots = new BitSet();
        slots.set(leg.to);
        BitSet readable = (BitSet) slots.clone();
        if (leg.isSingleEdge()) {
            readable.set(leg.own[0]);
            readable.set(leg.from);
        }
        Set<Conjunct> left = new LinkedHashSet<>(pattern.about(leg.to));
        for (int own : leg.own) {
            slots.set(own);
            left.addAll(pattern.about(own));
        }
        List<Twig> children = new ArrayList<>();
        for (Leg onward : pattern.legsFrom(leg.to)) {
            if (onward != leg.back()) {
                Twig child = at(onward);
                // The children are planned once for each length of a walk, which must not multiply.
                if (child == null || child.exception() != null || (!leg.isSingleEdge() && child.hasWalks())) {
                    return null;
                }
                children.add(child);
                slots.or(child.slots());
                child.conjuncts().forEach(left::remove);
            }
        }
        List<Conjunct> own = new ArrayList<>();
        Conjunct exception = null;
        for (Conjunct conjunct : left) {
            Slot other = conjunct.differsFrom(leg.hop.to());
            if (conjunct.safe && conjunct.needs.within(readable)) {
                own.add(conjunct);
            } else if (exception == null && other != null && isVertexOutside(other, slots)) {
                exception = conjunct;
            } else {
                return null;
            }
        }
        own.removeIf(conjunct -> !conjunct.pending());
        return new Twig(leg, own, children, exception, slots);
    }

    private boolean isVertexOutside(Slot slot, BitSet tree) {
        return !tree.get(slot.index()) && !pattern.legsFrom(slot.index()).isEmpty();
    }
}
