package dev.pergola.soak.journey.all;

import dev.pergola.soak.journey.Journey;
import dev.pergola.soak.journey.code.CodeJourney;
import dev.pergola.soak.journey.evidence.EvidenceJourney;
import dev.pergola.soak.journey.social.SocialJourney;
import dev.pergola.soak.journey.tables.TablesJourney;
import dev.pergola.soak.journey.topology.TopologyJourney;
import java.util.List;

/** Every journey. */
public final class Journeys {
    public static final List<Journey> ALL = List.of(
            new SocialJourney(), new TopologyJourney(), new EvidenceJourney(), new CodeJourney(), new TablesJourney());

    private Journeys() {}

    public static Journey named(String name) {
        return ALL.stream()
                .filter(journey -> journey.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No journey is named " + name + ". There are "
                        + ALL.stream().map(Journey::name).toList() + "."));
    }
}
