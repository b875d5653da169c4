package dev.pergola.soak.journey.all;

import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.Rows;
import dev.pergola.query.budget.Counters;
import dev.pergola.soak.child.DataCache;
import dev.pergola.soak.figure.Percentiles;
import dev.pergola.soak.journey.Fixture;
import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.Journey;
import dev.pergola.soak.journey.Judgement;
import dev.pergola.soak.journey.Oracle;
import dev.pergola.soak.journey.Query;
import dev.pergola.soak.journey.Tier;
import dev.pergola.soak.journey.peer.Neo4jComparison;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A look at one journey in one process, for whoever works on the engine. The gate measures with more care. */
@Command(name = "journey", description = "Has the oracle judge one journey's queries, and shows their plans and costs.")
public final class JourneyCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "NAME",
            converter = Journeys.Name.class,
            description = "social, topology, evidence, code or tables.")
    Journey journey = Journeys.ALL.get(0);

    @Option(names = "--tier", paramLabel = "TIER", description = "quick, small or gate; by default quick.")
    Tier tier = Tier.QUICK;

    @Option(names = "--samples", paramLabel = "N", description = "Ordinary inputs for each query; by default 1000.")
    int samples = 1000;

    @Option(names = "--query", paramLabel = "ID", description = "Only this query; may repeat.")
    List<String> only = List.of();

    @Option(names = "--neo4j", description = "Has the oracle judge Neo4j's rows too.")
    boolean neo4j;

    @Mixin
    DataCache cache = new DataCache();

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Query> queries = journey.queries().stream()
                .filter(query -> only.isEmpty() || only.contains(query.id()))
                .toList();
        if (samples < 1 || queries.size() < Set.copyOf(only).size()) {
            System.err.println("Give one sample or more, and queries among "
                    + journey.queries().stream().map(Query::id).toList() + ".");
            return 2;
        }
        Fixture fixture = new Fixture(journey, tier, cache.folder());
        Path store = fixture.database();
        Oracle oracle = journey.oracle(fixture.tier());
        boolean right = true;
        try (Pergola database = Pergola.open(store)) {
            for (Query query : queries) {
                List<Input> inputs = fixture.inputsToJudge(query, samples);
                String plan = query.plan(database, inputs.get(0));
                System.out.println(plan);
                if (!query.takesAccessPath(plan)) {
                    System.out.println(query.id() + " does not keep to " + query.accessPath());
                    right = false;
                }
                right &= show("Pergola", Judgement.of(oracle, query, inputs, input -> query.runTwice(database, input)));
                if (right && !query.isRefused()) {
                    showCosts(
                            database,
                            query,
                            inputs.stream()
                                    .filter(input -> input.kind() == Input.Kind.SAMPLE)
                                    .toList());
                }
            }
        }
        if (neo4j) {
            List<Judgement> judgements =
                    Neo4jComparison.run(fixture, oracle, samples).orElse(List.of());
            if (judgements.isEmpty()) {
                System.out.println("Neo4j: NOT_RUN");
            }
            for (Judgement judgement : judgements) {
                right &= show("Neo4j", judgement);
            }
        }
        return right ? 0 : 1;
    }

    private static boolean show(String engine, Judgement judgement) {
        System.out.printf(
                "%s on %s: %d inputs, %d with rows, %d rows, %d mismatches%n",
                judgement.query(),
                engine,
                judgement.inputs(),
                judgement.answered(),
                judgement.rows(),
                judgement.mismatches());
        judgement.examples().forEach(System.out::println);
        return judgement.mismatches() == 0;
    }

    private static void showCosts(Pergola database, Query query, List<Input> inputs) {
        QueryOptions options = query.options();
        long[] micros = new long[inputs.size()];
        long[] edges = new long[inputs.size()];
        long[] memory = new long[inputs.size()];
        for (int i = 0; i < inputs.size(); i++) {
            long start = System.nanoTime();
            try (Rows rows = database.query(query.text(), inputs.get(i).parameters(), options)) {
                rows.toList();
                micros[i] = (System.nanoTime() - start) / 1000;
                Counters counters = rows.summary().counters();
                edges[i] = counters.expandedEdges();
                memory[i] = counters.peakMemoryBytes() >> 10;
            }
        }
        System.out.printf(
                "  p50, p95, p99, most: %s microseconds; %s expanded edges; %s KiB%n%n",
                percentiles(micros), percentiles(edges), percentiles(memory));
    }

    private static List<Long> percentiles(long[] values) {
        Percentiles of = Percentiles.of(values);
        return List.of(of.p50(), of.p95(), of.p99(), of.max());
    }
}
