package dev.pergola.query.plan;

import dev.pergola.query.expr.Slot;
import dev.pergola.storage.model.ElementKind;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One way to bind more of a pattern. */
sealed interface Move {
    /** Finds a vertex by a lookup or, without one, by a scan. */
    record Start(Slot vertex, @Nullable Anchor anchor) implements Move {}

    /** Finds an edge by a lookup, and with it both its ends. */
    record StartAtEdge(Leg leg, Anchor anchor) implements Move {}

    /** Matches a part of the pattern on its own, and joins it to the rows. */
    record Join(PatternGraph part, Partial order, List<Conjunct.Equality> keys) implements Move {}

    /** With {@code intersects}, it closes a cycle at the vertex that the move before it reached. */
    record Follow(Leg leg, boolean into, boolean intersects) implements Move {}

    record Count(Twig twig) implements Move {}

    /** Takes the number of a part's matches from the graph's counts. */
    record Stored(ElementKind kind, IntList labels, List<Conjunct> given, BitSet slots) implements Move {}
}
