package dev.pergola.query.syntax;

import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.SearchOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that defines or describes tables, their indexes or views. */
public sealed interface TableStatement extends Statement.OnTables {
    @Override
    default boolean writes() {
        return !(this instanceof Show);
    }

    record CreateTable(Name table, boolean ifNotExists, List<Part> parts, Position at) implements TableStatement {}

    /** The table gets the columns of a query, and then its rows. */
    record CreateTableAs(Name table, boolean ifNotExists, Select rows, Position at) implements TableStatement {
        public Statement.Run query() {
            return new Statement.Run(null, Query.of(rows), at);
        }

        public Statement.Run insert() {
            RowChange.Target target = new RowChange.Target(new Name(table.text(), true, table.at()), table, List.of());
            return new Statement.Run(
                    null, Query.of(new RowChange.Insert(target, List.of(), false, rows, null, at)), at);
        }
    }

    record AlterTable(Name table, boolean ifExists, List<Alteration> alterations, Position at)
            implements TableStatement {}

    /** {@code DROP TABLE} or {@code DROP VIEW}. */
    record Drop(List<Name> names, boolean views, boolean ifExists, boolean cascade, Position at)
            implements TableStatement {}

    record Truncate(Name table, Position at) implements TableStatement {}

    /** The text is that of the query. */
    record CreateView(Name view, boolean orReplace, boolean ifNotExists, List<Name> columns, String text, Position at)
            implements TableStatement {}

    record CreateTableIndex(
            @Nullable Name index,
            boolean unique,
            boolean ifNotExists,
            Name table,
            List<Name> columns,
            @Nullable SearchOptions search,
            Position at)
            implements TableStatement {}

    record DropTableIndex(Name index, @Nullable Name table, boolean ifExists, Position at) implements TableStatement {}

    /** Samples all tables. */
    record Analyze(@Nullable Name table, Position at) implements TableStatement {}

    /** Without a table it is about them all. */
    record Show(Subject subject, @Nullable Name table, Position at) implements TableStatement {}

    enum Subject {
        TABLES,
        VIEWS,
        COLUMNS,
        INDEXES,
        CONSTRAINTS,
        /** The statement that would create it. */
        DEFINITION
    }

    /** One change of {@code ALTER TABLE}. */
    sealed interface Alteration {}

    /** What {@code CREATE TABLE} lists, and {@code ALTER TABLE} adds. */
    sealed interface Part extends Alteration {}

    /**
     * A column's definition.
     *
     * @param type as in {@link Expression.Cast}
     * @param rules the constraints that were written with the column
     */
    record Column(
            Name name,
            boolean ifNotExists,
            Name type,
            boolean notNull,
            @Nullable Formula defaultValue,
            @Nullable Identity identity,
            List<Rule> rules)
            implements Part {
        /** One with no constraint and no default. */
        public static Column plain(String name, String type, Position at) {
            return new Column(new Name(name, true, at), false, new Name(type, false, at), false, null, null, List.of());
        }
    }

    record Identity(boolean always, long start, long increment) {}

    /** An expression that is stored as its text. */
    record Formula(String text, Position at) {}

    /** A constraint, which may have a name. */
    sealed interface Rule extends Part {
        @Nullable
        Name name();

        Position at();
    }

    record Key(@Nullable Name name, List<Name> columns, boolean primary, Position at) implements Rule {}

    /** With no columns of the parent's, it refers to the primary key. */
    record ForeignKey(
            @Nullable Name name,
            List<Name> columns,
            Name parent,
            List<Name> parentColumns,
            Constraint.Action onDelete,
            Constraint.Action onUpdate,
            Position at)
            implements Rule {}

    record Check(@Nullable Name name, Formula condition, Position at) implements Rule {}

    record DropColumn(Name column, boolean ifExists, boolean cascade) implements Alteration {}

    record DropConstraint(Name constraint, boolean ifExists, boolean cascade) implements Alteration {}

    /** Without a column it renames the table. */
    record Rename(@Nullable Name column, Name to) implements Alteration {}

    record SetDefault(Name column, @Nullable Formula value) implements Alteration {}

    record SetNotNull(Name column, boolean notNull) implements Alteration {}

    /** Without a value, an identity column starts again where it first did. */
    record Restart(Name column, @Nullable Long value) implements Alteration {}
}
