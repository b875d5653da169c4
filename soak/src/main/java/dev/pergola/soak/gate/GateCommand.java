package dev.pergola.soak.gate;

import dev.pergola.soak.child.DataCache;
import dev.pergola.soak.child.DurationText;
import dev.pergola.soak.endurance.Endurance;
import dev.pergola.soak.endurance.Finding.Outcome;
import dev.pergola.soak.gate.measure.Drills;
import dev.pergola.soak.gate.measure.GateRun;
import dev.pergola.soak.gate.page.Synopsis;
import dev.pergola.soak.gate.raw.Part;
import dev.pergola.soak.gate.raw.RawFiles;
import dev.pergola.soak.gate.raw.RunPlan;
import dev.pergola.soak.gate.verdict.Report;
import dev.pergola.soak.gate.verdict.Scope;
import dev.pergola.soak.journey.Journey;
import dev.pergola.soak.journey.Tier;
import dev.pergola.soak.journey.all.Journeys;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
        name = "gate",
        abbreviateSynopsis = true,
        sortOptions = false,
        description = "Judges, times and soaks the journeys, and writes the raw files, report.json and a page.")
public final class GateCommand implements Callable<Integer> {
    /** What a tier does unless options say otherwise. The gate's kills try each stage three times. */
    private record Defaults(int opens, int kills, int faults, String soak) {
        static Defaults of(Tier tier) {
            return switch (tier) {
                case QUICK -> new Defaults(1, 4, 10, "3s");
                case SMALL -> new Defaults(4, 26, 50, "1m");
                case GATE -> new Defaults(Scope.OPENS, 156, Scope.FAULTS, "10m");
            };
        }
    }

    private static final String NONE = "none";

    @Option(names = "--tier", required = true, paramLabel = "T", description = "quick, small or gate.")
    Tier tier = Tier.QUICK;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "A missing or empty folder.")
    Path out = Path.of("");

    @Option(names = "--journeys", split = ",", paramLabel = "NAME", description = "All unless it is set.")
    List<String> journeys = new ArrayList<>();

    @Option(
            names = "--parts",
            split = ",",
            paramLabel = "PART",
            description = "Of ${COMPLETION-CANDIDATES}. All unless it is set; at quick, all but neo4j and tests.")
    List<Part> parts = new ArrayList<>();

    @Option(
            names = {"--soak", "--duration"},
            split = ",",
            paramLabel = "[NAME=]TIME",
            description = "For each journey, or the one named: 30s, 10m, 168h or none. By tier 3s, 1m or 10m.")
    List<String> soaks = new ArrayList<>();

    @Option(names = "--samples", paramLabel = "N", description = "Of a query in a round: 10,000, and 200 at quick.")
    @Nullable
    Integer samples;

    @Option(
            names = "--judged",
            paramLabel = "N",
            description = "Samples of a query for the oracle: 1,000, and 200 at quick.")
    @Nullable
    Integer judged;

    @Option(names = "--opens", paramLabel = "N", description = "Cold opens of a journey. By tier 1, 4 or 10.")
    @Nullable
    Integer opens;

    @Option(names = "--kills", paramLabel = "N", description = "By tier 4, 26 or 156.")
    @Nullable
    Integer kills;

    @Option(names = "--faults", paramLabel = "N", description = "Damaged files. By tier 10, 50 or 200.")
    @Nullable
    Integer faults;

    @Option(names = "--heap", paramLabel = "SIZE", description = "Of the measured process. By tier 512m, 1g or 3g.")
    @Nullable
    String heap;

    @Option(names = "--jvm-option", paramLabel = "OPTION", description = "For the measured process. May be repeated.")
    List<String> jvmOptions = new ArrayList<>();

    @Mixin
    DataCache cache = new DataCache();

    @Mixin
    Sources sources = new Sources();

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException, InterruptedException {
        RunPlan plan = plan();
        RunFolder folder = new RunFolder(out);
        require(folder.isUnused(), out + " is in use. Name a missing or empty folder.");
        RunFolder.createIgnored(out);
        RunFolder.createIgnored(cache.folder());
        Drills drills =
                new Drills(spec.root().userObject().getClass(), sources.root, cache.folder(), RawFiles.under(out));
        new GateRun(plan, drills, spec.commandLine().getErr()).run();
        Report report = folder.seal();
        spec.commandLine()
                .getOut()
                .append(Synopsis.of(report))
                .append("See " + folder.page() + " and " + folder.report() + ".\n")
                .flush();
        return report.releaseDecision() == Outcome.FAIL ? 1 : 0;
    }

    private RunPlan plan() {
        Defaults usual = Defaults.of(tier);
        List<String> all = Journeys.ALL.stream().map(Journey::name).toList();
        require(all.containsAll(journeys), "The journeys are " + String.join(", ", all) + ".");
        List<String> chosen = all.stream()
                .filter(name -> journeys.isEmpty() || journeys.contains(name))
                .toList();
        Set<Part> wanted = parts.isEmpty() ? EnumSet.allOf(Part.class) : EnumSet.copyOf(parts);
        if (parts.isEmpty() && tier == Tier.QUICK) {
            wanted.removeAll(List.of(Part.NEO4J, Part.TESTS));
        }
        String size = Objects.requireNonNullElse(heap, Endurance.heapFor(tier));
        require(size.matches("[1-9]\\d*[mMgG]"), "--heap takes a size such as 512m or 4g.");
        return new RunPlan(
                spec.root().commandLine().getParseResult().originalArgs(),
                tier,
                chosen,
                List.copyOf(wanted),
                number("--samples", samples, tier.samples(), tier.samples()),
                number("--judged", judged, Math.min(Scope.JUDGED, tier.samples()), tier.samples()),
                number("--opens", opens, usual.opens(), Integer.MAX_VALUE),
                soakMillis(chosen, usual.soak()),
                number("--kills", kills, usual.kills(), Integer.MAX_VALUE),
                number("--faults", faults, usual.faults(), Integer.MAX_VALUE),
                size,
                jvmOptions);
    }

    private Map<String, Long> soakMillis(List<String> chosen, String usual) {
        Map<String, String> times = new TreeMap<>();
        for (String soak : soaks) {
            int sign = soak.indexOf('=');
            String name = soak.substring(0, Math.max(0, sign));
            require(sign < 0 || chosen.contains(name), "--soak names " + name + ", which is not among " + chosen + ".");
            times.put(name, soak.substring(sign + 1));
        }
        Map<String, Long> millis = new TreeMap<>();
        for (String journey : chosen) {
            String time = times.getOrDefault(journey, times.getOrDefault("", usual));
            try {
                if (!time.equals(NONE)) {
                    millis.put(journey, new DurationText().convert(time).toMillis());
                }
            } catch (TypeConversionException e) {
                throw new ParameterException(spec.commandLine(), "--soak: " + e.getMessage(), e);
            }
        }
        return millis;
    }

    private int number(String option, @Nullable Integer given, int usual, int most) {
        int number = Objects.requireNonNullElse(given, usual);
        require(number >= 1, option + " must be 1 or more.");
        require(number <= most, option + " can be at most " + most + " at the " + tier + " tier.");
        return number;
    }

    private void require(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }
}
