package dev.pergola.query.algorithm.vector;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Vectors by name. Each is made when it is first asked for, and is then empty unless a workspace has it. */
public final class Shelf {
    private final Space space;
    private final BiConsumer<String, Vector> filler;
    private final Map<String, Vector> vectors = new HashMap<>();

    public Shelf(Space space) {
        this(space, (name, vector) -> {});
    }

    Shelf(Space space, BiConsumer<String, Vector> filler) {
        this.space = space;
        this.filler = filler;
    }

    public Space space() {
        return space;
    }

    public Ints ints(String name, Access access) {
        return (Ints) find(name, () -> space.ints(0, access));
    }

    public Longs longs(String name, Access access) {
        return (Longs) find(name, () -> space.longs(0, access));
    }

    /** Closes the vector. A workspace still has it. */
    public void drop(String name) {
        Vector dropped = vectors.remove(name);
        if (dropped != null) {
            dropped.close();
        }
    }

    Map<String, Vector> vectors() {
        return vectors;
    }

    private Vector find(String name, Supplier<Vector> maker) {
        return vectors.computeIfAbsent(name, missing -> {
            Vector made = maker.get();
            filler.accept(name, made);
            return made;
        });
    }
}
