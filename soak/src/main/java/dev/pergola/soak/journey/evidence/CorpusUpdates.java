package dev.pergola.soak.journey.evidence;

import dev.pergola.Statements;
import dev.pergola.soak.journey.Answer;
import dev.pergola.soak.journey.Change;
import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.Updates;
import dev.pergola.soak.journey.blocks.Blocks;
import dev.pergola.soak.journey.blocks.Expectations;
import dev.pergola.soak.journey.blocks.Fields;
import dev.pergola.soak.journey.blocks.Schedule;
import dev.pergola.soak.journey.evidence.Belief.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * 200 mutations a second, and 10,000 at once every 30 minutes. A unit of twenty adds four claims with three edges each,
 * revises three edges, and retracts a piece of evidence from an added claim. So the graph grows, by 40 vertices and 110
 * edges a second.
 */
record CorpusUpdates(Corpus corpus) implements Updates {
    /** What some units do, in this order. */
    record Delta(List<Map<String, Object>> claims, List<Belief> added, List<Belief> revised, List<Belief> retracted) {}

    private static final Schedule SCHEDULE = new Schedule(Duration.ofMinutes(30));
    private static final int UNITS_IN_LARGE = 500;
    private static final int CLAIMS = 4;
    private static final int EDGES_PER_CLAIM = 3;
    private static final int REVISIONS = 3;
    private static final int MUTATIONS = CLAIMS * (1 + EDGES_PER_CLAIM) + REVISIONS + 1;

    private static final String EDGE = "(:Knowledge {id: x.source})-[e {id: x.id}]->(:Knowledge {id: x.target})";
    private static final List<String> STATEMENTS = List.of(
            "FOR x IN $claims INSERT (:Knowledge:Claim {id: x.id, predicate: x.predicate})",
            insert(Kind.ASSERTS),
            insert(Kind.SUPPORTED_BY),
            insert(Kind.CONTRADICTS),
            "FOR x IN $revised MATCH " + EDGE
                    + " SET e.confidence = x.confidence, e.validTo = CAST(x.validTo AS DATETIME)",
            "FOR x IN $retracted MATCH " + EDGE + " DELETE e");

    @Override
    public Change change(long number) {
        Delta delta = delta(number);
        Map<String, Object> parameters = Fields.of(
                "claims", delta.claims(),
                "revised", Fields.parameters(delta.revised()),
                "retracted", Fields.parameters(delta.retracted()));
        for (Kind kind : List.of(Kind.ASSERTS, Kind.SUPPORTED_BY, Kind.CONTRADICTS)) {
            parameters.put(
                    kind.name(),
                    Fields.parameters(delta.added().stream()
                            .filter(edge -> edge.kind() == kind)
                            .toList()));
        }
        int units = (int) (unitsUpTo(number) - unitsUpTo(number - 1));
        return new Change(number, SCHEDULE.due(number), units * MUTATIONS, STATEMENTS, parameters);
    }

    /** Unit n retracts the last edge of claim n, which is from the same unit or an earlier one. */
    Delta delta(long number) {
        long first = unitsUpTo(number - 1);
        long end = unitsUpTo(number);
        return new Delta(
                LongStream.range(CLAIMS * first, CLAIMS * end)
                        .mapToObj(claim -> Corpus.claim(idOf(claim)))
                        .toList(),
                LongStream.range(CLAIMS * first, CLAIMS * end)
                        .boxed()
                        .flatMap(claim -> edgesOf(claim).stream())
                        .toList(),
                LongStream.range(REVISIONS * first, REVISIONS * end)
                        .mapToObj(this::revision)
                        .toList(),
                LongStream.range(first, end)
                        .mapToObj(claim -> edgesOf(claim).get(EDGES_PER_CLAIM - 1))
                        .toList());
    }

