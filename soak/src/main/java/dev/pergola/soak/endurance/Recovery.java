package dev.pergola.soak.endurance;

import java.util.List;

/**
 * What was found after the kill that ended a life.
 *
 * @param acknowledged how many of the writer's changes were known to be durable
 * @param stored how many the database holds
 * @param damage what the checker found
 * @param inputs how many answers the oracle judged
 */
public record Recovery(
        int life,
        long acknowledged,
        long stored,
        double openMs,
        double checkMs,
        List<String> damage,
        long inputs,
        List<String> mismatches) {}
