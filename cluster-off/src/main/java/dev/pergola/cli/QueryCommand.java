package dev.pergola.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Rows;
import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.Reports;
import dev.pergola.cli.terminal.ResultFormat;
import dev.pergola.query.budget.Limit;
import dev.pergola.query.format.JsonValueReader;
import dev.pergola.query.syntax.ParsedStatement;
import dev.pergola.query.syntax.QueryParser;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "query",
        description = "Run statements and print their results.",
        customSynopsis = "pergola query DB [OPTION]... (TEXT | --file FILE)",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class QueryCommand implements Runnable {
    private final Console console;

    @Spec
    CommandSpec spec;

    @Parameters(
            index = "0",
            paramLabel = "DB",
            converter = DatabaseArgument.Converter.class,
            description = "A folder, or http://host:port/v1/db/NAME with PERGOLA_TOKEN set.")
    DatabaseArgument database;

    @Parameters(index = "1", arity = "0..1", paramLabel = "TEXT", description = "Statements, separated by semicolons.")
    @Nullable
    String text;

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description = "Read the statements from a file; - is standard input.")
    @Nullable
    Path file;

    @Option(names = "--graph", paramLabel = "G", description = "The graph, if the database has several.")
    @Nullable
    String graph;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or json.")
    ResultFormat format = ResultFormat.TABLE;

    @Option(names = "--raw", description = "In CSV, do not guard text that a spreadsheet would run as a formula.")
    boolean raw;

    @Option(
            names = "--param",
            paramLabel = "NAME=VALUE",
            description = "A parameter: JSON if it parses as JSON, else text. May repeat.")
    List<String> parameters = new ArrayList<>();

    @Mixin
    BudgetOptions budget;

    @Option(
            names = "--request-id",
            paramLabel = "ID",
            description = "Run the text as one transaction that commits once, however often it is sent.")
    @Nullable
    String requestId;

    private boolean printedRows;
    private boolean shown;

    QueryCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        Map<String, @Nullable Object> values = parameterValues();
        String statements = statements();
        try {
            database.use(() -> writes(statements), open -> run(open, statements, values));
        } catch (PergolaException e) {
            throw withOptionNames(e);
        }
        if (!shown) {
            Reports.silent(statements, console);
        }
    }

    private @Nullable Void run(Pergola open, String statements, Map<String, @Nullable Object> values) {
        if (format != ResultFormat.TABLE) {
            try (Rows rows = open.query(statements, values, options())) {
                print(rows);
            }
            return null;
        }
        int[] started = {0};
        try {
            open.queryEach(statements, values, options(), rows -> {
                started[0]++;
                print(rows);
            });
            return null;
        } catch (Console.OutputClosed e) {
            if (QueryParser.parse(statements).stream().skip(started[0]).anyMatch(QueryCommand::writes)) {
                throw new CodedException(
                        ErrorCode.CANCELLED,
                        "The output was closed during statement " + started[0] + ". Those after it were not run.");
            }
            throw e;
        }
    }

    private void print(Rows rows) {
        if (format == ResultFormat.TABLE && printedRows && !rows.columns().isEmpty()) {
            console.print("\n");
        }
        printedRows |= !rows.columns().isEmpty();
        format.print(rows, console, raw);
        shown |= Reports.statement(rows, console);
    }

    private QueryOptions options() {
        return budget.applyTo(
                QueryOptions.DEFAULT.withGraph(graph).withRequestId(requestId).withoutTimeout());
    }

    private Map<String, @Nullable Object> parameterValues() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (String parameter : parameters) {
            int equals = parameter.indexOf('=');
            if (equals < 1) {
                throw usage("--param takes NAME=VALUE, not '" + parameter + "'.");
            }
            String name = parameter.substring(parameter.startsWith("$") ? 1 : 0, equals);
            if (values.containsKey(name)) {
                throw usage("--param " + name + " is given twice.");
            }
            values.put(name, JsonValueReader.TAGGED.readOrText(parameter.substring(equals + 1), "--param " + name));
        }
        return values;
    }

    private String statements() {
        if (text != null && file == null) {
            return text;
        } else if (text != null || file == null) {
            throw usage("Name the database, and then give the statements either as TEXT or with --file.");
        }
        try (InputStream input = file.toString().equals("-") ? Console.input() : Files.newInputStream(file)) {
            byte[] bytes = input.readNBytes(QueryParser.MAX_TEXT_BYTES + 1);
            if (bytes.length > QueryParser.MAX_TEXT_BYTES) {
                throw new CodedException(
                        ErrorCode.LIMIT_EXCEEDED, file + " has more than the 1 MiB that a query may have. Split it.");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new CodedException(ErrorCode.INVALID_ARGUMENT, file + " is not UTF-8. Save it as UTF-8.", e);
        } catch (NoSuchFileException e) {
            throw new CodedException(ErrorCode.NOT_FOUND, "There is no file " + file + ".", e);
        } catch (IOException e) {
            throw Console.failure("read", file, e);
        }
    }

    private static boolean writes(String statements) {
        return QueryParser.parse(statements).stream().anyMatch(QueryCommand::writes);
    }

    private static boolean writes(ParsedStatement parsed) {
        return parsed.statement().writes();
    }

    /** The engine names a limit by its key, and here it is raised by an option. */
    private static PergolaException withOptionNames(PergolaException e) {
        if (e.errorCode() != ErrorCode.BUDGET_EXCEEDED && e.errorCode() != ErrorCode.TIMEOUT) {
            return e;
        }
        String message = String.valueOf(e.getMessage());
        for (Limit limit : Limit.values()) {
            message = message.replaceAll(
                    "\\b" + limit.key() + "\\b", limit.key() + " (" + BudgetOptions.nameOf(limit) + ")");
        }
        return new PergolaException(e.errorCode(), message);
    }

    private ParameterException usage(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
