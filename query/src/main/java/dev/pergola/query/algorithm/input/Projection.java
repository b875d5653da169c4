package dev.pergola.query.algorithm.input;

import dev.pergola.query.algorithm.vector.Access;
import dev.pergola.query.algorithm.vector.Longs;
import dev.pergola.query.algorithm.vector.Shelf;
import dev.pergola.query.algorithm.vector.Space;
import dev.pergola.query.algorithm.vector.Vector;
import dev.pergola.storage.value.VertexRef;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A collected graph. It needs no snapshot. A vertex's <em>name</em> is its element ID or its {@code id_property}, and
 * its <em>rank</em> is its place in the order of names.
 */
public final class Projection {
    private final Shelf shelf;
    private final Vertices vertices;
    private final boolean named;
    private @Nullable Names names;

    public Projection(Shelf shelf, Selection selection) {
        this.shelf = shelf;
        this.vertices = new Vertices(shelf);
        this.named = selection.idProperty() != null;
        if (vertices.areConsecutive()) {
            shelf.drop(Vertices.IDS);
        }
    }

    public Space space() {
        return shelf.space();
    }

    public Vertices vertices() {
        return vertices;
    }

    public int vertexCount() {
        return vertices.count();
    }

    public Adjacency edges(EdgeList list) {
        return new Adjacency(shelf, list);
    }

    /** A vector with an element for each vertex. */
    public Longs perVertex(Access access) {
        return space().longs(vertices.count(), access);
    }

    public long eachChunk(Lanes.Work work) {
        return Lanes.run(space(), vertices.count(), work);
    }

    public int vertexAt(int rank) {
        return named ? names().vertexAt(rank) : rank;
    }

    /** Whether {@link #vertexAt} gives its argument. */
    public boolean ranksByElementId() {
        return !named;
    }

    public Object nameOf(int vertex) {
        return named ? names().valueOf(vertex) : (Object) vertices.id(vertex);
    }

    public boolean hasTextNames() {
        return named && names().areText();
    }

    /** The number of a vertex that is given as itself or by its name, or {@link Vertices#NOT_CHOSEN}. */
    public int find(Object vertex) {
        if (vertex instanceof VertexRef reference) {
            return vertices.numberOf(reference.id());
        } else if (named) {
            return names().find(vertex);
        }
        return vertex instanceof Long id ? vertices.numberOf(id) : Vertices.NOT_CHOSEN;
    }

    /** Frees all but the vertices, their names and one more vector. */
    public void keepOnly(Longs values) {
        List<Vector> kept = new ArrayList<>(named ? names().vectors() : List.of());
        kept.add(values);
        if (vertices.ids() != null) {
            kept.add(vertices.ids());
        }
        space().keepOnly(kept);
    }

    private Names names() {
        if (names == null) {
            names = new Names(shelf);
        }
        return names;
    }
}
