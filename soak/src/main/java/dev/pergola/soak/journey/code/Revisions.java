package dev.pergola.soak.journey.code;

import dev.pergola.Statements;
import dev.pergola.soak.journey.Answer;
import dev.pergola.soak.journey.Change;
import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.Tier;
import dev.pergola.soak.journey.Updates;
import dev.pergola.soak.journey.blocks.Blocks;
import dev.pergola.soak.journey.blocks.Expectations;
import dev.pergola.soak.journey.blocks.Fields;
import dev.pergola.soak.journey.code.Use.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * A revision a minute. At the largest tier it changes 1,000 files, and replaces five edges of each of their 10,000
 * symbols: 100,000 edges are added or removed. It is written in batches, four a second, that add the new edges and mark
 * the old. One change then publishes it, and as many batches again delete the marked edges. Any change may be repeated.
 */
final class Revisions implements Updates {
    /** An edge of a revision, and the one whose place it takes. */
    record Replacement(Use old, Use next) {}

    private static final Duration BETWEEN_REVISIONS = Duration.ofMinutes(1);
    private static final Duration BETWEEN_CHANGES = Duration.ofMillis(250);
    private static final List<Integer> REPLACED_USES = List.of(0, 1, 4, 5);
    private static final List<Kind> REPLACED = List.of(Kind.DECLARES, Kind.CALLS, Kind.REFERENCES);

    private static final List<String> STAGE = forEachKind("""
            FOR x IN $%1$s MATCH (a:%2$s {id: x.source})-[old:%1$s {id: x.old}]->(), (b:Symbol {id: x.target})
            SET old.until = x.since MERGE (a)-[:%1$s {id: x.id, line: x.line, since: x.since}]->(b)""");
    private static final List<String> PUBLISH = List.of("MATCH (w:Workspace {id: 0}) SET w.revision = $revision");
    private static final List<String> SWEEP =
            forEachKind("FOR x IN $%1$s MATCH (:%2$s {id: x.source})-[old:%1$s {id: x.old}]->() DELETE old");

    private final Codebase code;
    private final int filesPerBatch;
    private final int batches;

    Revisions(Tier tier) {
        this.code = new Codebase(Blocks.of(tier));
        this.filesPerBatch = tier.scaled(10);
        this.batches = tier.scaled(1_000) / filesPerBatch;
    }

    Codebase code() {
        return code;
    }

    @Override
    public Change change(long number) {
        int revision = (int) ((number - 1) / changesPerRevision()) + 1;
        int step = (int) ((number - 1) % changesPerRevision());
        Duration due = BETWEEN_REVISIONS.multipliedBy(revision - 1).plus(BETWEEN_CHANGES.multipliedBy(step + 1));
        if (step == batches) {
            return new Change(number, due, 1, PUBLISH, Fields.of("revision", revision));
        }
        List<Replacement> batch = batch(revision, step % (batches + 1));
        Map<String, Object> parameters = Fields.of();
        for (Kind kind : REPLACED) {
            parameters.put(
                    kind.name(),
                    batch.stream()
                            .filter(replacement -> replacement.next().kind() == kind)
                            .map(Revisions::parameter)
                            .toList());
        }
        return step < batches
                ? new Change(number, due, 2 * batch.size(), STAGE, parameters)
                : new Change(number, due, batch.size(), SWEEP, parameters);
    }

    /** The revision that readers see after a change. */
    int publishedAfter(long change) {
        return (int) ((change + batches) / changesPerRevision());
    }

    List<Replacement> all(int revision) {
        return IntStream.range(0, batches)
                .boxed()
                .flatMap(batch -> batch(revision, batch).stream())
                .toList();
    }

    @Override
    public List<String> violations(Statements snapshot, long change, RandomGenerator random) {
        int published = publishedAfter(change);
        Expectations expect = new Expectations(snapshot);
        expect.rows(
                "The last revision is published",
                "MATCH (w:Workspace {id: 0}) RETURN w.revision",
                Map.of(),
                List.of(Answer.row(published)));
        long step = change % changesPerRevision();
        long doubled = step <= batches ? step : changesPerRevision() - step;
        long perBatch = (1L + REPLACED_USES.size()) * filesPerBatch * Codebase.SYMBOLS_PER_FILE;
        expect.count("Every batch is whole", "()-[]->()", code.blocks().edges() + doubled * perBatch);
        // A file of the published revision, and one of the next, whose batch may or may not be written.
        for (int revision = Math.max(1, published); revision <= published + 1; revision++) {
            boolean visible = revision == published;
            List<Replacement> file = file(revision, random.nextInt(batches * filesPerBatch));
            expect.rows(
                    "Revision " + revision + (visible ? " is whole" : " is hidden"),
                    "MATCH (w:Workspace {id: 0}) FOR x IN $edges MATCH (:Symbol {id: x.symbol})-[r WHERE "
                            + CodeJourney.published("r") + "]-() WHERE r.id = x.id OR r.id = x.old RETURN r.id",
                    Map.of("edges", file.stream().map(Revisions::parameter).toList()),
                    file.stream()
                            .map(each -> Answer.row((visible ? each.next() : each.old()).id()))
                            .toList());
        }
        return expect.violations();
    }

    private static List<String> forEachKind(String statement) {
        return REPLACED.stream()
                .map(kind -> statement.formatted(kind, kind == Kind.DECLARES ? "File" : "Symbol"))
                .toList();
    }

    private static Map<String, Object> parameter(Replacement replacement) {
        Use next = replacement.next();
        Map<String, Object> parameter = next.parameter();
        parameter.put("old", replacement.old().id());
        parameter.put("symbol", (long) (next.kind() == Kind.DECLARES ? next.target() : next.source()));
        return parameter;
    }

    private int changesPerRevision() {
        return 2 * batches + 1;
    }

    private List<Replacement> batch(int revision, int batch) {
        return IntStream.range(batch * filesPerBatch, (batch + 1) * filesPerBatch)
                .boxed()
                .flatMap(file -> file(revision, file).stream())
                .toList();
    }

    /** The revisions go round all files in a fixed order, so a file's last change is a whole round ago. */
    private List<Replacement> file(int revision, int index) {
        int files = code.blocks().count() * Codebase.FILES.size();
        int perRevision = batches * filesPerBatch;
        int previous = Math.max(0, revision - files / perRevision);
        int file = Draws.scatter((int) (((revision - 1L) * perRevision + index) % files), files);
        int first = file / Codebase.FILES.size() * Blocks.VERTICES
                + Codebase.SYMBOLS.first()
                + file % Codebase.FILES.size() * Codebase.SYMBOLS_PER_FILE;
        List<Integer> edges = new ArrayList<>();
        for (int symbol = first; symbol < first + Codebase.SYMBOLS_PER_FILE; symbol++) {
            edges.add(Codebase.declarationOf(symbol));
            for (int use : REPLACED_USES) {
                edges.add(Codebase.useOf(symbol, use));
            }
        }
        return edges.stream()
                .map(edge -> new Replacement(code.edge(edge, previous), code.edge(edge, revision)))
                .toList();
    }
}
