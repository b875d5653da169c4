package dev.pergola.storage.check;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Counts what a check finds, and keeps the first few findings of each kind. */
public final class DamageLog {
    private static final int EXAMPLES_OF_A_KIND = 10;

    private final Map<Damage, Long> damage = new EnumMap<>(Damage.class);
    private final List<CheckReport.Finding> examples = new ArrayList<>();

    public void add(Damage kind, String description) {
        if (damage.merge(kind, 1L, Long::sum) <= EXAMPLES_OF_A_KIND) {
            examples.add(new CheckReport.Finding(kind, description));
        }
    }

    public CheckReport report(long vertices, long edges) {
        return new CheckReport(vertices, edges, Map.copyOf(damage), List.copyOf(examples));
    }
}
