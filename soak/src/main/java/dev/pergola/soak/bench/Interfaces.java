package dev.pergola.soak.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.pekko.http.javadsl.server.Directives.complete;

import com.typesafe.config.ConfigFactory;
import dev.pergola.Pergola;
import dev.pergola.Rows;
import dev.pergola.Settings;
import dev.pergola.http.access.Endpoint;
import dev.pergola.http.access.Token;
import dev.pergola.http.client.PergolaClient;
import dev.pergola.http.server.Server;
import dev.pergola.http.server.ServerOptions;
import dev.pergola.soak.child.ProcessMemory;
import dev.pergola.soak.data.SocialGraph;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.http.javadsl.Http;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times what HTTP and the command line add to a query. */
@Command(name = "interfaces", description = "Times a short query over loopback HTTP and from the command line.")
public final class Interfaces implements Callable<Integer> {
    private interface Call {
        void make() throws IOException, InterruptedException;
    }

    private static final SocialGraph GRAPH = new SocialGraph(100_000, 1_000_000, SocialGraph.DEFAULT_SEED);
    private static final String LOOKUP = Statement.LOOKUP.text();
    private static final String ALL_EDGES = "MATCH (a)-[e]->(b) RETURN a.id, b.id, e.weight";
    private static final int COMMAND_RUNS = 5;

    /** The rows themselves would take several times as much. */
    private static final long MAX_STREAMING_BYTES = 16 << 20;

    @Option(
            names = "--calls",
            description = "Requests to warm up with; a round has a fifth. Default: ${DEFAULT-VALUE}.")
    int calls = 50_000;

    private final SplittableRandom random = new SplittableRandom(GRAPH.seed());
    private final Token token = Token.generate();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("pergola-interfaces-");
        try {
            Path database = folder.resolve("social");
            GRAPH.write(folder);
            new PergolaContender().load(GRAPH, folder, database);
            System.out.println("| Work | p50 | p95 |\n|---|---|---|");
            timeCommand("`./pergola query`, start to exit", database);
            try (Server server = ServedSession.serve(database, token)) {
                timeCommand("the same through a server", database);
                timeHttp(server.address());
                timeClient(server.urls().get(0));
            }
            return 0;
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    private static void timeCommand(String name, Path database) throws IOException, InterruptedException {
        Path launcher = Path.of(System.getProperty("pergola.root"), "pergola");
        Call command = () -> {
            Process process = new ProcessBuilder(
                            launcher.toString(), "query", database.toString(), "--param=a=7", LOOKUP)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.waitFor() != 0 || printed.lines().count() != 3) {
                throw new IllegalStateException("The command printed " + printed);
            }
        };
        command.make();
        print(name, worstRound(command, COMMAND_RUNS), 1e9, "%.2f s");
    }

    /** Both servers get the same requests, over one connection each, in alternating rounds. */
    private void timeHttp(InetSocketAddress address) throws IOException, InterruptedException {
        ActorSystem system = ActorSystem.create("empty", ConfigFactory.load());
        try (KeptConnection ours = new KeptConnection(address, "/v1/db/social/query", token);
                KeptConnection empty = new KeptConnection(serveNothing(system), "/v1/db/social/query", token)) {
            Call lookup = () -> require(ours.post(lookupBody(), "*/*"), "\"rows\":[[\"");
            Call nothing = () -> require(empty.post(lookupBody(), "*/*"), "ok");
            round(nothing, calls);
            round(lookup, calls);
            Measurement floor = Measurement.once(0, 0);
            Measurement query = floor;
            for (int round = 0; round < Timing.ROUNDS; round++) {
                floor = floor.worst(round(nothing, calls / 5));
                query = query.worst(round(lookup, calls / 5));
            }
            print("an empty Pekko HTTP route", floor, 1e3, "%.0f µs");
            print("a vertex by key over HTTP", query, 1e3, "%.0f µs");
            System.out.printf(
                    Locale.ROOT,
                    "| their ratio | %.2f | %.2f |%n",
                    (double) query.p50Nanos() / floor.p50Nanos(),
                    (double) query.p95Nanos() / floor.p95Nanos());

            Call stream = () -> require(
                    ours.post("{\"query\": \"" + ALL_EDGES + "\"}", KeptConnection.STREAM),
                    "\"rows\":" + GRAPH.edges());
            stream.make();
            print("1,000,000 rows as NDJSON", worstRound(stream, 1), 1e9, "%.2f s");
        } finally {
            system.terminate();
        }
    }

