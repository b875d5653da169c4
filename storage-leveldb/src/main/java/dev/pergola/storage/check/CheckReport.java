package dev.pergola.storage.check;

import java.util.List;
import java.util.Map;

/**
 * What a check of one graph found.
 *
 * @param damage how often each kind of damage was found
 * @param examples the first few findings of each kind
 */
public record CheckReport(long vertices, long edges, Map<Damage, Long> damage, List<Finding> examples) {
    /** One disagreement, and where it is. */
    public record Finding(Damage damage, String description) {}

    public List<String> examplesOf(Damage kind) {
        return examples.stream()
                .filter(finding -> finding.damage() == kind)
                .map(Finding::description)
                .toList();
    }

    public boolean isClean() {
        return damage.isEmpty();
    }
}
