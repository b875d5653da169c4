package dev.pergola.naive;

import dev.pergola.query.syntax.Query;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** {@code UNION}, {@code EXCEPT} and {@code INTERSECT} of results whose columns are in the same order. */
final class Combinations {
    private Combinations() {}

    static Expectation combine(Expectation first, Query.Combination combination, Expectation second) {
        List<List<Object>> left = combination.all() ? first.rows() : distinct(first.rows());
        List<List<Object>> right = new ArrayList<>(second.rows());
        List<List<Object>> rows = new ArrayList<>();
        for (List<Object> row : left) {
            if (combination.operator() == Query.SetOperator.UNION
                    || takeOut(row, right) == (combination.operator() == Query.SetOperator.INTERSECT)) {
                rows.add(row);
            }
        }
        if (combination.operator() == Query.SetOperator.UNION) {
            rows.addAll(right);
        }
        return new Expectation(
                first.columns(), List.of(combination.all() ? rows : distinct(rows)), 0, Integer.MAX_VALUE);
    }

    private static boolean takeOut(List<Object> row, List<List<Object>> rows) {
        for (Iterator<List<Object>> others = rows.iterator(); others.hasNext(); ) {
            if (Ordering.compare(row, others.next()) == 0) {
                others.remove();
                return true;
            }
        }
        return false;
    }

    private static List<List<Object>> distinct(List<List<Object>> rows) {
        Set<Object> seen = new TreeSet<>(Ordering::compare);
        return rows.stream().filter(seen::add).toList();
    }
}
