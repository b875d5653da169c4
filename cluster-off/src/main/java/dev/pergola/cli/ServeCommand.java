package dev.pergola.cli;

import dev.pergola.cli.terminal.Console;
import dev.pergola.http.access.AdminTokenFile;
import dev.pergola.http.access.Endpoint;
import dev.pergola.http.access.Token;
import dev.pergola.http.server.Server;
import dev.pergola.http.server.ServerOptions;
import dev.pergola.query.budget.Limit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
        customSynopsis = "pergola serve [DB]... [OPTION]...",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ServeCommand implements Runnable {
    private final Console console;

    @Spec
    CommandSpec spec;

    @Parameters(
            arity = "0..*",
            paramLabel = "DB",
            converter = DatabaseArgument.Converter.class,
            description = "Folders, each served under its name. A missing one is created.")
    List<DatabaseArgument> databases = new ArrayList<>();

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The settings, in HOCON. Options here go before them.")
    @Nullable
    Path config;

    @Option(names = "--port", paramLabel = "PORT", description = "7450 unless it is set; 0 takes any.")
    @Nullable
    Integer port;

    @Option(
            names = "--host",
            paramLabel = "HOST",
            description = "The address to listen on; 127.0.0.1 unless it is set.")
    @Nullable
    String host;

    @Mixin
    BudgetOptions budget;

    ServeCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        if (port != null && (port < 0 || port > Character.MAX_VALUE)) {
            throw new ParameterException(spec.commandLine(), "--port takes 0 to 65535, not " + port + ".");
        }
        Token token = Endpoint.tokenFromEnvironment().orElse(null);
        ServerOptions options = options().withAdminToken(token);
        List<Path> folders = Stream.concat(
                        databases.stream().map(DatabaseArgument::folder), options.databases().stream())
                .toList();
        if (folders.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "Name a folder to serve: as DB, or in the settings.");
        }
        try (Server server = Server.start(folders, options)) {
            if (options.keyStore() == null && !server.address().getAddress().isLoopbackAddress()) {
                console.warn("Other machines can reach " + options.host()
                        + ", and tokens and data travel unencrypted. Set tls.key-store.");
            }
            if (token == null) {
                console.note("The admin token is in " + AdminTokenFile.in(folders.get(0)));
                console.note("With it, sign in to the workbench at "
                        + server.urls().get(0).resolve("/"));
            }
            server.urls().forEach(url -> console.note("Serving " + url));
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            console.note("Stopped.");
        }
    }

    private ServerOptions options() {
        ServerOptions options = config == null ? ServerOptions.DEFAULT : ServerOptions.read(config);
        options = host == null ? options : options.with("host", host);
        options = port == null ? options : options.with("port", port);
        for (Map.Entry<Limit, Long> limit : budget.given().entrySet()) {
            options = options.withCeiling(limit.getKey(), limit.getValue());
        }
        return options;
    }
}
