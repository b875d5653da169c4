package dev.pergola.knowledge;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A confidence from 0 to 1 that something holds from one moment until just before another, or for good. */
public record Belief(
        double confidence, Instant validFrom, @Nullable Instant validTo) {
    public static Belief since(Instant validFrom, double confidence) {
        return new Belief(confidence, validFrom, null);
    }
}
