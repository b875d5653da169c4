package dev.pergola.soak.endurance;

import dev.pergola.soak.journey.Journey;
import dev.pergola.soak.journey.Tier;
import java.util.List;

/** What a soak was to do. */
public record SoakPlan(String journey, String tier, int readers, Schedule schedule, List<Limits> queries) {
    /** What the specification allows a query on an idle database. */
    public record Limits(String query, double p95Ms, double p99Ms) {}

    private static final int READERS = 8;

    public static SoakPlan of(Journey journey, Tier tier, Schedule schedule) {
        List<Limits> limits = journey.queries().stream()
                .filter(query -> !query.isRefused())
                .map(query -> new Limits(
                        query.id(), query.limits().p95Millis(), query.limits().p99Millis()))
                .toList();
        return new SoakPlan(journey.name(), tier.toString(), READERS, schedule, limits);
    }
}
