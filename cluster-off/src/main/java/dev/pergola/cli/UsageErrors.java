package dev.pergola.cli;

import dev.pergola.query.bind.Spelling;
import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what is wrong with a command line in the user's terms, where the parser would use its own. */
final class UsageErrors {
    private UsageErrors() {}

    static String describe(ParameterException error) {
        CommandSpec command = error.getCommandLine().getCommandSpec();
        return problem(error, command) + "\nSee '" + command.qualifiedName() + " --help'.";
    }

    static String unknownCommand(String word, CommandSpec pergola) {
        Collection<String> commands = pergola.subcommands().keySet();
        return "There is no command " + word + "." + Spelling.nearest(word, commands) + " " + nameOneOf(pergola);
    }

    static String nameOneOf(CommandSpec pergola) {
        return "Start with one of " + String.join(", ", pergola.subcommands().keySet()) + ".";
    }

    private static String problem(ParameterException error, CommandSpec command) {
        ArgSpec argument = error.getArgSpec();
        if (error instanceof UnmatchedArgumentException unmatched) {
            return unexpected(unmatched.getUnmatched().get(0), command);
        } else if (argument == null || error.getValue() == null) {
            return String.valueOf(error.getMessage());
        }
        String name = argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel();
        if (argument.type().isEnum()) {
            return Stream.of(argument.type().getEnumConstants())
                    .map(constant -> constant.toString().toLowerCase(Locale.ROOT))
                    .collect(Collectors.joining(", ", name + " is one of ", ", not '" + error.getValue() + "'."));
        }
        return String.valueOf(error.getMessage())
                .replaceFirst("^Invalid value for (option '[^']*'|positional .*?\\)): ", name + ": ");
    }

    private static String unexpected(String word, CommandSpec command) {
        if (word.startsWith("-")) {
            String option = word.replaceFirst("=.*", "");
            return "There is no option " + option + "."
                    + Spelling.nearest(option, command.optionsMap().keySet());
        }
        return "'" + word + "' is one argument too many. Put a query, or a name with spaces, in quotes.";
    }
}
