package dev.pergola.storage.model;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table. Each row is a vertex with its label and no other, and the vertex's ID is the row's hidden key. Its indexes
 * are those of the {@link Schema} that have its label.
 */
public record Table(String name, int label, List<TableColumn> columns, List<Constraint> constraints) {
    /** The column that a user's name means, by the rules of {@link NameTable#find}, or null. */
    public @Nullable TableColumn column(String wanted, boolean quoted) {
        return NameTable.findAmong(columns, TableColumn::name, wanted, quoted);
    }

    /** The position of the column with this property, or -1. */
    public int positionOf(int property) {
        for (int position = 0; position < columns.size(); position++) {
            if (columns.get(position).property() == property) {
                return position;
            }
        }
        return -1;
    }

    public TableColumn columnWith(int property) {
        return columns.get(positionOf(property));
    }

    public List<String> namesOf(IntList properties) {
        return properties.intStream().mapToObj(id -> columnWith(id).name()).toList();
    }

    /** The constraint of this name, in any letter case. */
    public @Nullable Constraint constraint(String wanted) {
        return constraints.stream()
                .filter(constraint -> constraint.name().equalsIgnoreCase(wanted))
                .findAny()
                .orElse(null);
    }

    public Constraint.@Nullable Key primaryKey() {
        return keys().stream().filter(Constraint.Key::primary).findFirst().orElse(null);
    }

    /** The primary key and the unique constraints. A unique index that was made on its own is not among them. */
    public List<Constraint.Key> keys() {
        return constraints(Constraint.Key.class);
    }

    public List<Constraint.ForeignKey> foreignKeys() {
        return constraints(Constraint.ForeignKey.class);
    }

    public <T extends Constraint> List<T> constraints(Class<T> type) {
        return constraints.stream().filter(type::isInstance).map(type::cast).toList();
    }

    public Table named(String newName) {
        return new Table(newName, label, columns, constraints);
    }

    public Table withColumns(List<TableColumn> all) {
        return new Table(name, label, List.copyOf(all), constraints);
    }

    public Table withConstraints(List<Constraint> all) {
        return new Table(name, label, columns, List.copyOf(all));
    }
}