    /** The heap is that of the server and the client together, after a collection at every tenth of the rows. */
    private void timeClient(URI url) throws IOException, InterruptedException {
        try (Pergola client = PergolaClient.connect(new Endpoint(url, token), Settings.DEFAULT)) {
            Call lookup = () -> client.execute(LOOKUP, Map.of("a", random.nextInt(GRAPH.vertices())))
                    .single();
            round(lookup, calls / 2);
            print("a vertex by key through the Java client", worstRound(lookup, calls / 10), 1e3, "%.0f µs");
            Call stream = () -> readAllEdges(client, () -> {});
            stream.make();
            print("1,000,000 rows through the Java client", worstRound(stream, 1), 1e9, "%.2f s");
            long before = ProcessMemory.liveHeap();
            LongSummaryStatistics growth = new LongSummaryStatistics();
            readAllEdges(client, () -> growth.accept(ProcessMemory.liveHeap() - before));
            System.out.printf(
                    Locale.ROOT,
                    "%nWhile those rows streamed, the live heap grew by at most %.1f MiB.%n",
                    growth.getMax() / (double) (1 << 20));
            if (growth.getMax() > MAX_STREAMING_BYTES) {
                throw new IllegalStateException("Streaming held more than " + (MAX_STREAMING_BYTES >> 20) + " MiB.");
            }
        }
    }

    private static void readAllEdges(Pergola client, Runnable atEachTenth) {
        long count = 0;
        try (Rows rows = client.query(ALL_EDGES)) {
            while (rows.next()) {
                if (count++ % (GRAPH.edges() / 10) == 0) {
                    atEachTenth.run();
                }
            }
        }
        if (count != GRAPH.edges()) {
            throw new IllegalStateException("The client read " + count + " rows.");
        }
    }

    private static InetSocketAddress serveNothing(ActorSystem system) {
        return Http.get(system)
                .newServerAt(ServerOptions.DEFAULT.host(), 0)
                .bind(complete("ok"))
                .toCompletableFuture()
                .join()
                .localAddress();
    }

    private String lookupBody() {
        return "{\"query\": \"" + LOOKUP + "\", \"params\": {\"a\": " + random.nextInt(GRAPH.vertices()) + "}}";
    }

    private static void require(String reply, String part) {
        if (!reply.contains(part)) {
            throw new IllegalStateException("The reply lacks " + part + ": " + reply);
        }
    }

    private static Measurement worstRound(Call call, int count) throws IOException, InterruptedException {
        Measurement worst = round(call, count);
        for (int round = 1; round < Timing.ROUNDS; round++) {
            worst = worst.worst(round(call, count));
        }
        return worst;
    }

    private static Measurement round(Call call, int count) throws IOException, InterruptedException {
        long[] nanos = new long[Math.max(1, count)];
        for (int i = 0; i < nanos.length; i++) {
            long start = System.nanoTime();
            call.make();
            nanos[i] = System.nanoTime() - start;
        }
        return Measurement.ofRound(nanos, 0);
    }

    private static void print(String name, Measurement time, double nanosPerUnit, String format) {
        System.out.printf(
                Locale.ROOT,
                "| %s | " + format + " | " + format + " |%n",
                name,
                time.p50Nanos() / nanosPerUnit,
                time.p95Nanos() / nanosPerUnit);
    }
}
