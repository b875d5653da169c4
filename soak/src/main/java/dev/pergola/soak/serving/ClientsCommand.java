package dev.pergola.soak.serving;

import dev.pergola.Pergola;
import dev.pergola.http.access.Endpoint;
import dev.pergola.http.access.Token;
import dev.pergola.http.server.Server;
import dev.pergola.http.server.ServerOptions;
import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.child.DurationText;
import dev.pergola.soak.child.RunOptions;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "clients",
        description =
                "Runs many clients, some slow and some that hang up, beside a writer, against a server on loopback.",
        showDefaultValues = true)
public final class ClientsCommand implements Callable<Integer> {
    private static final Duration WARM_UP = Duration.ofSeconds(5);

    /** What was abandoned has to expire before the server can be back at its level. */
    private static final Duration IDLE_LIMIT = Duration.ofSeconds(15);

    private static final Duration TIME_TO_SETTLE = IDLE_LIMIT.multipliedBy(3);

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            defaultValue = "10m",
            converter = DurationText.class,
            description = "Such as 30s or 10m.")
    Duration duration = Duration.ZERO;

    @Option(names = "--clients", paramLabel = "N", description = "An eighth are slow, and a quarter hang up.")
    int clients = 64;

    @Mixin
    RunOptions options = new RunOptions();

    private final Token token = Token.generate();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path work = options.begin("clients");
        Path folder = work.resolve("bank");
        ServerOptions settings = ServerOptions.DEFAULT
                .with("port", 0)
                .with("idle-limit", IDLE_LIMIT)
                .with("cache-size", "8MiB")
                .with("queries.slow", "1m")
                .withAdminToken(token);
        try (Server server = Server.start(List.of(folder), settings);
                Pergola database = Pergola.open(folder)) {
            Bank.open(database);
            if (!run("Warm-up", server, WARM_UP, work)) {
                return 1;
            }
            Levels start = settle(database, Levels::holdsNothing);
            boolean right = run("Run of " + duration.toSeconds() + " s", server, duration, work);
            Levels end = settle(database, levels -> levels.isBackAt(start));
            System.out.println(
                    "\n| | Heap | Query memory | Queries | Leases | Sessions | Open files |\n|---|---|---|---|---|---|---|");
            System.out.println(start.row("before") + "\n" + end.row("after") + "\n");
            boolean sound = database.operations().check().isClean()
                    && database.execute("MATCH (a:Account) RETURN sum(a.balance)")
                                    .single()
                                    .getLong(0)
                            == Bank.TOTAL;
            if (!right || !sound || !start.holdsNothing() || !end.isBackAt(start)) {
                System.out.println("FAILED: " + (!right ? "a client's call" : !sound ? "the stored data" : "the levels")
                        + ". See " + work);
                return 1;
            }
        }
        System.out.println("No wrong answer, and the server is back at its level.");
        DurableFiles.deleteTree(work);
        return 0;
    }

    private boolean run(String name, Server server, Duration length, Path work)
            throws IOException, InterruptedException {
        Path errors = work.resolve("errors.txt");
        ProcessBuilder crowd = ChildJvm.forTiming("1g")
                .command(
                        Crowd.class,
                        errors,
                        server.urls().get(0).toString(),
                        String.valueOf(clients),
                        String.valueOf(length.toMillis()),
                        String.valueOf(options.seed()));
        crowd.environment().put(Endpoint.TOKEN_VARIABLE, token.secret());
        System.out.print(name + ": ");
        System.out.flush();
        int status = ChildJvm.await(
                crowd.redirectOutput(ProcessBuilder.Redirect.INHERIT).start());
        System.out.print(Files.readString(errors));
        return status == 0;
    }

    private static Levels settle(Pergola database, Predicate<Levels> reached) throws InterruptedException {
        long deadline = System.nanoTime() + TIME_TO_SETTLE.toNanos();
        while (true) {
            Thread.sleep(1000);
            Levels levels = Levels.of(database);
            if (reached.test(levels) || deadline - System.nanoTime() < 0) {
                return levels;
            }
        }
    }
}
