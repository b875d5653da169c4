package dev.pergola.soak.journey.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.soak.journey.Change;
import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.Fixture;
import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.Oracle;
import dev.pergola.soak.journey.Query;
import dev.pergola.soak.journey.Reply;
import dev.pergola.soak.journey.Tier;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RevisionsTest {
    @Test
    void readersSeeOnlyWholeRevisionsThoughEveryBatchIsRepeated(@TempDir Path directory) throws IOException {
        CodeJourney journey = new CodeJourney();
        Revisions revisions = new Revisions(Tier.QUICK);
        Oracle oracle = journey.oracle(Tier.QUICK);
        List<Revisions.Replacement> first = revisions.all(1);
        List<Input> inputs = Stream.of(first.get(0), first.get(first.size() - 5))
                .map(declared ->
                        Map.<String, Object>of("key", Names.key(declared.next().target())))
                .map(parameters -> new Input(Input.Kind.AWKWARD, parameters))
                .toList();
        Set<List<Reply>> seen = new HashSet<>();
        try (Pergola database = Pergola.open(new Fixture(journey, Tier.QUICK, directory).database())) {
            for (long number = 1; revisions.change(number).due().toMinutes() == 0; number++) {
                Change change = revisions.change(number);
                journey.progress().commit(database, change);
                database.execute(String.join("; ", change.statements()), change.parameters());
                oracle.advanceTo(number);
                assertThat(revisions.violations(database, number, Draws.of("reader", number)))
                        .isEmpty();
                for (Query query : List.of(CodeJourney.DEFINITION, CodeJourney.CALLS)) {
                    inputs.forEach(input -> assertThat(oracle.judge(query, input, query.run(database, input)))
                            .isEmpty());
                }
                seen.add(inputs.stream()
                        .map(input -> CodeJourney.DEFINITION.run(database, input))
                        .toList());
            }
        }
        assertThat(seen).as("the answers before the revision and after it").hasSize(2);
    }

    @Test
    void aRevisionChangesAHundredThousandEdgesWithinItsMinute() {
        Revisions revisions = new Revisions(Tier.GATE);
        List<Revisions.Replacement> all = revisions.all(1);

        assertThat(all.stream()
                        .flatMap(each -> Stream.of(each.old().id(), each.next().id()))
                        .distinct()
                        .count())
                .isEqualTo(100_000);
        assertThat(all.stream()
                        .map(Revisions.Replacement::next)
                        .filter(use -> use.kind() == Use.Kind.DECLARES)
                        .map(Use::source)
                        .distinct()
                        .count())
                .isEqualTo(1_000);
        assertThat(revisions.change(201).due()).isLessThan(Duration.ofMinutes(1));
        assertThat(revisions.change(202).due()).isGreaterThan(Duration.ofMinutes(1));
    }

    @Test
    void theSecondRoundOfTheFilesReplacesWhatTheFirstWrote() {
        Revisions revisions = new Revisions(Tier.QUICK);

        assertThat(revisions.all(83).stream().map(Revisions.Replacement::old).toList())
                .isEqualTo(revisions.all(3).stream()
                        .map(Revisions.Replacement::next)
                        .toList());
    }
}
