package dev.pergola.query.syntax;

import dev.pergola.query.syntax.Expression.Comparison;
import dev.pergola.query.syntax.Expression.Connective;
import dev.pergola.query.syntax.Expression.ListOf;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Turns a comparison of rows such as {@code (a, b)} into those of their values, which know NULL and use indexes. */
final class RowComparisons {
    /** An order repeats each value for every later one. */
    private static final int MAX_ORDERED = 32;

    private RowComparisons() {}

    static Expression spelledOut(Expression test) {
        if (test instanceof Comparison comparison && comparison.left() instanceof ListOf row) {
            return compare(row, comparison.relation(), comparison.right());
        } else if (test instanceof Expression.In in
                && in.operand() instanceof ListOf row
                && in.list() instanceof ListOf rows
                && !rows.items().isEmpty()) {
            return join(
                    Connective.OR,
                    rows.items().stream()
                            .map(other -> compare(row, Relation.EQUAL, other))
                            .toList());
        } else if (test instanceof Expression.In in && in.list() instanceof Expression.Subquery) {
            return test;
        }
        throw test.at()
                .error(ErrorCode.SYNTAX_ERROR, "a row such as (a, b) stands before =, <>, <, <=, >, >= or IN (...).");
    }

    private static Expression compare(ListOf row, Relation relation, Expression other) {
        int width = row.items().size();
        if (!(other instanceof ListOf values) || values.items().size() != width) {
            throw other.at().error(ErrorCode.SYNTAX_ERROR, "expected a row of " + width + " values in brackets.");
        } else if (relation == Relation.EQUAL || relation == Relation.NOT_EQUAL) {
            return join(
                    relation == Relation.EQUAL ? Connective.AND : Connective.OR,
                    IntStream.range(0, width)
                            .mapToObj(i -> pair(row, relation, values, i))
                            .toList());
        } else if (width > MAX_ORDERED) {
            throw row.at()
                    .error(ErrorCode.LIMIT_EXCEEDED, "Rows that are ordered have at most " + MAX_ORDERED + " values.");
        }
        boolean less = relation == Relation.LESS || relation == Relation.LESS_OR_EQUAL;
        List<Expression> ways = new ArrayList<>();
        List<Expression> tied = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            tied.add(pair(row, i == width - 1 ? relation : less ? Relation.LESS : Relation.GREATER, values, i));
            ways.add(join(Connective.AND, tied));
            tied.set(i, pair(row, Relation.EQUAL, values, i));
        }
        // The bound follows from the rest, and lets an index start there.
        Expression bound = pair(row, less ? Relation.LESS_OR_EQUAL : Relation.GREATER_OR_EQUAL, values, 0);
        return join(Connective.AND, List.of(bound, join(Connective.OR, ways)));
    }

    private static Expression pair(ListOf left, Relation relation, ListOf right, int column) {
        Expression value = right.items().get(column);
        return new Comparison(left.items().get(column), relation, value, value.at());
    }

    private static Expression join(Connective connective, List<Expression> tests) {
        return tests.size() == 1
                ? tests.get(0)
                : new Expression.Logical(
                        connective, List.copyOf(tests), tests.get(0).at());
    }
}
