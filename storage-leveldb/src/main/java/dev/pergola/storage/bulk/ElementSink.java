package dev.pergola.storage.bulk;

import dev.pergola.storage.graph.IndexRequest;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.Schema;

/**
 * Where a file format puts what it reads. Serves one thread. A vertex comes before the edges that name it. A faulty
 * element is not thrown back, but reported to the import's {@link Findings}, perhaps a little later.
 */
public interface ElementSink {
    /** The ID of a label, which is added if it is new. Unless it is exact, a name may differ in letter case. */
    int label(ElementKind kind, String name, boolean exact);

    /** The same for a property. */
    int property(String name, boolean exact);

    void add(InputElement element);

    /** Asks for an index, unless the graph has one like it. Comes before any element. */
    void index(IndexRequest index);

    /** Whether the graph has vertices already, which may then be end points. */
    boolean hasData();

    /** The names and kinds of value that the graph had before the import. */
    Schema stored();
}
