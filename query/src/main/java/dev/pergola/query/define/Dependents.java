package dev.pergola.query.define;

import dev.pergola.query.bind.Mappings;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.Definition;
import dev.pergola.storage.model.Schema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps views and mappings whole. Each is bound again after a change, so nothing has to list what it depends on. */
final class Dependents {
    private final Schema before;
    private final ViewColumns views;

    Dependents(Schema before, ViewColumns views) {
        this.before = before;
        this.views = views;
    }

    /** Refuses a draft that breaks a view or a mapping, or with {@code cascade} drops whatever it breaks. */
    void settle(Draft draft, boolean cascade) {
        for (Definition mapping : draft.catalog().mappings()) {
            try {
                Mappings.requireIntact(mapping, draft.schema());
            } catch (CodedException broken) {
                if (!cascade) {
                    throw broken;
                }
                draft.put(draft.catalog().withMapping(mapping.name(), null));
            }
        }
        // A view that reads a broken one is broken too, so one pass over the same schema finds them all.
        Schema after = draft.schema();
        for (Definition view : after.catalog().views()) {
            String fault = faultOf(view, after);
            fault = fault != null ? fault : lossOf(view, after);
            // One whose graph has been dropped must not stand in the way of every change.
            if (fault == null || (before.catalog().views().contains(view) && faultOf(view, before) != null)) {
                continue;
            } else if (!cascade) {
                throw new CodedException(
                        ErrorCode.DEPENDENT_OBJECTS,
                        "This change would break the view " + view.name() + ". " + fault
                                + " Drop or replace the view first.");
            }
            draft.put(draft.catalog().withView(view.name(), null));
        }
    }

    /** What a view that still binds would lose by a mapping or another view that has been replaced. */
    private @Nullable String lossOf(Definition view, Schema after) {
        Definition mapping =
                replaced(before.catalog().mappings(), after.catalog().mappings());
        if ((mapping == null
                        && replaced(before.catalog().views(), after.catalog().views()) == null)
                || !before.catalog().views().contains(view)
                || faultOf(view, before) != null) {
            return null;
        }
        String loss = mapping == null
                ? null
                : views.lossOf(view, before, Objects.requireNonNull(Mappings.find(after, mapping.name(), true)));
        // The view names its columns by position, and a star gives them in the order of its source.
        List<String> columns = columnsOf(view, after);
        return loss != null
                        || columns.toString()
                                .equalsIgnoreCase(columnsOf(view, before).toString())
                ? loss
                : "Its query would give the columns " + columns + ".";
    }

    /** The one that has taken the name of another, if any has. */
    private static @Nullable Definition replaced(List<Definition> old, List<Definition> now) {
        Map<String, Definition> byName = old.stream().collect(Collectors.toMap(Definition::name, known -> known));
        return now.stream()
                .filter(next -> !byName.getOrDefault(next.name(), next).equals(next))
                .findAny()
                .orElse(null);
    }

    private List<String> columnsOf(Definition view, Schema schema) {
        return views.of(view.text(), ViewColumns.seenBy(view, schema));
    }

    private @Nullable String faultOf(Definition view, Schema schema) {
        try {
            int width = columnsOf(view, schema).size();
            return width == view.columns().size() ? null : "It would have " + width + " columns.";
        } catch (CodedException broken) {
            return Position.reasonOf(broken);
        }
    }
}
