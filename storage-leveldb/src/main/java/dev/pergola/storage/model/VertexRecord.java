package dev.pergola.storage.model;

import it.unimi.dsi.fastutil.ints.IntList;

/** A stored vertex. Its labels are distinct, in the order that they were given. */
public record VertexRecord(long id, long version, IntList labels, PropertyMap properties) implements ElementRecord {
    @Override
    public ElementKind kind() {
        return ElementKind.VERTEX;
    }

    @Override
    public boolean hasLabel(int label) {
        return labels.contains(label);
    }
}