    @Override
    public List<String> violations(Statements snapshot, long change, RandomGenerator random) {
        long units = unitsUpTo(change);
        long claims = CLAIMS * units;
        Expectations expect = new Expectations(snapshot);
        expect.count("Every claim is counted", "(:Claim)", corpus.claims() + claims);
        expect.count("Every edge is counted", "()-[]->()", corpus.blocks().edges() + EDGES_PER_CLAIM * claims - units);
        // Those on each side of the last addition and of the last retraction, and any other.
        List<Long> asked = LongStream.of(claims - 1, claims, units - 1, units, random.nextLong(claims + 1))
                .filter(claim -> claim >= 0)
                .distinct()
                .boxed()
                .toList();
        expect.rows(
                "An added claim has all its edges, but for one that is retracted",
                "FOR id IN $claims MATCH (:Knowledge {id: id})-[e]-() RETURN e.id, e.provenance",
                Map.of("claims", asked.stream().map(claim -> (long) idOf(claim)).toList()),
                asked.stream()
                        .flatMap(claim -> claim >= claims
                                ? Stream.empty()
                                : edgesOf(claim).stream().limit(EDGES_PER_CLAIM - (claim < units ? 1 : 0)))
                        .map(edge -> Answer.row(edge.id(), edge.provenance()))
                        .toList());
        if (units > 0) {
            Belief last = revision(REVISIONS * units - 1);
            expect.rows(
                    "The last revision is whole",
                    "LET x = $edge MATCH " + EDGE + " RETURN e.confidence, e.validTo",
                    Map.of("edge", last.parameter()),
                    List.of(Answer.row(last.confidence(), last.validTo())));
        }
        return expect.violations();
    }

    private static String insert(Kind kind) {
        return "FOR x IN $" + kind + " MATCH (a:Knowledge {id: x.source}), (b:Knowledge {id: x.target})"
                + " INSERT (a)-[:" + kind + " {id: x.id, confidence: x.confidence, provenance: x.provenance,"
                + " validFrom: CAST(x.validFrom AS DATETIME), validTo: CAST(x.validTo AS DATETIME)}]->(b)";
    }

    private static long unitsUpTo(long change) {
        return SCHEDULE.smallUpTo(change) + UNITS_IN_LARGE * SCHEDULE.largeUpTo(change);
    }

    private int idOf(long claim) {
        return Math.toIntExact(corpus.blocks().vertices() + claim);
    }

    private List<Belief> edgesOf(long claim) {
        RandomGenerator random = Draws.of("added claim", claim);
        int block = random.nextInt(corpus.blocks().count());
        int entity = Corpus.ENTITIES.any(block * Blocks.VERTICES, random);
        long id = corpus.blocks().edges() + EDGES_PER_CLAIM * claim;
        Kind second = random.nextInt(4) == 0 ? Kind.CONTRADICTS : Kind.SUPPORTED_BY;
        return List.of(
                Corpus.likely(id, entity, Kind.ASSERTS, idOf(claim), random),
                Corpus.likely(id + 1, idOf(claim), Kind.SUPPORTED_BY, corpus.cited(block, random), random),
                Corpus.likely(id + 2, idOf(claim), second, corpus.cited(block, random), random));
    }

    /** Goes round the drawn edges. Each round moves an edge's confidence by another amount, so none is void. */
    private Belief revision(long turn) {
        int perBlock = Blocks.EDGES - Corpus.FIRST_DRAWN;
        int all = corpus.blocks().count() * perBlock;
        int drawn = Draws.scatter((int) (turn % all), all);
        Belief old = corpus.edge(drawn / perBlock * Blocks.EDGES + Corpus.FIRST_DRAWN + drawn % perBlock);
        int percent = 1 + (int) ((old.percent() + 89 * (1 + turn / all)) % 100);
        int untilDay = Corpus.TODAY + Draws.of("revision", turn).nextInt(Corpus.YEAR);
        return new Belief(
                old.id(), old.source(), old.kind(), old.target(), percent, old.fromDay(), untilDay, old.run());
    }
}
