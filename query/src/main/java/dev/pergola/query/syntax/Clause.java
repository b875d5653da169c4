package dev.pergola.query.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a query, from rows to rows. */
public sealed interface Clause {
    Position at();

    record Match(
            boolean optional,
            boolean differentEdges,
            List<PathPattern> paths,
            @Nullable Expression where,
            Position at) implements Clause {}

    record Let(List<Binding> bindings, Position at) implements Clause {}

    record Filter(Expression condition, Position at) implements Clause {}

    /** The counter starts at {@code counterStart}: 1 for {@code WITH ORDINALITY}, 0 for {@code WITH OFFSET}. */
    record For(Name variable, Expression list, @Nullable Name counter, int counterStart, Position at)
            implements Clause {}

    /** With no yields, as after {@code YIELD *}, all of the procedure's columns are yielded. */
    record Call(Name procedure, List<Argument> arguments, List<Yield> yields, Position at) implements Clause {}

    /** {@code CALL (variables) { query }}. Without the list, the query sees all variables. */
    record InlineCall(boolean optional, @Nullable List<Name> variables, Query query, Position at) implements Clause {}

    /** {@code ORDER BY}, {@code OFFSET} or {@code LIMIT} between other clauses. */
    record OrderAndPage(Paging paging, Position at) implements Clause {}

    /**
     * The parser has checked the chains: the links are edges with a direction and one {@link LabelExpression.Label}; a
     * vertex has no labels, a Label or an {@link LabelExpression.And} of Labels; nothing has a condition, a cost or a
     * quantifier.
     */
    record Insert(List<Chain> chains, Position at) implements Clause {}

    /** The chain has the same form as those of {@link Insert}. */
    record Merge(Chain chain, List<Change> onCreate, List<Change> onMatch, Position at) implements Clause {}

    /** {@code SET} or {@code REMOVE}. */
    record Update(List<Change> changes, Position at) implements Clause {}

    record Delete(boolean detach, List<Expression> elements, Position at) implements Clause {}

    /** With {@code star}, all variables come before the columns. {@code oneGroup} is {@code GROUP BY ()}. */
    record Return(
            boolean distinct,
            boolean star,
            List<Column> columns,
            List<Expression> groupBy,
            boolean oneGroup,
            Paging paging,
            Position at)
            implements Clause {
        public Return(
                boolean distinct,
                boolean star,
                List<Column> columns,
                List<Expression> groupBy,
                Paging paging,
                Position at) {
            this(distinct, star, columns, groupBy, false, paging, at);
        }

        public boolean hasGroupBy() {
            return oneGroup || !groupBy.isEmpty();
        }
    }

    /** A whole query in SQL. It is the only clause of its {@link Query}, and runs on the tables. */
    non-sealed interface Sql extends Clause {
        boolean writes();

        boolean returnsRows();
    }

    record Binding(Name variable, Expression value) {}

    /** {@code name => value}, or a value alone. */
    record Argument(@Nullable Name name, Expression value) {}

    record Yield(Name column, @Nullable Name alias) {}

    /** The text is the expression's own, as it was written. It names a column that has no alias and is no variable. */
    record Column(Expression value, @Nullable Name alias, String text) {
        public String name() {
            if (alias != null) {
                return alias.text();
            }
            return value instanceof Expression.Variable variable
                    ? variable.name().text()
                    : text;
        }
    }

    record Paging(
            List<SortKey> orderBy,
            @Nullable Expression offset,
            @Nullable Expression limit) {
        public static final Paging NONE = new Paging(List.of(), null, null);
    }

    /** Unless the text says otherwise, NULL sorts as the greatest value: {@code nullsFirst == descending}. */
    record SortKey(Expression value, boolean descending, boolean nullsFirst) {}
}
