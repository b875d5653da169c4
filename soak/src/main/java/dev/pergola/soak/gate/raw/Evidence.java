package dev.pergola.soak.gate.raw;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.soak.journey.all.Journeys;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** All the raw files of a run, in memory. */
public record Evidence(
        RunPlan plan,
        Machine machine,
        List<Checkout> checkouts,
        List<Failure> failures,
        List<Drill> drills,
        Map<Part, String> logs,
        List<JourneyEvidence> journeys) {
    public static Evidence read(RawFiles files) throws IOException {
        RunPlan plan = files.plan().readOnlyEntry();
        List<Drill> drills = files.drills().read();
        Map<Part, String> logs = new EnumMap<>(Part.class);
        for (Drill drill : drills) {
            logs.put(drill.part(), new String(Files.readAllBytes(files.logOf(drill.part())), UTF_8));
        }
        List<JourneyEvidence> journeys = new ArrayList<>();
        for (String name : plan.journeys()) {
            journeys.add(JourneyEvidence.read(Journeys.named(name), files.of(name)));
        }
        return new Evidence(
                plan,
                files.machine().readOnlyEntry(),
                files.checkouts().read(),
                files.failures().read(),
                drills,
                logs,
                journeys);
    }
}
