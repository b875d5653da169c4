package dev.pergola.query.aggregate;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Operation;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.value.ValueVector;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All the values of each group, as a list or joined into one text. */
final class Collected implements Accumulator {
    private final GroupValues values;
    private final @Nullable String separator;
    private final Position at;

    /** With no separator, it gives lists. */
    Collected(GroupValues values, @Nullable String separator, Position at) {
        this.values = values;
        this.separator = separator;
        this.at = at;
    }

    @Override
    public void grow(int groupCount) {
        values.grow(groupCount);
    }

    @Override
    public void add(ValueVector more, int @Nullable [] groups, int count) {
        values.add(more, groups, count);
    }

    @Override
    public @Nullable Object result(int group) {
        List<Object> list = values.of(group);
        if (separator == null) {
            return list == null ? List.of() : Collections.unmodifiableList(list);
        } else if (list == null) {
            return null;
        }
        long length = (list.size() - 1L) * separator.length();
        for (Object text : list) {
            length += ((String) text).length();
        }
        Operation.checkTextLength(length, at);
        values.reserve(2 * length);
        return Expr.join(list, separator);
    }

    @Override
    public void release() {
        values.clear();
    }
}
