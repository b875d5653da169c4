package dev.pergola.storage.model;

import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;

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

    /** This vertex, at the same version, with these labels added and these properties set. */
    public VertexRecord with(IntList moreLabels, PropertyMap changes) {
        IntSet allLabels = new IntArraySet(labels);
        allLabels.addAll(moreLabels);
        return new VertexRecord(id, version, IntList.of(allLabels.toIntArray()), properties.withAll(changes));
    }
}
