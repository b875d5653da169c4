package dev.pergola.soak.endurance;

import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.child.DataCache;
import dev.pergola.soak.child.DurationText;
import dev.pergola.soak.journey.Fixture;
import dev.pergola.soak.journey.Journey;
import dev.pergola.soak.journey.Tier;
import dev.pergola.soak.journey.all.Journeys;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "endure",
        description =
                "Runs eight readers and a journey's writer, with checkpoints, kills and checks, and looks for drift.",
        showDefaultValues = true)
public final class EndureCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "JOURNEY",
            converter = Journeys.Name.class,
            showDefaultValue = Visibility.NEVER,
            description = "By default all, in turn.")
    List<Journey> journeys = Journeys.ALL;

    @Option(names = "--tier", paramLabel = "TIER", description = "quick, small or gate.")
    Tier tier = Tier.SMALL;

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            defaultValue = "10m",
            converter = DurationText.class,
            description = "Of each journey, such as 30s, 60m or 7d. Drift is judged from 5m on.")
    Duration duration = Duration.ZERO;

    @Option(names = "--heap", paramLabel = "SIZE", description = "Of the child; by default 512m, 1g or 3g by tier.")
    @Nullable
    String heap;

    @Mixin
    DataCache cache = new DataCache();

    @Option(names = "--out", paramLabel = "FOLDER", description = "Gets a folder of raw files for each journey.")
    Path out = Path.of("target", "endure");

    @Override
    public Integer call() throws IOException, InterruptedException {
        boolean failed = false;
        for (Journey journey : journeys) {
            Path folder = out.resolve(journey.name());
            SoakRecord soak = Endurance.run(
                    new Fixture(journey, tier, cache.folder()),
                    duration,
                    ChildJvm.forTiming(Objects.requireNonNullElse(heap, Endurance.heapFor(tier)))
                            .with("-XX:+AlwaysPreTouch"),
                    folder);
            System.out.printf("%n%s at the %s tier; raw files in %s%n%n", journey.name(), tier, folder);
            for (Finding finding : SoakVerdict.of(soak, 1)) {
                System.out.printf("%-8s %-50s %s%n", finding.outcome(), finding.name(), finding.detail());
                failed |= finding.outcome() == Finding.Outcome.FAIL;
            }
        }
        return failed ? 1 : 0;
    }
}
