package dev.pergola.cli;

import dev.pergola.cli.terminal.Console;
import dev.pergola.http.access.AdminTokenFile;
import dev.pergola.http.access.Token;
import dev.pergola.http.server.Server;
import dev.pergola.http.server.ServerOptions;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Limit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        description = {
            "Serve databases over HTTP until interrupted.",
            "The admin token is PERGOLA_TOKEN, or else the one in the file admin-token of the first folder. "
                    + "The limits are ceilings that no request can pass; that on time is 10m unless it is set."
        },
        customSynopsis = "pergola serve DB... [OPTION]...",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ServeCommand implements Runnable {
    private final Console console;

    @Spec
    CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "DB",
            converter = DatabaseArgument.Converter.class,
            description = "Folders, each served under its name. A missing one is created.")
    List<DatabaseArgument> databases;

    @Option(names = "--port", paramLabel = "PORT", description = "${DEFAULT-VALUE} unless it is set; 0 takes any.")
    int port = ServerOptions.DEFAULT_PORT;

    @Option(names = "--host", paramLabel = "HOST", description = "The address to listen on; ${DEFAULT-VALUE}.")
    String host = ServerOptions.DEFAULT_HOST;

    @Mixin
    BudgetOptions budget;

    ServeCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        if (port < 0 || port > Character.MAX_VALUE) {
            throw new ParameterException(spec.commandLine(), "--port takes 0 to 65535, not " + port + ".");
        }
        List<Path> folders = databases.stream().map(DatabaseArgument::folder).toList();
        Token token = DatabaseArgument.tokenFromEnvironment().orElse(null);
        ServerOptions options = new ServerOptions(host, port, token, ceiling(), ServerOptions.DEFAULT_GRACE);
        try (Server server = Server.start(folders, options)) {
            if (!server.address().getAddress().isLoopbackAddress()) {
                console.warn("Other machines can reach " + host + ", and tokens and data travel unencrypted.");
            }
            if (token == null) {
                console.note("The admin token is in " + AdminTokenFile.in(folders.get(0)));
            }
            server.urls().forEach(url -> console.note("Serving " + url));
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            console.note("Stopped.");
        }
    }

    private Budget ceiling() {
        Budget ceiling = ServerOptions.DEFAULT_CEILING;
        for (Map.Entry<Limit, Long> limit : budget.given().entrySet()) {
            ceiling = ceiling.with(limit.getKey(), limit.getValue());
        }
        return ceiling;
    }
}
