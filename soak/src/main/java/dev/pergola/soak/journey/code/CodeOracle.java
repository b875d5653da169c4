package dev.pergola.soak.journey.code;

import dev.pergola.query.budget.Limit;
import dev.pergola.soak.journey.Adjacency.Way;
import dev.pergola.soak.journey.Answer;
import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.Oracle;
import dev.pergola.soak.journey.Query;
import dev.pergola.soak.journey.blocks.Blocks;
import dev.pergola.soak.journey.blocks.Fields;
import dev.pergola.soak.journey.blocks.OracleGraph;
import dev.pergola.soak.journey.blocks.OracleGraph.Route;
import dev.pergola.soak.journey.code.Use.Kind;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The code journey's answers. It knows nothing of batches: its graph moves from one whole revision to the next. */
final class CodeOracle implements Oracle {
    private static final Route<Use> CALLEES = route(Way.OUT, Kind.CALLS);
    private static final Route<Use> DEPENDENTS =
            new Route<>(Way.IN, use -> use.kind() != Kind.DECLARES && use.kind() != Kind.IMPORTS);
    private static final int IMPACT_HOPS = 6;
    private static final int IMPACT_ROWS = 10_000;

    private final Revisions revisions;
    private final Codebase code;
    private final OracleGraph<Use> graph;
    private int published;

    CodeOracle(Revisions revisions) {
        this.revisions = revisions;
        this.code = revisions.code();
        this.graph = new OracleGraph<>(code, code::vertex);
    }

    @Override
    public Map<String, Object> ordinaryInput(Query query, RandomGenerator random) {
        return input(query, code.blocks().any(random), random);
    }

    @Override
    public List<Input> specialInputs(Query query) {
        List<Input> inputs = new ArrayList<>();
        int partialType = Codebase.SYMBOLS.first();
        int last = code.blocks().count() - 1;
        // Only the first two uses of a symbol, among its calls, are ever replaced.
        int recursive = IntStream.range(partialType, partialType + Codebase.SYMBOLS.size())
                .filter(symbol -> code.edge(Codebase.useOf(symbol, 2)).target() == symbol)
                .findFirst()
                .orElseThrow();
        int missing = code.blocks().vertices() + partialType;
        for (int symbol : List.of(Codebase.hub(last), partialType, recursive, missing)) {
            inputs.add(new Input(Input.Kind.AWKWARD, about(query, symbol, true)));
        }
        inputs.add(Input.exceeding(Limit.EXPANDED_EDGES, 10, inputs.get(0).parameters()));
        for (int i = 0; i < 20; i++) {
            inputs.add(new Input(Input.Kind.SAME_AT_EVERY_TIER, input(query, 0, Draws.of("same", i))));
        }
        return inputs;
    }

    @Override
    public void advanceTo(long change) {
        while (published < revisions.publishedAfter(change)) {
            for (Revisions.Replacement replacement : revisions.all(++published)) {
                graph.remove(replacement.old());
                graph.add(replacement.next());
            }
        }
    }

    @Override
    public Answer answer(Query query, Map<String, Object> parameters) {
        if (query.equals(CodeJourney.SEARCH)) {
            return aroundHits(
                    List.of(Fields.value(parameters, "words", String.class).split(" ", -1)));
        }
        int symbol = Names.vertexOf(Fields.value(parameters, "key", String.class));
        if (query.equals(CodeJourney.DEFINITION)) {
            return definition(symbol);
        }
        return query.equals(CodeJourney.CALLS) ? calls(symbol) : impact(symbol);
    }

    private Answer definition(int symbol) {
        List<Use> references = graph.edges(symbol, route(Way.IN, Kind.REFERENCES));
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Use declaration : graph.edges(symbol, route(Way.IN, Kind.DECLARES))) {
            Map<String, Object> file = code.vertex(declaration.source());
            Object path = file.get("path");
            Object generated = file.get("generated");
            if (references.isEmpty()) {
                rows.add(Answer.row(null, null, null, path, generated, declaration.line()));
            }
            for (Use use : references) {
                rows.add(
                        Answer.row(use.id(), Names.key(use.source()), use.line(), path, generated, declaration.line()));
            }
        }
        return Answer.anyOf(rows, 1_000);
    }

    private Answer calls(int symbol) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        graph.reach(symbol, CALLEES, 3).keySet().forEach(other -> rows.add(Answer.row(Names.key(other), "callee")));
        graph.reach(symbol, route(Way.IN, Kind.CALLS), 3)
                .keySet()
                .forEach(other -> rows.add(Answer.row(Names.key(other), "caller")));
        return Answer.anyOf(rows, 1_000);
    }

    /** Six hops may reach most of the graph. If fewer fill the limit, it looks no farther than the rows say they lie. */
    private Answer impact(int symbol) {
        return rows -> {
            int farthest = rows.stream()
                    .mapToInt(row -> row.get(2) instanceof Long hops ? hops.intValue() : 0)
                    .max()
                    .orElse(0);
            Int2IntMap near = graph.reach(symbol, DEPENDENTS, Math.min(farthest, IMPACT_HOPS));
            Int2IntMap hops = near.size() >= IMPACT_ROWS || farthest >= IMPACT_HOPS
                    ? near
                    : graph.reach(symbol, DEPENDENTS, IMPACT_HOPS);
            return OracleGraph.rowForEach(
                            hops.keySet(),
                            IMPACT_ROWS,
                            affected -> Answer.row(affected, Codebase.TESTS.has(affected), hops.get(affected)))
                    .judge(rows);
        };
    }

    /** No input has more than 1,000 hits, so their ranking does not matter. */
    private Answer aroundHits(List<String> words) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        IntStream.range(0, code.blocks().count())
                .map(block -> block * Blocks.VERTICES + Codebase.SYMBOLS.first())
                .filter(first -> words.contains(Names.project(first)))
                .flatMap(first -> IntStream.range(first, first + Codebase.SYMBOLS.size()))
                .filter(symbol -> Names.words(symbol).containsAll(words))
                .forEach(hit ->
                        graph.reach(hit, CALLEES, 2).keySet().forEach(related -> rows.add(Answer.row(hit, related))));
        return Answer.anyOf(rows, rows.size());
    }

    /** One question in fifty is about the hub. */
    private static Map<String, Object> input(Query query, int block, RandomGenerator random) {
        int symbol =
                random.nextInt(50) == 0 ? Codebase.hub(block / Blocks.VERTICES) : Codebase.SYMBOLS.any(block, random);
        return about(query, symbol, random.nextBoolean());
    }

    /** A search for a verb in a project has about 800 hits, and one with the noun too about 70. */
    private static Map<String, Object> about(Query query, int symbol, boolean broad) {
        if (!query.equals(CodeJourney.SEARCH)) {
            return Map.of("key", Names.key(symbol));
        }
        List<String> words = Names.words(symbol);
        return Map.of("words", String.join(" ", broad ? List.of(words.get(0), words.get(2)) : words));
    }

    private static Route<Use> route(Way way, Kind kind) {
        return new Route<>(way, use -> use.kind() == kind);
    }
}
