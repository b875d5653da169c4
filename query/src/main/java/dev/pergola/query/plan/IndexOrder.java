package dev.pergola.query.plan;

import dev.pergola.query.expr.ElementProperty;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.Table;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a page of one table in the order of an index, so that it ends with the page and not with the table. */
final class IndexOrder {
    private IndexOrder() {}

    /** The same steps, unless they start by reading a table and sorting it for a page. */
    static List<Step> spareSort(List<Step> steps, Schema tables, Estimates estimates) {
        Step source = steps.isEmpty() ? null : steps.get(0);
        if (tables.catalog().tables().isEmpty() || !(source instanceof Step.Scan || source instanceof Step.Seek)) {
            return steps;
        }
        Slot row = source.defines().get(0);
        Map<Slot, Expr> computed = new HashMap<>();
        int next = 1;
        for (; next < steps.size(); next++) {
            if (steps.get(next) instanceof Step.Project project) {
                for (int i = 0; i < project.slots().size(); i++) {
                    computed.put(project.slots().get(i), project.values().get(i));
                }
            } else if (!(steps.get(next) instanceof Step.Filter && source instanceof Step.Seek)) {
                // Where a filter rejects most rows, a scan reads them faster than an index does.
                break;
            }
        }
        if (next == steps.size() || !(steps.get(next) instanceof Step.Sort sort) || sort.page() == null) {
            return steps;
        }
        IntList order = new IntArrayList();
        for (Step.SortKey key : sort.keys()) {
            if (key.descending()
                    || !(computed.get(key.slot()) instanceof ElementProperty column)
                    || !column.owner().equals(row)) {
                return steps;
            }
            order.add(column.property());
        }
        Lookup lookup = inOrder(source, order, tables);
        if (lookup == null) {
            return steps;
        }
        List<Step> spared = new ArrayList<>(steps);
        spared.remove(next);
        spared.set(0, new Step.Seek(row, lookup));
        estimates.put(spared.get(0), estimates.after(source, 1));
        return spared;
    }

    private static @Nullable Lookup inOrder(Step source, IntList order, Schema tables) {
        List<Lookup.ByIndex> ways = new ArrayList<>();
        if (source instanceof Step.Seek seek && seek.lookup() instanceof Lookup.ByIndex chosen) {
            ways.add(new Lookup.ByIndex(chosen.index(), chosen.keys(), true));
        } else if (source instanceof Step.Scan scan && tables.catalog().tableWith(scan.label()) != null) {
            tables.indexesOf(Objects.requireNonNull(tables.catalog().tableWith(scan.label())))
                    .forEach(index -> ways.add(new Lookup.ByIndex(index, List.of(), true)));
        }
        return ways.stream()
                .filter(way -> hasEveryRow(way.index(), tables) && gives(way, order))
                .findFirst()
                .orElse(null);
    }

    private static boolean hasEveryRow(IndexDefinition index, Schema tables) {
        Table table = tables.catalog().tableWith(index.label());
        return table != null
                && index.state() == IndexDefinition.State.READY
                && index.properties()
                        .intStream()
                        .mapToObj(table::columnWith)
                        .allMatch(column -> column.notNull() && column.type().kind() != null);
    }

    /** A column that is held to one value has no say in the order. */
    private static boolean gives(Lookup.ByIndex way, IntList order) {
        IntList wanted = new IntArrayList(order);
        IntList given = new IntArrayList(way.index().properties());
        for (Lookup.Key key : way.keys()) {
            if (key.test() == Lookup.Test.IN) {
                return false;
            } else if (key.test() == Lookup.Test.EQUAL) {
                wanted.rem(key.property());
                given.rem(key.property());
            }
        }
        return wanted.size() <= given.size() && given.subList(0, wanted.size()).equals(wanted);
    }
}
