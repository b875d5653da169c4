package dev.pergola.soak.journey;

import java.util.Locale;

/** The sizes at which a journey runs. */
public enum Tier {
    QUICK(10_000, 20, 200),
    SMALL(100_000, 1_000, 10_000),
    GATE(1_000_000, 1_000, 10_000);

    private static final int EDGES_PER_VERTEX = 10;

    private final int vertices;
    private final int warmUps;
    private final int samples;

    Tier(int vertices, int warmUps, int samples) {
        this.vertices = vertices;
        this.warmUps = warmUps;
        this.samples = samples;
    }

    /** The inverse of {@link #toString}. */
    public static Tier named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    public int vertices() {
        return vertices;
    }

    public int edges() {
        return vertices * EDGES_PER_VERTEX;
    }

    /** This tier's share of a number that is stated for {@link #GATE}, and at least 1. */
    public int scaled(int atGate) {
        return Math.max(1, atGate / (GATE.vertices / vertices));
    }

    /** How many inputs of each query are {@link Input.Kind#WARM_UP}. */
    public int warmUps() {
        return warmUps;
    }

    /** How many inputs of each query are {@link Input.Kind#SAMPLE}. */
    public int samples() {
        return samples;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
