package dev.pergola.soak.endurance;

import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.Reply;
import java.nio.file.Path;

/**
 * What a query answered under load, in the snapshot after a change. The child has no oracle, so its parent judges these
 * after the kill.
 */
record Testimony(long change, String query, Input input, Reply reply) {
    /** One on each line, in the order of their changes. */
    static Path fileBeside(Path database) {
        return database.resolveSibling("testimony.jsonl");
    }
}
