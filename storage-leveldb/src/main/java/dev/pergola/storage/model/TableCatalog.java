package dev.pergola.storage.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tables, views and mappings of the tables' keyspace, each in the order of their creation. Names are found by the
 * rules of {@link NameTable#find}; tables and views share theirs.
 *
 * @param nextCounter above the counter of every identity column that there ever was
 * @param imports the latest ones, the oldest first
 */
public record TableCatalog(
        List<Table> tables, List<Definition> views, List<Definition> mappings, int nextCounter, List<Import> imports) {
    /** That of a graph, and of the tables' keyspace before its first definition. */
    public static final TableCatalog NONE = new TableCatalog(List.of(), List.of(), List.of(), 0, List.of());

    private static final int MAX_IMPORTS = 1000;

    /** An input, by its digest, that has given rows to the table with a label. Dropping or truncating ends that label. */
    public record Import(int label, String digest, long rows) {}

    /** A foreign key, and the table that has it. */
    public record Reference(Table child, Constraint.ForeignKey key) {}

    public @Nullable Table table(String name, boolean quoted) {
        return NameTable.findAmong(tables, Table::name, name, quoted);
    }

    public @Nullable Table tableWith(int label) {
        return tables.stream().filter(table -> table.label() == label).findAny().orElse(null);
    }

    public @Nullable Definition view(String name, boolean quoted) {
        return NameTable.findAmong(views, Definition::name, name, quoted);
    }

    public @Nullable Definition mapping(String name, boolean quoted) {
        return NameTable.findAmong(mappings, Definition::name, name, quoted);
    }

    /** The foreign keys that refer to a table, its own included. */
    public List<Reference> referencesTo(Table parent) {
        return tables.stream()
                .flatMap(child -> child.foreignKeys().stream()
                        .filter(key -> key.parent() == parent.label())
                        .map(key -> new Reference(child, key)))
                .toList();
    }

    /** The catalog without the columns that were added after a definition, so that its meaning does not change. */
    public TableCatalog asSeenBy(Definition definition) {
        List<Table> seen = tables.stream()
                .map(table -> table.withColumns(table.columns().stream()
                        .filter(column -> column.property() < definition.propertyLimit())
                        .toList()))
                .toList();
        return new TableCatalog(seen, views, mappings, nextCounter, imports);
    }

    /** Adds the table, or replaces the one with its label. */
    public TableCatalog with(Table table) {
        return new TableCatalog(
                put(tables, old -> old.label() == table.label(), table), views, mappings, nextCounter, imports);
    }

    public TableCatalog without(Table table) {
        return new TableCatalog(
                put(tables, old -> old.label() == table.label(), null), views, mappings, nextCounter, imports);
    }

    /** Adds or replaces the view of exactly this name; null removes it. */
    public TableCatalog withView(String name, @Nullable Definition view) {
        return new TableCatalog(
                tables, put(views, old -> old.name().equals(name), view), mappings, nextCounter, imports);
    }

    /** Adds or replaces the mapping of exactly this name; null removes it. */
    public TableCatalog withMapping(String name, @Nullable Definition mapping) {
        return new TableCatalog(
                tables, views, put(mappings, old -> old.name().equals(name), mapping), nextCounter, imports);
    }

    public @Nullable Import importInto(Table table, String digest) {
        return imports.stream()
                .filter(done -> done.label == table.label() && done.digest.equals(digest))
                .findAny()
                .orElse(null);
    }

    public TableCatalog withImport(Import done) {
        List<Import> all = put(imports, old -> old.label == done.label && old.digest.equals(done.digest), done);
        return new TableCatalog(
                tables, views, mappings, nextCounter, all.subList(Math.max(0, all.size() - MAX_IMPORTS), all.size()));
    }

    /** Another instance, which is how a commit tells that it has changed an index. */
    public TableCatalog copy() {
        return new TableCatalog(tables, views, mappings, nextCounter, imports);
    }

    /** Uses up {@link #nextCounter}. */
    public TableCatalog withCounterTaken() {
        return new TableCatalog(tables, views, mappings, nextCounter + 1, imports);
    }

    private static <T> List<T> put(List<T> all, Predicate<T> replaced, @Nullable T item) {
        List<T> changed = new ArrayList<>(all);
        int position = (int) all.stream().takeWhile(replaced.negate()).count();
        changed.removeIf(replaced);
        if (item != null) {
            changed.add(position, item);
        }
        return List.copyOf(changed);
    }
}
