package dev.pergola.soak.journey.evidence;

import static dev.pergola.soak.journey.Input.number;

import dev.pergola.query.budget.Limit;
import dev.pergola.soak.journey.Adjacency;
import dev.pergola.soak.journey.Adjacency.Way;
import dev.pergola.soak.journey.Answer;
import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.Oracle;
import dev.pergola.soak.journey.Query;
import dev.pergola.soak.journey.blocks.Fields;
import dev.pergola.soak.journey.blocks.OracleGraph;
import dev.pergola.soak.journey.blocks.OracleGraph.Route;
import dev.pergola.soak.journey.evidence.Belief.Kind;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The evidence journey's answers, by listing trails. */
final class CorpusOracle implements Oracle {
    private static final Set<Kind> EVIDENCE = EnumSet.of(Kind.ASSERTS, Kind.SUPPORTED_BY);
    private static final Set<Kind> FROM_ALIAS = EnumSet.of(Kind.ALIAS_OF, Kind.ASSERTS, Kind.SUPPORTED_BY);
    private static final Comparator<List<Belief>> BEST_FIRST = Comparator.<List<Belief>>comparingInt(
                    chain -> -chain.stream().mapToInt(Belief::percent).min().orElseThrow())
            .thenComparing(chain -> chain.stream().mapToLong(Belief::id).toArray(), Arrays::compare);
    private static final int MISSING = Integer.MAX_VALUE;

    private final Corpus corpus;
    private final CorpusUpdates updates;
    private final OracleGraph<Belief> graph;
    private long applied;

    CorpusOracle(Corpus corpus) {
        this.corpus = corpus;
        this.updates = new CorpusUpdates(corpus);
        this.graph = new OracleGraph<>(corpus, corpus::vertex);
    }

    /** Half of all aliases have no chain to a given source, so most such pairs are drawn again. */
    @Override
    public Map<String, Object> ordinaryInput(Query query, RandomGenerator random) {
        Map<String, Object> parameters = input(query, corpus.blocks().any(random), random);
        boolean again = query.equals(EvidenceJourney.BEST_CHAIN)
                && random.nextInt(10) > 0
                && chainLength(parameters) == Adjacency.OUT_OF_REACH;
        return again ? ordinaryInput(query, random) : parameters;
    }

    @Override
    public List<Input> specialInputs(Query query) {
        List<Input> inputs = new ArrayList<>();
        // Today; the first day of any edge; the day before it; and a day by which every edge with an end has ended.
        for (int days : List.of(0, -10 * Corpus.YEAR, -10 * Corpus.YEAR - 1, 6 * Corpus.YEAR)) {
            for (Map<String, Object> parameters : awkward(query)) {
                inputs.add(new Input(Input.Kind.AWKWARD, asOf(Corpus.TODAY + days, 0.0, parameters)));
            }
        }
        inputs.add(Input.exceeding(Limit.EXPANDED_EDGES, 1, inputs.get(0).parameters()));
        if (query.equals(EvidenceJourney.CHAINS)) {
            inputs.add(
                    new Input(Input.Kind.OVER_BUDGET, asOf(Corpus.TODAY, 0.5, Fields.of("entity", Corpus.THEORIST))));
        }
        for (int i = 0; i < 20; i++) {
            inputs.add(new Input(Input.Kind.SAME_AT_EVERY_TIER, input(query, 0, Draws.of("same", i))));
        }
        return inputs;
    }

    @Override
    public void advanceTo(long change) {
        while (applied < change) {
            CorpusUpdates.Delta delta = updates.delta(++applied);
            delta.added().forEach(graph::add);
            delta.revised().forEach(graph::replace);
            delta.retracted().forEach(graph::remove);
        }
    }

    @Override
    public Answer answer(Query query, Map<String, Object> parameters) {
        if (query.equals(EvidenceJourney.CHAINS)) {
            return chains(number(parameters, "entity"), route(EVIDENCE, parameters));
        } else if (query.equals(EvidenceJourney.STANCES)) {
            return stances(parameters);
        }
        return bestChain(parameters);
    }

    private Answer chains(int entity, Route<Belief> route) {
        return Answer.members(countChains(entity, new ArrayList<>(), route, 100), row -> {
            if (!(row.get(0) instanceof Long source) || !corpus.isDocument(source.intValue())) {
                return false;
            }
            List<Belief> chain = graph.walkOf(row.get(1), entity, source.intValue(), route);
            return !chain.isEmpty() && chain.size() <= 4 && Set.copyOf(chain).size() == chain.size();
        });
    }

    /** The trails of up to four edges that begin as given and end at a document, or {@code most} if there are more. */
    private int countChains(int at, List<Belief> trail, Route<Belief> route, int most) {
        int count = corpus.isDocument(at) ? 1 : 0;
        for (Belief edge : trail.size() < 4 ? graph.edges(at, route) : List.<Belief>of()) {
            if (count < most && !trail.contains(edge)) {
                trail.add(edge);
                count += countChains(edge.target(), trail, route, most - count);
                trail.remove(trail.size() - 1);
            }
        }
        return count;
    }

