package dev.pergola.storage.model;

import dev.pergola.storage.value.EdgeRef;
import it.unimi.dsi.fastutil.ints.IntList;

/** A stored edge. Its label and end points never change. */
public record EdgeRecord(long id, long version, int label, long source, long target, PropertyMap properties)
        implements ElementRecord {
    public EdgeRef ref() {
        return new EdgeRef(id, label, source, target);
    }

    @Override
    public ElementKind kind() {
        return ElementKind.EDGE;
    }

    @Override
    public IntList labels() {
        return IntList.of(label);
    }

    @Override
    public boolean hasLabel(int wanted) {
        return label == wanted;
    }
}
