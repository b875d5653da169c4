package dev.pergola.storage.access;

import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.value.EdgeRef;
import it.unimi.dsi.fastutil.ints.IntList;
import org.jspecify.annotations.Nullable;

/**
 * The changes of one transaction. Serves one thread at a time. A call that fails, on a value that cannot be stored or
 * on a limit, changes nothing.
 */
public interface GraphWriter {
    /**
     * The graph with every change made so far. The reader does not see later ones, so a clause never sees its own
     * writes. Throws {@code unique_violation} if the changes so far break a unique index.
     */
    GraphReader reader();

    /** Takes on the names that a plan added to {@code reader().schema()}. They are stored with the first change. */
    void declareNames(Schema extended);

    /** Notes that the transaction looked for a name that the graph lacks, so that a new name conflicts with it. */
    void missedName();

    long createVertex(IntList labels, PropertyMap properties);

    /** Throws {@code vertex_not_found} for an end point that is not there. */
    EdgeRef createEdge(int label, long source, long target, PropertyMap properties);

    /** The vertex as the changes so far have left it, or null. */
    @Nullable
    VertexRecord currentVertex(long id);

    @Nullable
    EdgeRecord currentEdge(EdgeRef edge);

    /** Replaces labels and properties. Throws {@code vertex_not_found}. */
    void updateVertex(long id, IntList labels, PropertyMap properties);

    /** Replaces the properties. Throws {@code edge_not_found}. */
    void updateEdge(EdgeRef edge, PropertyMap properties);

    /**
     * Deletes the vertex, if it is there. Its edges must be gone by the next {@link #reader} or the commit, which
     * otherwise throws {@code vertex_has_edges}.
     */
    void deleteVertex(long id);

    /** Deletes the edge, if it is there. */
    void deleteEdge(EdgeRef edge);

    /** What was created, changed and deleted since the last call. Each element counts once in each. */
    ChangeCounts takeCounts();
}
