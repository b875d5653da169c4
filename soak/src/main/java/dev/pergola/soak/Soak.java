package dev.pergola.soak;

import dev.pergola.soak.algorithms.AlgorithmsCommand;
import dev.pergola.soak.bench.Benchmarks;
import dev.pergola.soak.bench.Bulk;
import dev.pergola.soak.bench.Interfaces;
import dev.pergola.soak.bench.TableWrites;
import dev.pergola.soak.crash.Crash;
import dev.pergola.soak.crash.JobCrash;
import dev.pergola.soak.damage.DamageCommand;
import dev.pergola.soak.endurance.EndureCommand;
import dev.pergola.soak.gate.EvaluateCommand;
import dev.pergola.soak.gate.GateCommand;
import dev.pergola.soak.journey.all.JourneyCommand;
import dev.pergola.soak.mutation.MutateCommand;
import dev.pergola.soak.search.SearchCommand;
import dev.pergola.soak.search.SearchCrash;
import dev.pergola.soak.serving.ClientsCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point of the long runs. */
@Command(
        name = "pergola soak",
        description = "Runs benchmarks and other work that takes too long for a test.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        subcommands = {
            Benchmarks.Social.class,
            Bulk.class,
            TableWrites.class,
            Benchmarks.Subgraphs.class,
            Benchmarks.Routes.class,
            Benchmarks.Tables.class,
            Interfaces.class,
            ClientsCommand.class,
            JourneyCommand.class,
            MutateCommand.class,
            AlgorithmsCommand.class,
            SearchCommand.class,
            EndureCommand.class,
            GateCommand.class,
            EvaluateCommand.class,
            Crash.class,
            JobCrash.class,
            SearchCrash.class,
            DamageCommand.class
        })
public final class Soak {
    private Soak() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Soak()).execute(arguments));
    }
}
