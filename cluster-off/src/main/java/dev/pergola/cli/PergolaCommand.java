package dev.pergola.cli;

import dev.pergola.PergolaException;
import dev.pergola.cli.terminal.Console;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** Runs one command, and turns its outcome into an exit status and at most one {@code code: message}. */
@Command(name = "pergola", description = "A transactional property-graph database.")
final class PergolaCommand {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int WRONG_USAGE = 2;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private PergolaCommand() {}

    static int run(String[] arguments, Console console) {
        try {
            requireDecoded(arguments);
            execute(commands(console), arguments, console);
            console.flush();
            return DONE;
        } catch (ParameterException e) {
            console.error(ErrorCode.INVALID_ARGUMENT, UsageErrors.describe(e));
            return WRONG_USAGE;
        } catch (Console.OutputClosed e) {
            return DONE;
        } catch (PergolaException e) {
            console.error(e.errorCode(), String.valueOf(e.getMessage()));
        } catch (CodedException e) {
            console.error(e.code(), String.valueOf(e.getMessage()));
        } catch (OutOfMemoryError e) {
            console.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The Java heap is full. Give it more, such as with PERGOLA_JAVA_OPTS=-Xmx4g.");
        } catch (RuntimeException | Error e) {
            LoggerFactory.getLogger(PergolaCommand.class).debug("The command failed unexpectedly.", e);
            console.error(
                    ErrorCode.INTERNAL_ERROR,
                    e + ". This is a fault in Pergola. For its stack trace, set PERGOLA_JAVA_OPTS="
                            + "-Dorg.slf4j.simpleLogger.log.dev.pergola=debug.");
        }
        return FAILED;
    }

    private static CommandLine commands(Console console) {
        CommandLine commands = new CommandLine(new PergolaCommand());
        for (Runnable command : List.of(
                new DemoCommand(console),
                new ImportCommand(console),
                new ExportCommand(console),
                new QueryCommand(console),
                new ShellCommand(console),
                new ServeCommand(console),
                new TokenCommand(console),
                new OverviewCommand(console),
                new CheckCommand(console),
                new MaintenanceCommand(console),
                new JobsCommand(console),
                new BackupCommand(console),
                new VerifyCommand(console),
                new RestoreCommand(console))) {
            commands.addSubcommand(command);
        }
        return commands.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    }

    private static void execute(CommandLine commands, String[] arguments, Console console) {
        List<CommandLine> named =
                commands.parseArgs(withHelpAsOption(commands, arguments)).asCommandLineList();
        CommandLine chosen = named.get(named.size() - 1);
        if (named.stream().anyMatch(CommandLine::isUsageHelpRequested)) {
            console.print(chosen.getUsageMessage(CommandLine.Help.Ansi.OFF));
        } else if (commands.isVersionHelpRequested()) {
            console.print("pergola " + PergolaCommand.class.getPackage().getImplementationVersion() + "\n");
        } else if (chosen.getCommand() instanceof Runnable command) {
            command.run();
        } else {
            throw new ParameterException(commands, UsageErrors.nameOneOf(commands.getCommandSpec()));
        }
    }

    /** {@code help} and {@code help COMMAND} stand for the option. Any other first word must be a command. */
    private static String[] withHelpAsOption(CommandLine commands, String[] arguments) {
        boolean help = arguments.length > 0 && arguments[0].equals("help");
        String[] read = help
                ? Stream.concat(Stream.of(arguments).skip(1), Stream.of("--help"))
                        .toArray(String[]::new)
                : arguments;
        if (read.length > 0
                && !read[0].startsWith("-")
                && !commands.getSubcommands().containsKey(read[0])) {
            throw new ParameterException(commands, UsageErrors.unknownCommand(read[0], commands.getCommandSpec()));
        }
        return read;
    }

    /** The JVM decodes arguments by the locale, and puts U+FFFD for what it cannot decode. */
    private static void requireDecoded(String[] arguments) {
        String encoding = System.getProperty("sun.jnu.encoding", "UTF-8");
        if (!encoding.equals("UTF-8") && Stream.of(arguments).anyMatch(argument -> argument.contains("\uFFFD"))) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT,
                    "An argument has characters that the locale's encoding (" + encoding
                            + ") lacks. Set LC_ALL=C.UTF-8.");
        }
    }
}
