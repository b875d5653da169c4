package dev.pergola.query.bind;

import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.query.syntax.Source;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.Definition;
import dev.pergola.storage.model.TableCatalog;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a name in {@code FROM} can mean at one place: a query of {@code WITH}, or else a table or a view.
 *
 * @param openViews the views whose text is being bound
 */
record NamedQueries(TableCatalog catalog, List<Entry> entries, List<String> openViews) {
    /** A query is bound anew for each reference to it. */
    record Entry(String name, Function<Source.Named, Relation> binder) {}

    static NamedQueries of(TableCatalog catalog) {
        return new NamedQueries(catalog, List.of(), List.of());
    }

    /** The new entry hides any other of its name. */
    NamedQueries with(Entry entry) {
        return new NamedQueries(
                catalog, Stream.concat(Stream.of(entry), entries.stream()).toList(), openViews);
    }

    /** What the text of a view sees. */
    NamedQueries within(Definition view, TableCatalog whole, Position at) {
        if (openViews.contains(view.name())) {
            throw Refusals.meaningless(at, "The view " + view.name() + " is defined by itself.");
        }
        return new NamedQueries(
                whole.asSeenBy(view),
                List.of(),
                Stream.concat(openViews.stream(), Stream.of(view.name())).toList());
    }

    @Nullable
    Entry find(Name name) {
        List<Entry> found = Columns.called(name, entries, Entry::name);
        return found.isEmpty() ? null : found.get(0);
    }

    CodedException unknown(Name name) {
        List<String> known = new ArrayList<>();
        entries.forEach(entry -> known.add(entry.name()));
        catalog.tables().forEach(table -> known.add(table.name()));
        catalog.views().forEach(view -> known.add(view.name()));
        return name.at()
                .error(
                        ErrorCode.TABLE_NOT_FOUND,
                        "There is no table or view named " + name.text() + "." + Spelling.nearest(name.text(), known)
                                + " A graph is read with GRAPH_TABLE.");
    }
}
