package dev.pergola.soak.journey.blocks;

import dev.pergola.soak.journey.Tier;
import java.util.random.RandomGenerator;

/**
 * A tier as blocks of consecutive vertex and edge IDs. The first is the same at every tier, and no edge leaves or enters
 * it. The others are linked among each other.
 */
public record Blocks(int count) {
    public static final int VERTICES = Tier.QUICK.vertices();
    public static final int EDGES = Tier.QUICK.edges();

    public static Blocks of(Tier tier) {
        return new Blocks(tier.vertices() / VERTICES);
    }

    public int vertices() {
        return count * VERTICES;
    }

    public int edges() {
        return count * EDGES;
    }

    /** The first vertex of any block. */
    public int any(RandomGenerator random) {
        return random.nextInt(count) * VERTICES;
    }

    /** The first vertex of the block that an edge from a block leads to: so often in a hundred, any that it may. */
    public int destination(int block, int percentElsewhere, RandomGenerator random) {
        return VERTICES * (block > 0 && random.nextInt(100) < percentElsewhere ? random.nextInt(1, count) : block);
    }
}
