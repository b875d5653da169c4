package dev.pergola.soak.journey.blocks;

import dev.pergola.soak.journey.Draws;
import java.util.random.RandomGenerator;

/** The places in every block of the vertices of one kind. A block is named by its first vertex. */
public record Range(int first, int size) {
    public int placeOf(int vertex) {
        return vertex % Blocks.VERTICES - first;
    }

    public boolean has(int vertex) {
        return placeOf(vertex) >= 0 && placeOf(vertex) < size;
    }

    public int any(int block, RandomGenerator random) {
        return block + first + random.nextInt(size);
    }

    /** Drawn so that degrees follow a power law. */
    public int popular(int block, RandomGenerator random) {
        return block + first + Draws.popular(random, size);
    }

    /** The one in the first block that {@link #popular} draws most often. */
    public int best() {
        return first + Draws.scatter(0, size);
    }
}
