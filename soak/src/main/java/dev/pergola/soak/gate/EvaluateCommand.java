package dev.pergola.soak.gate;

import dev.pergola.soak.endurance.Finding.Outcome;
import dev.pergola.soak.gate.page.Synopsis;
import dev.pergola.soak.gate.raw.Checkout;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "evaluate",
        description = "Recomputes a gate run's verdicts from its raw files, and rejects a folder that was changed.")
public final class EvaluateCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "The --out of a gate run.")
    Path folder = Path.of("");

    @Option(names = "--require-pass", description = "Exits with 1 on NOT_RUN too.")
    boolean requirePass;

    @Mixin
    Sources sources = new Sources();

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() {
        try {
            RunFolder.Evaluation evaluation = new RunFolder(folder).evaluate(Checkout.of(sources.root));
            // No verdict is shown for files that cannot be believed.
            if (!evaluation.rejections().isEmpty()) {
                return reject(evaluation.rejections());
            }
            spec.commandLine().getOut().append(Synopsis.of(evaluation.report())).flush();
            Outcome decision = evaluation.report().releaseDecision();
            return decision == Outcome.PASS || (decision == Outcome.NOT_RUN && !requirePass) ? 0 : 1;
        } catch (NoSuchFileException e) {
            return reject(List.of(e.getFile() + " is missing. Name the --out of a gate run that came to its end."));
        } catch (IOException | IllegalArgumentException e) {
            return reject(String.valueOf(e.getMessage()).lines().toList());
        }
    }

    private int reject(List<String> reasons) {
        PrintWriter errors = spec.commandLine().getErr();
        reasons.forEach(reason -> errors.println("REJECTED: " + reason.replaceAll("\\p{Cc}", " ")));
        errors.flush();
        return 1;
    }
}
