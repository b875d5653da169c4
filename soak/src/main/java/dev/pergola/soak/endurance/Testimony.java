package dev.pergola.soak.endurance;

import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.Reply;
import java.nio.file.Path;

/**
 * What a query answered under load. That must be the right answer after some one change from the first to the last. The
 * child has no oracle, so its parent judges these after the kill.
 *
 * @param first the last change that was seen before the call
 * @param last the same after it
 */
record Testimony(long first, long last, String query, Input input, Reply reply) {
    /** One on each line, in the order of their changes. */
    static Path fileBeside(Path database) {
        return database.resolveSibling("testimony.jsonl");
    }
}
