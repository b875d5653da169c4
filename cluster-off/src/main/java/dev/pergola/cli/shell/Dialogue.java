package dev.pergola.cli.shell;

import dev.pergola.Rows;
import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.Reports;
import dev.pergola.cli.terminal.ResultFormat;
import dev.pergola.query.format.JsonValueReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries out what the user enters, statements and the shell's own commands, wherever it comes from. */
final class Dialogue {
    private static final String HELP = """
            End a statement with ; to run it. Tab completes, and Ctrl-C cancels.
              \\format table|csv|json   how results are printed
              \\param NAME=VALUE        sets $NAME: JSON if it parses as JSON, else text
              \\timing                  turns the timing of statements on or off
              help                     shows this
              quit                     leaves, as Ctrl-D does
            To look around: SHOW GRAPHS; SHOW LABELS; DESCRIBE GRAPH; SHOW INDEXES; SHOW TABLES;
            """;

    private static final Set<String> WORDS = Set.of("help", "quit", "exit");

    private final Connection connection;
    private final Console console;
    private final Map<String, @Nullable Object> parameters = new HashMap<>();
    private ResultFormat format;
    private boolean timing;
    private volatile @Nullable Rows printing;

    Dialogue(Connection connection, Console console, ResultFormat format, boolean timing) {
        this.connection = connection;
        this.console = console;
        this.format = format;
        this.timing = timing;
    }

    /** Whether it is one of the shell's own commands, which end with their line. Other shells start theirs with : or a point. */
    static boolean isCommand(String input) {
        return input.strip().matches("(?s)[\\\\:.].*")
                || WORDS.contains(bare(input).toLowerCase(Locale.ROOT));
    }

    /** Returns false if the user asks to leave. */
    boolean enter(String input) {
        if (isCommand(input)) {
            return command(bare(input));
        }
        long start = System.nanoTime();
        long[] rowCount = {-1};
        boolean[] shown = {false};
        connection.run(input, parameters, rows -> {
            shown[0] |= print(rows);
            rowCount[0] = rows.columns().isEmpty()
                    ? rowCount[0]
                    : rows.summary().counters().rows();
        });
        if (!shown[0]) {
            Reports.silent(input, console);
        }
        if (timing) {
            String rows = rowCount[0] < 0 ? "Done" : Reports.count(rowCount[0], "row", "rows");
            console.note(
                    String.format(Locale.ROOT, "%s in %,.1f ms.", rows, (double) (System.nanoTime() - start) / 1e6));
        }
        return true;
    }

    /** Ends the result that is being printed, from any thread. */
    void stopPrinting() {
        Rows rows = printing;
        if (rows != null) {
            rows.close();
        }
    }

    private boolean print(Rows rows) {
        printing = rows;
        try {
            if (rows.columns().isEmpty()) {
                rows.toList();
            } else {
                format.print(rows, console, false);
            }
            return Reports.statement(rows, console);
        } finally {
            printing = null;
        }
    }

    private boolean command(String line) {
        String[] words = line.split("\\s+", 2);
        String argument = words.length > 1 ? words[1] : "";
        switch (words[0].toLowerCase(Locale.ROOT).replaceFirst("^[:.]", "\\\\")) {
            case "quit", "exit", "\\q", "\\quit", "\\exit" -> {
                return false;
            }
            case "help", "\\?", "\\h", "\\help" -> console.note(HELP.stripTrailing());
            case "\\timing" -> {
                timing = argument.isEmpty() ? !timing : !argument.equalsIgnoreCase("off");
                console.note(timing ? "Timing is on." : "Timing is off.");
            }
            case "\\format" ->
                format = Arrays.stream(ResultFormat.values())
                        .filter(known -> known.name().equalsIgnoreCase(argument))
                        .findAny()
                        .orElseThrow(() -> mistake("\\format takes table, csv or json."));
            case "\\param" -> {
                int equals = argument.indexOf('=');
                if (equals < 1) {
                    throw mistake("\\param takes NAME=VALUE.");
                }
                parameters.put(
                        argument.substring(argument.startsWith("$") ? 1 : 0, equals)
                                .strip(),
                        JsonValueReader.TAGGED.readOrText(
                                argument.substring(equals + 1).strip(), "The value"));
            }
            default -> throw mistake("There is no command " + words[0] + ". Type help for the list.");
        }
        return true;
    }

    private static String bare(String input) {
        String text = input.strip();
        return text.endsWith(";") ? text.substring(0, text.length() - 1) : text;
    }

    private static CodedException mistake(String message) {
        return new CodedException(ErrorCode.INVALID_ARGUMENT, message);
    }
}
