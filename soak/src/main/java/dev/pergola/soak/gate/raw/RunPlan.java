package dev.pergola.soak.gate.raw;

import dev.pergola.soak.journey.Tier;
import java.util.List;
import java.util.Map;

/**
 * What a run was asked to do.
 *
 * @param arguments of {@code pergola soak}, which repeat it
 * @param samples of each query in each round
 * @param judged how many of those inputs the oracle judges, beside all the special ones
 * @param opens cold opens of each journey
 * @param soakMillis by journey; one that is absent has no soak
 * @param jvmOptions of the measured processes, beside their heap
 */
public record RunPlan(
        List<String> arguments,
        Tier tier,
        List<String> journeys,
        List<Part> parts,
        int samples,
        int judged,
        int opens,
        Map<String, Long> soakMillis,
        int kills,
        int faults,
        String heap,
        List<String> jvmOptions) {
    public static final int ROUNDS = 3;

    public boolean has(Part part) {
        return parts.contains(part);
    }

    public boolean soaks(String journey) {
        return has(Part.SOAK) && soakMillis.containsKey(journey);
    }

    /** The smaller of the two tiers whose examined counts are compared. */
    public Tier smaller() {
        return tier == Tier.GATE ? Tier.SMALL : Tier.QUICK;
    }

    public Tier larger() {
        return tier == Tier.GATE ? Tier.GATE : Tier.SMALL;
    }
}
