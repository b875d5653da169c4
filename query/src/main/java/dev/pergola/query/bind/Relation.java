package dev.pergola.query.bind;

import dev.pergola.query.expr.ElementProperty;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableColumn;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something in {@code FROM}, or several joined: how its rows come about, and what they are called.
 *
 * @param columns what {@code *} and a name without a table mean
 */
record Relation(Region region, List<Range> ranges, List<SqlColumn> columns) {
    /**
     * What a table's name or alias means.
     *
     * @param key the positions of the columns that determine the others, if that is known
     * @param row for a stored table, its row
     */
    record Range(
            String name,
            List<SqlColumn> columns,
            IntList key,
            @Nullable Slot row) {}

    /** One row, with no columns. */
    static Relation unit() {
        return new Relation(new Region(), List.of(), List.of());
    }

    static Relation of(Region region, ReturnBinder.Result result) {
        List<SqlColumn> columns = new ArrayList<>();
        for (Slot slot : result.slots()) {
            columns.add(SqlColumn.in(slot, result.names().get(columns.size())));
        }
        return new Relation(region, List.of(), columns);
    }

    static Relation ofTable(Region region, Table table, Slot row) {
        List<SqlColumn> columns = new ArrayList<>();
        for (TableColumn column : table.columns()) {
            Typed value = new Typed(
                    new ElementProperty(row, column.property(), column.name()), null, Typed.StoredProperty.of(column));
            columns.add(SqlColumn.plain(column.name(), Binding.TABLES, value));
        }
        Constraint.Key primary = table.primaryKey();
        IntList key = primary == null
                ? IntList.of()
                : IntList.of(
                        primary.properties().intStream().map(table::positionOf).toArray());
        return new Relation(region, List.of(new Range(table.name(), columns, key, row)), columns);
    }

    /** The same rows as one range, with new names for its first columns. */
    Relation named(Name alias, List<String> names) {
        if (names.size() > columns.size()) {
            throw Refusals.meaningless(
                    alias.at(),
                    alias.text() + " has " + columns.size() + " columns, but is given " + names.size() + " names.");
        }
        List<SqlColumn> renamed = new ArrayList<>(columns);
        for (int i = 0; i < names.size(); i++) {
            renamed.set(i, columns.get(i).named(names.get(i)));
        }
        Range range = ranges.size() == 1 && ranges.get(0).columns().equals(columns)
                ? new Range(
                        alias.text(),
                        renamed,
                        ranges.get(0).key(),
                        ranges.get(0).row())
                : new Range(alias.text(), renamed, IntList.of(), null);
        return new Relation(region, List.of(range), renamed);
    }

    /** Every column that a name can reach, once. */
    List<SqlColumn> everyColumn() {
        return Stream.concat(columns.stream(), ranges.stream().flatMap(range -> range.columns().stream()))
                .distinct()
                .toList();
    }

    List<Range> rangesWith(Map<SqlColumn, SqlColumn> replacements) {
        return ranges.stream()
                .map(range -> new Range(
                        range.name(),
                        range.columns().stream()
                                .map(old -> replacements.getOrDefault(old, old))
                                .toList(),
                        range.key(),
                        range.row()))
                .toList();
    }

    /** Each row with each of the other's. */
    Relation beside(Relation other, Position at) {
        for (Range range : other.ranges) {
            if (ranges.stream().anyMatch(known -> known.name().equals(range.name()))) {
                throw Refusals.meaningless(
                        at, "The name " + range.name() + " stands twice in FROM. Give one an alias.");
            }
        }
        return new Relation(
                region.and(other.region),
                Stream.concat(ranges.stream(), other.ranges.stream()).toList(),
                Stream.concat(columns.stream(), other.columns.stream()).toList());
    }
}
