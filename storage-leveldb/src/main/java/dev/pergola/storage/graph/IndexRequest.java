package dev.pergola.storage.graph;

import dev.pergola.storage.model.ElementKind;
import java.util.List;

/** An index as a statement asks for it. A label or property that the graph lacks is added to its names. */
public record IndexRequest(String name, ElementKind kind, Name label, List<Name> properties, boolean unique) {
    /** A name that ignores case unless it was quoted. */
    public record Name(String text, boolean quoted) {}
}
