package dev.pergola.soak.endurance;

import java.util.List;

/** What a soak was to do. */
public record SoakPlan(String journey, String tier, int readers, Schedule schedule, List<Limits> queries) {
    /** What the specification allows a query on an idle database. */
    public record Limits(String query, double p95Ms, double p99Ms) {}
}
