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
    private record Wanted(int column, Step.SortKey key) {}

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
        List<Wanted> order = new ArrayList<>();
        for (Step.SortKey key : sort.keys()) {
            if (!(computed.get(key.slot()) instanceof ElementProperty column)
                    || !column.owner().equals(row)) {
                return steps;
            }
            order.add(new Wanted(column.property(), key));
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

    private static @Nullable Lookup inOrder(Step source, List<Wanted> order, Schema tables) {
        List<Lookup.ByIndex> ways = new ArrayList<>();
        if (source instanceof Step.Seek seek && seek.lookup() instanceof Lookup.ByIndex chosen) {
            ways.add(chosen);
        } else if (source instanceof Step.Scan scan && tables.catalog().tableWith(scan.label()) != null) {
            tables.indexesOf(Objects.requireNonNull(tables.catalog().tableWith(scan.label())))
                    .forEach(index -> ways.add(new Lookup.ByIndex(index, List.of())));
        }
        for (Lookup.ByIndex way : ways) {
            Table table = tables.catalog().tableWith(way.index().label());
            Lookup.Order direction = table != null && hasEveryRow(way, table) ? directionFor(order, way, table) : null;
            if (direction != null) {
                return new Lookup.ByIndex(way.index(), way.keys(), direction);
            }
        }
        return null;
    }

    /** An index leaves out the rows whose first column is NULL, and so does any key on that column. */
    private static boolean hasEveryRow(Lookup.ByIndex way, Table table) {
        IntList columns = way.index().properties();
        return way.index().state() == IndexDefinition.State.READY
                && !mayBeNull(columns.getInt(0), way, table)
                && columns.intStream()
                        .allMatch(column -> table.columnWith(column).type().kind() != null);
    }

    private static boolean mayBeNull(int column, Lookup.ByIndex way, Table table) {
        return !table.columnWith(column).notNull() && way.keys().stream().noneMatch(key -> key.property() == column);
    }

    /** Null if neither gives the order. A column that is held to one value has no say in it. */
    private static Lookup.@Nullable Order directionFor(List<Wanted> order, Lookup.ByIndex way, Table table) {
        List<Wanted> wanted = new ArrayList<>(order);
        IntList given = new IntArrayList(way.index().properties());
        for (Lookup.Key key : way.keys()) {
            if (key.test() == Lookup.Test.IN) {
                return null;
            } else if (key.test() == Lookup.Test.EQUAL) {
                wanted.removeIf(next -> next.column() == key.property());
                given.rem(key.property());
            }
        }
        boolean descending = !wanted.isEmpty() && wanted.get(0).key().descending();
        for (int i = 0; i < wanted.size(); i++) {
            Wanted next = wanted.get(i);
            // An index has NULL as its greatest value.
            if (i == given.size()
                    || next.column() != given.getInt(i)
                    || next.key().descending() != descending
                    || (next.key().nullsFirst() != descending && mayBeNull(next.column(), way, table))) {
                return null;
            }
        }
        return descending ? Lookup.Order.BACKWARDS : Lookup.Order.FORWARDS;
    }
}
