package dev.pergola.soak.gate.raw;

import dev.pergola.soak.journey.Judgement;
import java.nio.file.Path;

/** Names the raw files of a run, which lie in one folder. */
public record RawFiles(Path folder) {
    /** The files of one journey. */
    public record OfJourney(Path folder) {
        public RawFile<Dataset> dataset() {
            return new RawFile<>(folder.resolve("dataset.json"), Dataset.class);
        }

        /** Of {@link Part#ORACLE} or {@link Part#NEO4J}. */
        public RawFile<Judgement> judgements(Part part) {
            return new RawFile<>(folder.resolve(part + ".ndjson"), Judgement.class);
        }

        public RawFile<Opening> openings() {
            return new RawFile<>(folder.resolve("openings.ndjson"), Opening.class);
        }

        public RawFile<Round> round(String query, int number) {
            return new RawFile<>(folder.resolve(query + "-round-" + number + ".json"), Round.class);
        }

        public RawFile<Level> levels() {
            return new RawFile<>(folder.resolve("levels.ndjson"), Level.class);
        }

        public RawFile<Growth> growth() {
            return new RawFile<>(folder.resolve("sizes.ndjson"), Growth.class);
        }

        public Path soak() {
            return folder.resolve("soak");
        }
    }

    public static RawFiles under(Path out) {
        return new RawFiles(out.toAbsolutePath().resolve("raw"));
    }

    public RawFile<RunPlan> plan() {
        return new RawFile<>(folder.resolve("plan.json"), RunPlan.class);
    }

    public RawFile<Machine> machine() {
        return new RawFile<>(folder.resolve("machine.json"), Machine.class);
    }

    /** At the start of the run, and at its end. */
    public RawFile<Checkout> checkouts() {
        return new RawFile<>(folder.resolve("checkouts.ndjson"), Checkout.class);
    }

    public RawFile<Failure> failures() {
        return new RawFile<>(folder.resolve("failures.ndjson"), Failure.class);
    }

    public RawFile<Drill> drills() {
        return new RawFile<>(folder.resolve("drills.ndjson"), Drill.class);
    }

    public Path logOf(Part part) {
        return folder.resolve(part + ".log");
    }

    public OfJourney of(String journey) {
        return new OfJourney(folder.resolve(journey));
    }
}
