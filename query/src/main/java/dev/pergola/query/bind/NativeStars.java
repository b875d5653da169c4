package dev.pergola.query.bind;

import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Names;
import dev.pergola.query.syntax.Position;
import dev.pergola.query.syntax.Query;
import dev.pergola.storage.model.Schema;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Each {@code x.*} of one query that stands for properties of a native graph. Any write may add to those, in any place, so
 * a view, which knows its columns by position, stores them spelled out.
 */
public final class NativeStars {
    private record Star(Name element, Position at, List<String> properties) {}

    private final NavigableMap<Integer, Star> byOffset = new TreeMap<>();

    NativeStars() {}

    /** The text of a query, with the properties of today in place of each such star. */
    public static String spelledOut(String text, Schema tables, Function<@Nullable Name, Schema> graphs) {
        Binding binding = new Binding(tables, graphs);
        Binder.bind(Query.of(SelectBinder.parse(text)), binding, new Scope(null));
        StringBuilder spelled = new StringBuilder(text);
        for (Star star : binding.nativeStars.byOffset.descendingMap().values()) {
            Name element = star.element();
            if (star.properties().isEmpty()) {
                throw Refusals.meaningless(
                        star.at(), element.text() + ".* has no properties yet. List those that the view is to show.");
            }
            String owner = text.substring(element.at().offset(), star.at().offset());
            spelled.replace(
                    star.at().offset(),
                    star.at().offset() + 1,
                    star.properties().stream().map(Names::spell).collect(Collectors.joining(", " + owner)));
        }
        return spelled.toString();
    }

    void add(Name element, Position at, List<String> properties) {
        byOffset.put(at.offset(), new Star(element, at, properties));
    }
}
