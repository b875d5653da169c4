package dev.pergola.query.plan;

import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Finds the cheapest order for a pattern by dynamic programming over the sets of bound slots (after Selinger and others,
 * 1979). Of the sets of one size it keeps only the most promising, and fewer the larger the pattern, which bounds its
 * time by the square of the pattern's size.
 */
final class JoinOrder {
    private static final int MAX_KEPT = 128;
    private static final int EFFORT = 40_000;

    private record Bound(BitSet unbound, BitSet counted) {}

    private JoinOrder() {}

    static Partial cheapest(PatternGraph pattern, BitSet unread, Flow given) {
        BitSet all = PatternGraph.indexesOf(pattern.match.defines());
        int size = all.cardinality();
        int kept = Math.max(1, Math.min(MAX_KEPT, EFFORT / Math.max(1, size * size)));
        double start = given.rows();
        for (Conjunct conjunct : pattern.conjuncts) {
            start *= conjunct.needs.noneOf(all) ? conjunct.share : 1;
        }
        Moves moves = new Moves(pattern, new Twigs(pattern, unread));
        TreeMap<Integer, Map<Bound, Partial>> byUnbound = new TreeMap<>();
        Consumer<Partial> offer = partial -> byUnbound
                .computeIfAbsent(partial.unbound().cardinality(), count -> new LinkedHashMap<>())
                .merge(
                        new Bound(partial.unbound(), partial.counted()),
                        partial,
                        (known, other) -> other.score() < known.score() ? other : known);
        offer.accept(new Partial(null, null, all, new BitSet(0), given.rows(), given.then(start, true), 0));
        while (!byUnbound.isEmpty()) {
            List<Partial> level =
                    new ArrayList<>(byUnbound.pollLastEntry().getValue().values());
            level.sort(Comparator.comparingDouble(Partial::score));
            if (level.get(0).unbound().isEmpty()) {
                return level.get(0);
            }
            level.subList(0, Math.min(kept, level.size())).forEach(partial -> moves.from(partial, offer));
        }
        throw pattern.match
                .at()
                .error(
                        ErrorCode.SEMANTIC_ERROR,
                        "The conditions of quantified edges depend on their own paths. Move them to the WHERE after"
                                + " the pattern.");
    }
}
