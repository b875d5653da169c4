package dev.pergola.soak.crash;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the children of one database have acknowledged, kept outside it, in the parent. */
final class Ledger {
    /** A commit's number, or the ID of a vertex or an edge, of which the greatest is kept. */
    enum Mark {
        SEQUENCE,
        VERTEX,
        EDGE
    }

    private final Map<Mark, Long> greatest = new EnumMap<>(Mark.class);
    private final Set<Chore> ended = EnumSet.noneOf(Chore.class);
    private long[] steps = new long[Workload.WORKERS];
    private long[] stepsAtBackup = steps.clone();
    private @Nullable Boolean hasIndex = false;
    private long commits;

    static void require(boolean condition, String fault) {
        if (!condition) {
            throw new IllegalStateException(fault);
        }
    }

    /** Takes in all that one child printed. */
    void record(List<String> lines) {
        Map<Mark, Long> earlier = Map.copyOf(greatest);
        ended.clear();
        for (String line : lines) {
            List<String> words = List.of(line.split(" ", -1));
            switch (words.get(0)) {
                case "commit" ->
                    commit(words.stream().skip(1).mapToLong(Long::parseLong).toArray(), earlier);
                case "begin" -> begin(Chore.valueOf(words.get(1)));
                case "end" -> end(Chore.valueOf(words.get(1)));
                default -> throw new IllegalStateException("The child printed: " + line);
            }
        }
    }

    /** Decides what was in doubt, as the reopened database has it. */
    void settle(long[] stepsFound, boolean indexFound) {
        require(
                hasIndex == null || hasIndex == indexFound,
                "The index " + (indexFound ? "is back after it was dropped." : "is gone after it was created."));
        steps = stepsFound;
        hasIndex = indexFound;
    }

    long[] steps() {
        return steps.clone();
    }

    long[] stepsAtBackup() {
        return stepsAtBackup.clone();
    }

    long greatest(Mark mark) {
        return greatest.getOrDefault(mark, 0L);
    }

    /** Whether the last child acknowledged it. */
    boolean hasEnded(Chore chore) {
        return ended.contains(chore);
    }

    long commits() {
        return commits;
    }

    private void commit(long[] fields, Map<Mark, Long> earlier) {
        int worker = (int) fields[0];
        require(fields[1] == steps[worker]++, "Worker " + worker + " acknowledged step " + fields[1] + " out of turn.");
        commits++;
        note(Mark.SEQUENCE, fields[2], earlier);
        for (int i = 3; i < fields.length; i += 2) {
            note(Mark.VERTEX, fields[i], earlier);
            note(Mark.EDGE, fields[i + 1], earlier);
        }
    }

    private void note(Mark mark, long value, Map<Mark, Long> earlier) {
        long before = earlier.getOrDefault(mark, 0L);
        require(value > before, mark + " went back to " + value + " from " + before + ".");
        greatest.merge(mark, value, Math::max);
    }

    private void begin(Chore chore) {
        if (chore == Chore.BACKUP) {
            stepsAtBackup = steps.clone();
        } else if (changesIndex(chore)) {
            hasIndex = null;
        }
    }

    private void end(Chore chore) {
        ended.add(chore);
        if (changesIndex(chore)) {
            hasIndex = chore == Chore.CREATE_INDEX;
        }
    }

    private static boolean changesIndex(Chore chore) {
        return chore == Chore.CREATE_INDEX || chore == Chore.DROP_INDEX;
    }
}
