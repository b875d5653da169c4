package dev.pergola.query.table;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.Table;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A foreign key, with the tables and indexes at both its ends. */
public record Link(
        Constraint.ForeignKey key, Table child, IndexDefinition childIndex, Table parent, IndexDefinition parentIndex) {
    public static Link of(Table child, Constraint.ForeignKey key, Schema schema) {
        return new Link(
                key,
                child,
                schema.indexWith(key.index()),
                Objects.requireNonNull(schema.catalog().tableWith(key.parent())),
                schema.indexWith(key.parentIndex()));
    }

    public boolean isWithinOneTable() {
        return child.label() == parent.label();
    }

    /** The key that a child's row refers to, if the reader has no row with it. */
    public @Nullable List<Object> missingParent(PropertyMap row, GraphReader tables) {
        List<Object> values = Rows.keyOf(row, key.properties());
        return values == null || Rows.exists(tables, parentIndex, values) ? null : values;
    }

    public void requireParent(PropertyMap row, GraphReader tables) {
        List<Object> missing = missingParent(row, tables);
        if (missing != null) {
            throw noParent(missing);
        }
    }

    public CodedException noParent(List<Object> values) {
        return new CodedException(
                ErrorCode.FOREIGN_KEY_VIOLATION,
                "A row of " + child.name() + " has " + Rows.describe(child, key.properties(), values) + ", but "
                        + parent.name() + " has no row with " + Rows.describe(parent, key.parentProperties(), values)
                        + " (foreign key " + key.name() + "). Insert that row first.");
    }

    CodedException stillReferred(List<Object> values) {
        return new CodedException(
                ErrorCode.FOREIGN_KEY_VIOLATION,
                "The row of " + parent.name() + " with " + Rows.describe(parent, key.parentProperties(), values)
                        + " is still referred to from " + child.name() + " (foreign key " + key.name()
                        + "). Delete or change those rows first.");
    }
}
