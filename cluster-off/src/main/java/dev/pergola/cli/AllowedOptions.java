package dev.pergola.cli;

import java.util.Collection;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** For a command with several forms, each of which takes only some of its options. */
final class AllowedOptions {
    private AllowedOptions() {}

    /** Any option that was given and is not among those long names is wrong usage. */
    static void require(CommandSpec command, String form, Collection<String> allowed) {
        for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
            if (!allowed.contains(option.longestName())) {
                throw new ParameterException(
                        command.commandLine(),
                        form + " does not take " + option.longestName() + ", only " + String.join(", ", allowed) + ".");
            }
        }
    }
}