    private Answer stances(Map<String, Object> parameters) {
        Route<Belief> support = route(EnumSet.of(Kind.SUPPORTED_BY), parameters);
        Route<Belief> either = route(EnumSet.of(Kind.SUPPORTED_BY, Kind.CONTRADICTS), parameters);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Belief stance : graph.edges(number(parameters, "claim"), either)) {
            for (Belief edge : graph.edges(stance.target(), support)) {
                if (corpus.isDocument(edge.target())) {
                    rows.add(Answer.row(
                            stance.id(),
                            stance.label(),
                            stance.confidence(),
                            stance.provenance(),
                            stance.target(),
                            edge.id(),
                            edge.confidence(),
                            Belief.moment(edge.fromDay()),
                            edge.validTo(),
                            edge.provenance(),
                            edge.target(),
                            Corpus.document(edge.target())));
                }
            }
        }
        return Answer.anyOf(rows, 500);
    }

    private int chainLength(Map<String, Object> parameters) {
        return graph.distance(alias(parameters), number(parameters, "source"), route(FROM_ALIAS, parameters), 6);
    }

    private static int alias(Map<String, Object> parameters) {
        return Integer.parseInt(Fields.value(parameters, "alias", String.class).split(" ", 2)[1]);
    }

    private Answer bestChain(Map<String, Object> parameters) {
        int length = chainLength(parameters);
        if (length == Adjacency.OUT_OF_REACH) {
            return Answer.inOrder(List.of());
        }
        int alias = alias(parameters);
        int source = number(parameters, "source");
        Route<Belief> route = route(FROM_ALIAS, parameters);
        Int2IntMap hops = graph.reach(alias, route, length - 1);
        hops.put(alias, 0);
        List<Belief> best = shortestChains(source, length, hops, new Route<>(Way.IN, route.follows()))
                .min(BEST_FIRST)
                .orElseThrow();
        return Answer.inOrder(List.of(Answer.row(graph.path(best))));
    }

    /** Goes back from a vertex, each time to one that is a hop nearer the start. */
    private Stream<List<Belief>> shortestChains(int end, int length, Int2IntMap hops, Route<Belief> back) {
        if (length == 0) {
            return Stream.of(List.of());
        }
        return graph.edges(end, back).stream()
                .filter(edge -> hops.getOrDefault(edge.source(), -1) == length - 1)
                .flatMap(edge -> shortestChains(edge.source(), length - 1, hops, back)
                        .map(chain ->
                                Stream.concat(chain.stream(), Stream.of(edge)).toList()));
    }

    private static Route<Belief> route(Set<Kind> kinds, Map<String, Object> parameters) {
        long day = LocalDate.parse(Fields.value(parameters, "at", String.class).split("T", 2)[0])
                .toEpochDay();
        double confidence = Fields.value(parameters, "confidence", Double.class);
        return new Route<>(
                Way.OUT,
                edge -> kinds.contains(edge.kind())
                        && edge.confidence() >= confidence
                        && edge.fromDay() <= day
                        && day < edge.untilDay());
    }

    private static Map<String, Object> input(Query query, int block, RandomGenerator random) {
        Map<String, Object> start;
        if (query.equals(EvidenceJourney.CHAINS)) {
            start = Fields.of("entity", Corpus.ENTITIES.popular(block, random));
        } else if (query.equals(EvidenceJourney.STANCES)) {
            start = Fields.of("claim", Corpus.CLAIMS.popular(block, random));
        } else {
            start = between(Corpus.ALIASES.any(block, random), Corpus.SOURCES.popular(block, random));
        }
        return asOf(Corpus.TODAY - random.nextInt(2 * Corpus.YEAR), random.nextInt(50, 66) / 100.0, start);
    }

    private static List<Map<String, Object>> awkward(Query query) {
        if (query.equals(EvidenceJourney.CHAINS)) {
            return Stream.of(Corpus.ENTITIES.best(), MISSING)
                    .map(entity -> Fields.of("entity", entity))
                    .toList();
        } else if (query.equals(EvidenceJourney.STANCES)) {
            return Stream.of(Corpus.CLAIMS.best(), Corpus.CIRCLE.first(), MISSING)
                    .map(claim -> Fields.of("claim", claim))
                    .toList();
        }
        int aliasOfAlias = Corpus.ALIASES.first() + 9;
        return List.of(
                between(aliasOfAlias, Corpus.SOURCES.best()),
                between(aliasOfAlias, Corpus.CIRCLE.first()),
                between(aliasOfAlias, MISSING),
                between(MISSING, Corpus.SOURCES.first()));
    }

    private static Map<String, Object> between(int alias, int source) {
        return Fields.of("alias", Corpus.aliasName(alias), "source", source);
    }

    private static Map<String, Object> asOf(int day, double confidence, Map<String, Object> start) {
        Map<String, Object> parameters = Fields.of("at", Belief.moment(day), "confidence", confidence);
        parameters.putAll(start);
        return parameters;
    }
}
