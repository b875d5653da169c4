package dev.pergola.soak.gate.raw;

import dev.pergola.soak.endurance.SoakRecord;
import dev.pergola.soak.journey.Journey;
import dev.pergola.soak.journey.Judgement;
import dev.pergola.soak.journey.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The raw files of one journey. What was not run, or was lost, is empty or null. */
public record JourneyEvidence(
        Journey journey,
        @Nullable Dataset dataset,
        List<Judgement> oracle,
        List<Judgement> neo4j,
        List<Opening> openings,
        List<Round> rounds,
        List<Level> levels,
        List<Growth> growth,
        @Nullable SoakRecord soak) {
    static JourneyEvidence read(Journey journey, RawFiles.OfJourney files) throws IOException {
        List<Round> rounds = new ArrayList<>();
        for (Query query : journey.queries()) {
            for (int number = 1; number <= RunPlan.ROUNDS; number++) {
                rounds.addAll(files.round(query.id(), number).read());
            }
        }
        return new JourneyEvidence(
                journey,
                files.dataset().read().stream().findFirst().orElse(null),
                files.judgements(Part.ORACLE).read(),
                files.judgements(Part.NEO4J).read(),
                files.openings().read(),
                rounds,
                files.levels().read(),
                files.growth().read(),
                Files.exists(files.soak()) ? SoakRecord.read(files.soak()) : null);
    }

    public List<Round> roundsOf(String query) {
        return rounds.stream().filter(round -> round.query().equals(query)).toList();
    }
}
