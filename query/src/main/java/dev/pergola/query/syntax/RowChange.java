package dev.pergola.query.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code INSERT}, {@code UPDATE} or {@code DELETE} on a table. */
public sealed interface RowChange extends Clause.Sql {
    Target target();

    /** The table, the name that the statement calls it by, and what {@code RETURNING} lists of its rows. */
    record Target(Name table, Name alias, List<Select.Item> returning) {}

    /** Whether a value in {@code VALUES} or {@code SET} is the word {@code DEFAULT}. */
    static boolean isDefault(Expression value) {
        return value instanceof Expression.Variable word
                && !word.name().quoted()
                && word.name().text().equalsIgnoreCase("default");
    }

    @Override
    default boolean writes() {
        return true;
    }

    @Override
    default boolean returnsRows() {
        return !target().returning().isEmpty();
    }

    /**
     * {@code INSERT INTO}.
     *
     * @param columns none for the table's own, in their order
     * @param overriding whether it may give values to a column that is {@code GENERATED ALWAYS}
     * @param rows null for {@code DEFAULT VALUES}
     */
    record Insert(
            Target target,
            List<Name> columns,
            boolean overriding,
            @Nullable Select rows,
            @Nullable OnConflict onConflict,
            Position at)
            implements RowChange {}

    /** With neither columns nor a constraint it is about every unique key. With no assignments it does nothing. */
    record OnConflict(
            List<Name> columns,
            @Nullable Name constraint,
            List<Clause.Binding> assignments,
            @Nullable Expression where,
            Position at) {}

    record Update(
            Target target,
            List<Clause.Binding> assignments,
            List<Source> from,
            @Nullable Expression where,
            Position at) implements RowChange {}

    record Delete(
            Target target, List<Source> using, @Nullable Expression where, Position at) implements RowChange {}
}
