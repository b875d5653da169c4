package dev.pergola.query.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What gives the rows of a {@link Select}. */
public sealed interface SelectBody permits Select, SelectBody.Block, SelectBody.Values, SelectBody.Combined {
    Position at();

    /** {@code SELECT ... FROM ... WHERE ... GROUP BY ... HAVING ...}. */
    record Block(
            boolean distinct,
            List<Select.Item> items,
            List<Source> from,
            @Nullable Expression where,
            List<Expression> groupBy,
            @Nullable Expression having,
            Position at)
            implements SelectBody {}

    /** The rows are all as wide. */
    record Values(List<List<Expression>> rows, Position at) implements SelectBody {}

    /** Combined from left to right. {@code INTERSECT} binds tighter, so a run of those is one operand of the others. */
    record Combined(SelectBody first, List<Operand> rest, Position at) implements SelectBody {}

    record Operand(Query.SetOperator operator, boolean all, SelectBody body, Position at) {}
}
