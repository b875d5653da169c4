package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.TableColumn;
import dev.pergola.storage.value.ValueKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An expression, its kind if that is known before the run, and where it comes from if that matters. */
record Typed(Expr expr, @Nullable ValueKind kind, @Nullable Origin origin) {
    sealed interface Origin {}

    /** A property or a table's column, and the set of kinds that it has held. */
    record StoredProperty(
            String name, int kindsHeld, @Nullable ColumnType declared) implements Origin {
        boolean column() {
            return declared != null;
        }

        @Nullable
        ValueKind onlyKind() {
            return Arrays.stream(ValueKind.values())
                    .filter(kind -> kind.bit() == kindsHeld)
                    .findFirst()
                    .orElse(null);
        }

        static StoredProperty of(TableColumn column) {
            return new StoredProperty(column.name(), column.type().kinds(), column.type());
        }

        /** Its name and a verb, for a message that goes on with a kind. */
        String holding() {
            return column() ? "column " + name + " holds" : "property " + name + " has only ever held";
        }
    }

    /** An edge whose expansion can read its properties. */
    record MatchedEdge() implements Origin {}

    /** What a variable under a quantifier has matched. An aggregate over the list sees each in {@code item}. */
    record EdgeGroup(Slot item, ValueKind kind) implements Origin {}

    /** A path whose length is known without listing its edges. A cheapest path also has a cost. */
    record MatchedPath(Expr length, @Nullable Slot cost) implements Origin {}

    /** A vertex of an {@code OPTIONAL MATCH}, which a later pattern must check. */
    record MayBeNull() implements Origin {}

    /** An element that a {@code DELETE} has named. */
    record Deleted() implements Origin {}

    /** A value of which nothing is known but its kind, not even that a vertex is there. */
    static Typed orNull(Slot slot, @Nullable ValueKind kind) {
        return new Typed(slot, kind, kind == ValueKind.VERTEX ? new MayBeNull() : null);
    }

    static Typed of(Expr expr, @Nullable ValueKind kind) {
        return new Typed(expr, kind, null);
    }

    /** The same value as a column of a result, which has left its pattern behind. */
    Typed in(Slot slot) {
        boolean lasts = origin instanceof StoredProperty || origin instanceof MayBeNull || origin instanceof Deleted;
        return new Typed(slot, kind, lasts ? origin : null);
    }
}
