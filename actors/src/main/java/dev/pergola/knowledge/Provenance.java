package dev.pergola.knowledge;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Who made an element, such as an extractor and its version; and optionally in which run, and when. */
public record Provenance(
        String producer, @Nullable String run, @Nullable Instant time) {
    public static Provenance of(String producer) {
        return new Provenance(producer, null, null);
    }
}
