package dev.pergola.storage.graph;

import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.SearchOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An index as a statement asks for it. A label or property that the graph lacks is added to its names. */
public record IndexRequest(
        String name,
        ElementKind kind,
        Name label,
        List<Name> properties,
        boolean unique,
        @Nullable SearchOptions search) {
    /** For a range index. */
    public IndexRequest(String name, ElementKind kind, Name label, List<Name> properties, boolean unique) {
        this(name, kind, label, properties, unique, null);
    }

    /** A name that ignores case unless it was quoted. */
    public record Name(String text, boolean quoted) {}

    /** The request that would make this index in another graph. */
    public static IndexRequest of(IndexDefinition index, Schema names) {
        return new IndexRequest(
                index.name(),
                index.kind(),
                new Name(names.labels(index.kind()).name(index.label()), true),
                index.properties()
                        .intStream()
                        .mapToObj(property -> new Name(names.properties().name(property), true))
                        .toList(),
                index.unique(),
                index.search());
    }
}
