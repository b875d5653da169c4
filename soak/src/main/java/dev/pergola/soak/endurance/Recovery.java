package dev.pergola.soak.endurance;

import java.util.List;

/**
 * What was found after the kill that ended a life.
 *
 * @param testimonies how many of the answers under load the oracle judged
 * @param wrongReads what was wrong with those
 * @param acknowledged how many of the writer's changes were known to be durable
 * @param stored how many the database holds
 * @param damage what the checker found
 * @param inputs how many answers of the reopened database the oracle judged
 * @param mismatches what was wrong with those
 */
public record Recovery(
        int life,
        long testimonies,
        List<String> wrongReads,
        long acknowledged,
        long stored,
        double openMs,
        double checkMs,
        List<String> damage,
        long inputs,
        List<String> mismatches) {
    /** One change may have been stored and not yet acknowledged. */
    List<String> losses() {
        return stored == acknowledged || stored == acknowledged + 1
                ? List.of()
                : List.of(acknowledged + " changes were acknowledged, and " + stored + " are stored");
    }

    boolean isSound() {
        return losses().isEmpty() && damage.isEmpty() && mismatches.isEmpty();
    }
}
