package dev.pergola.soak.journey;

import dev.pergola.Statements;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A writer of 500 mutations a second, in batches of 100. Each batch creates the next 45 links, deletes the oldest 45,
 * and raises the weight of 10. New links are drawn like the old, so the graph keeps its size and shape for ever, and what
 * any link must be after any change is a matter of arithmetic.
 *
 * @param fixed the links below this number never change
 * @param count how many links there are, before and after each change
 */
public record Churn(int fixed, int count, LongFunction<Link> links, Texts texts) implements Updates {
    private static final int REPLACED = 45;
    private static final int RAISED = 10;
    private static final int RAISE = 100;
    private static final Duration PERIOD = Duration.ofMillis(200);
    private static final int FOLLOWED_BACKWARDS = 4;

    /**
     * Each list of links holds maps of {@code id}, {@code a}, {@code b}, {@code label} and {@code weight}.
     *
     * @param change takes the lists {@code $created}, {@code $deleted} and {@code $raised}, and the number {@code $raise}
     * @param forwards gives the ID and weight of those of {@code $links} that there are, found from their sources
     * @param backwards the same from their targets
     * @param count counts the links
     */
    public record Texts(List<String> change, String forwards, String backwards, String count) {}

    @Override
    public Change change(long number) {
        return new Change(
                number,
                PERIOD.multipliedBy(number - 1),
                2 * REPLACED + RAISED,
                texts.change(),
                Map.of(
                        "created", parameter(created(number)),
                        "deleted", parameter(deleted(number)),
                        "raised", parameter(raised(number)),
                        "raise", (long) RAISE));
    }

    /** The snapshot has all of its last change and nothing of the next, in both directions, and no link more or less. */
    @Override
    public List<String> violations(Statements snapshot, long change, RandomGenerator random) {
        long[] touched = LongStream.rangeClosed(Math.max(1, change), change + 1)
                .flatMap(n -> LongStream.concat(LongStream.concat(created(n), deleted(n)), raised(n)))
                .toArray();
        long[] some = random.ints(FOLLOWED_BACKWARDS, 0, touched.length)
                .distinct()
                .mapToLong(i -> touched[i])
                .toArray();
        List<String> violations = new ArrayList<>();
        look(snapshot, texts.forwards(), touched, change).forEach(wrong -> violations.add("from the source, " + wrong));
        look(snapshot, texts.backwards(), some, change).forEach(wrong -> violations.add("from the target, " + wrong));
        long counted = snapshot.execute(texts.count()).single().getLong(0);
        if (counted != count) {
            violations.add(counted + " links in place of " + count);
        }
        return violations;
    }

    /** Brings an oracle's graph, whose edge numbers are the links' IDs, from one change to a later one. */
    public void advance(Adjacency graph, long from, long to) {
        if (to < from) {
            throw new IllegalArgumentException("An oracle cannot go back from change " + from + " to " + to + ".");
        }
        for (long change = from + 1; change <= to; change++) {
            created(change).mapToObj(links).forEach(link -> graph.add(link.source(), link.target()));
            deleted(change).forEach(link -> graph.remove(Math.toIntExact(link)));
        }
    }

    public long weight(long link, long change) {
        long place = link - firstRaised();
        boolean isRaised = place >= 0 && place % REPLACED < RAISED && place / REPLACED < change;
        return (long) links.apply(link).weight() + (isRaised ? RAISE : 0);
    }

    private List<Mismatch> look(Statements snapshot, String text, long[] ids, long change) {
        List<List<@Nullable Object>> expected = LongStream.of(ids)
                .filter(link -> link >= fixed + REPLACED * change && link < count + REPLACED * change)
                .mapToObj(link -> Answer.row(link, weight(link, change)))
                .toList();
        return Answer.anyOf(expected, ids.length)
                .judge(snapshot.execute(text, Map.of("links", parameter(LongStream.of(ids)))).rows().stream()
                        .map(row -> row.values())
                        .toList());
    }

    private LongStream created(long change) {
        return run(count, change, REPLACED);
    }

    private LongStream deleted(long change) {
        return run(fixed, change, REPLACED);
    }

    private LongStream raised(long change) {
        return run(firstRaised(), change, RAISED);
    }

    private long firstRaised() {
        return ((long) fixed + count) / 2;
    }

    private static LongStream run(long first, long change, int length) {
        long start = first + REPLACED * (change - 1);
        return LongStream.range(start, start + length);
    }

    private List<Map<String, Object>> parameter(LongStream ids) {
        return ids.mapToObj(links)
                .map(link -> Map.<String, Object>of(
                        "id", link.id(),
                        "a", (long) link.source(),
                        "b", (long) link.target(),
                        "label", link.label(),
                        "weight", (long) link.weight()))
                .toList();
    }
}
