package dev.pergola.soak.journey.all;

import dev.pergola.soak.journey.Journey;
import dev.pergola.soak.journey.code.CodeJourney;
import dev.pergola.soak.journey.evidence.EvidenceJourney;
import dev.pergola.soak.journey.social.SocialJourney;
import dev.pergola.soak.journey.tables.TablesJourney;
import dev.pergola.soak.journey.topology.TopologyJourney;
import java.util.List;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Every journey. */
public final class Journeys {
    public static final List<Journey> ALL = List.of(
            new SocialJourney(), new TopologyJourney(), new EvidenceJourney(), new CodeJourney(), new TablesJourney());

    /** Reads a journey's name on a command line. */
    public static final class Name implements ITypeConverter<Journey> {
        @Override
        public Journey convert(String name) {
            try {
                return named(name);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    private Journeys() {}

    public static Journey named(String name) {
        return ALL.stream()
                .filter(journey -> journey.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No journey is named " + name + ". There are "
                        + ALL.stream().map(Journey::name).toList() + "."));
    }
}
