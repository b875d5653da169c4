package dev.pergola.query.bind;

import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Select;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the names at one place of a query in SQL mean: its own columns, then those of the queries around it.
 *
 * @param outer resolves {@code column} or {@code table.column} further out
 * @param inGraph whether the place is GQL, where an element stays a reference
 */
record Columns(Relation own, Function<Expression, @Nullable SqlColumn> outer, NamedQueries queries, boolean inGraph) {
    /** Outside any query. */
    static Columns none(Binding binding) {
        return new Columns(Relation.unit(), reference -> null, NamedQueries.of(binding.catalog()), false);
    }

    /** The first name of {@code column} or {@code table.column}; null for any other expression. */
    static @Nullable Name rootOf(Expression expression) {
        Expression root = expression instanceof Expression.Property property ? property.owner() : expression;
        return root instanceof Expression.Variable variable ? variable.name() : null;
    }

    /** Those that an unquoted name fits in any case, unless some fit it exactly. */
    static <T> List<T> called(Name name, List<T> items, Function<T, String> nameOf) {
        List<T> exact = items.stream()
                .filter(item -> nameOf.apply(item).equals(name.text()))
                .toList();
        return name.quoted() || !exact.isEmpty()
                ? exact
                : items.stream()
                        .filter(item -> nameOf.apply(item).equalsIgnoreCase(name.text()))
                        .toList();
    }

    static @Nullable SqlColumn one(Name name, List<SqlColumn> columns) {
        List<SqlColumn> found = called(name, columns, SqlColumn::name);
        if (found.size() > 1) {
            throw Refusals.meaningless(
                    name.at(),
                    "Several columns are named " + name.text() + ". Put the name of its table before it, or rename"
                            + " one with AS.");
        }
        return found.isEmpty() ? null : found.get(0);
    }

    static CodedException missing(String problem, Name name, List<SqlColumn> columns) {
        List<String> known = columns.stream().map(SqlColumn::name).toList();
        String hint = name.quoted() ? " Text is written in single quotes." : "";
        return name.at().error(ErrorCode.COLUMN_NOT_FOUND, problem + Spelling.nearest(name.text(), known) + hint);
    }

    /** The place within this one that has a relation's columns. */
    Columns over(Relation relation) {
        return new Columns(relation, this::find, queries, false);
    }

    Columns with(NamedQueries named) {
        return new Columns(own, outer, named, inGraph);
    }

    Columns forGraph() {
        return new Columns(own, outer, queries, true);
    }

    @Nullable
    SqlColumn find(Expression reference) {
        Name root = rootOf(reference);
        SqlColumn found = findOwn(reference);
        return found != null || root == null ? found : outer.apply(reference);
    }

    @Nullable
    SqlColumn findOwn(Expression reference) {
        Name root = rootOf(reference);
        if (root == null) {
            return null;
        }
        if (!(reference instanceof Expression.Property property)) {
            return one(root, own.columns());
        }
        Relation.Range range = range(root);
        SqlColumn found = range == null ? null : one(property.name(), range.columns());
        if (range != null && found == null && !hasColumn(root)) {
            throw missing(
                    range.name() + " has no column " + property.name().text() + ".", property.name(), range.columns());
        }
        return found;
    }

    Relation.@Nullable Range range(Name name) {
        List<Relation.Range> found = called(name, own.ranges(), Relation.Range::name);
        if (found.size() > 1) {
            throw Refusals.meaningless(name.at(), name.text() + " could be several tables. Use the exact spelling.");
        }
        return found.isEmpty() ? null : found.get(0);
    }

    /** What {@code *} or {@code table.*} stands for. */
    List<SqlColumn> all(Select.Item.All star) {
        Name table = star.table();
        if (table == null) {
            return own.columns();
        }
        Relation.Range range = range(table);
        if (range == null) {
            throw table.at().error(ErrorCode.TABLE_NOT_FOUND, "Nothing in FROM is named " + table.text() + ".");
        }
        return range.columns();
    }

    /** Whether the column is one of a table whose whole primary key is among the given. */
    boolean isDetermined(SqlColumn column, Predicate<SqlColumn> given) {
        return own.ranges().stream()
                .anyMatch(range -> !range.key().isEmpty()
                        && range.columns().contains(column)
                        && range.key()
                                .intStream()
                                .mapToObj(range.columns()::get)
                                .allMatch(given));
    }

    CodedException unknown(Name name) {
        return range(name) != null
                ? Refusals.meaningless(name.at(), name.text() + " is a table. Name one of its columns after a dot.")
                : missing("There is no column or table " + name.text() + " here.", name, own.columns());
    }

    private boolean hasColumn(Name name) {
        return !called(name, own.columns(), SqlColumn::name).isEmpty();
    }
}
