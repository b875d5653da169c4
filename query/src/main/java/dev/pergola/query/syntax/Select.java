package dev.pergola.query.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query in SQL: {@code WITH}, a body, and its order and page. In brackets it is itself a body. */
public record Select(List<Common> with, boolean recursive, SelectBody body, Clause.Paging paging, Position at)
        implements Clause.Sql, SelectBody {
    /** A query that {@code WITH} names. The columns, if there are any, rename its first ones. */
    public record Common(Name name, List<Name> columns, Select query) {}

    /** One entry of a list of columns. */
    public sealed interface Item {
        /** {@code *} or {@code table.*}. Its place is that of the star. */
        record All(@Nullable Name table, Position at) implements Item {}

        record One(Clause.Column column) implements Item {}
    }

    @Override
    public boolean writes() {
        return false;
    }

    @Override
    public boolean returnsRows() {
        return true;
    }
}
