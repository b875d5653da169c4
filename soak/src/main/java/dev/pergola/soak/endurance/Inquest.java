package dev.pergola.soak.endurance;

import com.fasterxml.jackson.databind.MappingIterator;
import dev.pergola.Pergola;
import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.Fixture;
import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.Journey;
import dev.pergola.soak.journey.JsonLines;
import dev.pergola.soak.journey.Judgement;
import dev.pergola.soak.journey.Oracle;
import dev.pergola.soak.journey.Query;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;

/** Examines what each killed child has left, with one oracle that follows the database through the run. */
final class Inquest {
    private static final int SAMPLES_OF_A_QUERY = 200;
    private static final int WRONG_READS_KEPT = 20;
    private static final Set<Input.Kind> ORDINARY = Set.of(Input.Kind.WARM_UP, Input.Kind.SAMPLE);

    private final Fixture fixture;
    private final Journey journey;
    private final Path folder;
    private final Oracle oracle;

    /** The change at which the oracle stands. */
    private long known;

    Inquest(Fixture fixture, Path folder) {
        this.fixture = fixture;
        this.journey = fixture.journey();
        this.folder = folder;
        this.oracle = journey.oracle(fixture.tier());
    }

    Recovery examine(int life, long acknowledged) throws IOException {
        List<String> wrongReads = new ArrayList<>();
        long testimonies = hear(wrongReads);
        long start = System.nanoTime();
        try (Pergola database = Pergola.open(folder)) {
            long stored = journey.progress().last(database);
            long opened = System.nanoTime();
            List<String> damage = database.operations().check().graphs().values().stream()
                    .flatMap(report -> report.examples().stream())
                    .map(finding -> finding.damage() + ": " + finding.description())
                    .toList();
            long checked = System.nanoTime();
            advanceTo(stored);
            RandomGenerator random = Draws.of("inquest", life);
            List<Judgement> judgements = new ArrayList<>();
            for (Query query : journey.queries()) {
                judgements.add(Judgement.of(oracle, query, inputs(query, random), input -> query.run(database, input)));
            }
            List<String> mismatches = new ArrayList<>(journey.progress()
                    .inspect(database, journey.updates(fixture.tier()), random)
                    .violations());
            judgements.forEach(judgement -> mismatches.addAll(judgement.examples()));
            return new Recovery(
                    life,
                    testimonies,
                    wrongReads,
                    acknowledged,
                    stored,
                    (opened - start) / 1e6,
                    (checked - opened) / 1e6,
                    damage,
                    judgements.stream().mapToLong(Judgement::inputs).sum(),
                    mismatches);
        }
    }

    /** Returns how many testimonies there were. */
    private long hear(List<String> wrongReads) throws IOException {
        long count = 0;
        try (MappingIterator<Testimony> file = JsonLines.reader(Testimony.fileBeside(folder), Testimony.class)) {
            for (; file.hasNextValue(); count++) {
                Testimony said = file.nextValue();
                faultsOf(said).stream()
                        .limit(WRONG_READS_KEPT - wrongReads.size())
                        .forEach(wrong ->
                                wrongReads.add("at changes " + said.first() + " to " + said.last() + ", " + wrong));
            }
        }
        return count;
    }

    private List<String> faultsOf(Testimony said) {
        for (long change = said.first(); ; change++) {
            advanceTo(change);
            List<String> faults = Judgement.of(
                            oracle, journey.query(said.query()), List.of(said.input()), input -> said.reply())
                    .examples();
            if (faults.isEmpty() || change >= said.last()) {
                return faults;
            }
        }
    }

    /** A database that has gone back is judged by what it held before. */
    private void advanceTo(long change) {
        known = Math.max(known, change);
        oracle.advanceTo(known);
    }

    /** Every special input, and some of the others. */
    private List<Input> inputs(Query query, RandomGenerator random) throws IOException {
        List<Input> all = fixture.inputs(query);
        int wanted = Math.min(SAMPLES_OF_A_QUERY, fixture.tier().warmUps());
        return all.stream()
                .filter(input -> !ORDINARY.contains(input.kind()) || random.nextInt(all.size()) < wanted)
                .toList();
    }
}
