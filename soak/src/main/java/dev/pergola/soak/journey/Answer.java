package dev.pergola.soak.journey;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The right answer to a query, as a judge of rows. Values are those of {@link Reply}. */
@FunctionalInterface
public interface Answer {
    List<Mismatch> judge(List<List<@Nullable Object>> rows);

    /** A row that may hold NULL. An {@code Integer} becomes the {@code Long} that an engine gives. */
    static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.stream(values)
                .<@Nullable Object>map(value -> value instanceof Integer number ? (Object) number.longValue() : value)
                .toList();
    }

    /** Any {@code limit} of these rows, or all if there are fewer, in any order, each at most as often as it is here. */
    static Answer anyOf(List<List<@Nullable Object>> all, int limit) {
        return rows -> {
            Map<List<@Nullable Object>, Integer> left = new HashMap<>();
            all.forEach(row -> left.merge(row, 1, Integer::sum));
            List<Mismatch> mismatches = new ArrayList<>();
            List<List<@Nullable Object>> strangers = new ArrayList<>();
            for (List<@Nullable Object> row : rows) {
                if (!left.containsKey(row)) {
                    strangers.add(row);
                } else if (left.merge(row, -1, Integer::sum) < 0) {
                    mismatches.add(new Mismatch(Mismatch.Kind.DUPLICATE, row.toString()));
                }
            }
            int right = rows.size() - strangers.size() - mismatches.size();
            left.values().removeIf(count -> count <= 0);
            for (List<@Nullable Object> row : strangers) {
                List<@Nullable Object> meant = takeWithSameFirstValue(left.keySet(), row);
                right += meant == null ? 0 : 1;
                mismatches.add(
                        meant == null
                                ? new Mismatch(Mismatch.Kind.UNEXPECTED, row.toString())
                                : new Mismatch(Mismatch.Kind.DIFFERENT, row + " in place of " + meant));
            }
            if (all.size() <= limit) {
                left.keySet().forEach(row -> mismatches.add(new Mismatch(Mismatch.Kind.MISSING, row.toString())));
            } else {
                judgeCount(right, limit, mismatches);
            }
            return mismatches;
        };
    }

    /** Exactly these rows, in this order. */
    static Answer inOrder(List<List<@Nullable Object>> all) {
        return rows -> {
            List<Mismatch> mismatches = anyOf(all, all.size()).judge(rows);
            return mismatches.isEmpty() && !rows.equals(all)
                    ? List.of(new Mismatch(Mismatch.Kind.DIFFERENT, "the order " + rows + " in place of " + all))
                    : mismatches;
        };
    }

    /** So many distinct rows that pass a test: for answers that are too large to list, or that may break a tie. */
    static Answer members(int count, Predicate<List<@Nullable Object>> isRight) {
        return rows -> {
            List<Mismatch> mismatches = new ArrayList<>();
            Set<List<@Nullable Object>> seen = new HashSet<>();
            for (List<@Nullable Object> row : rows) {
                if (!isRight.test(row)) {
                    mismatches.add(new Mismatch(Mismatch.Kind.UNEXPECTED, row.toString()));
                } else if (!seen.add(row)) {
                    mismatches.add(new Mismatch(Mismatch.Kind.DUPLICATE, row.toString()));
                }
            }
            judgeCount(seen.size(), count, mismatches);
            return mismatches;
        };
    }

    private static @Nullable List<@Nullable Object> takeWithSameFirstValue(
            Set<List<@Nullable Object>> candidates, List<@Nullable Object> row) {
        for (Iterator<List<@Nullable Object>> each = candidates.iterator(); each.hasNext(); ) {
            List<@Nullable Object> candidate = each.next();
            if (Objects.equals(candidate.get(0), row.get(0))) {
                each.remove();
                return candidate;
            }
        }
        return null;
    }

    private static void judgeCount(int right, int wanted, List<Mismatch> mismatches) {
        if (right != wanted) {
            mismatches.add(new Mismatch(
                    right < wanted ? Mismatch.Kind.MISSING : Mismatch.Kind.UNEXPECTED,
                    right + " right rows in place of " + wanted));
        }
    }
}
