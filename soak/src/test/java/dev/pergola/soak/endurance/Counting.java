package dev.pergola.soak.endurance;

import dev.pergola.Pergola;
import dev.pergola.Statements;
import dev.pergola.soak.journey.Answer;
import dev.pergola.soak.journey.Change;
import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.Journey;
import dev.pergola.soak.journey.Oracle;
import dev.pergola.soak.journey.Progress;
import dev.pergola.soak.journey.Query;
import dev.pergola.soak.journey.Tier;
import dev.pergola.soak.journey.Updates;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * A journey whose change n adds the nth vertex. The process that {@link #main} starts adds too many, and leaks heap.
 */
public final class Counting implements Journey, Updates, Oracle {
    static final int LEAKED_BYTES = 100 << 20;

    private static final List<byte[]> LEAKED = new ArrayList<>();
    private static final String COUNT = "MATCH (c:Counted) RETURN count(*)";

    private long known;

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Pergola.open(Path.of(arguments[1])).execute("FOR i IN range(1, 1000) INSERT (:Counted)");
        LEAKED.add(new byte[LEAKED_BYTES]);
        Subject.run(name -> new Counting(), arguments);
    }

    @Override
    public String name() {
        return "counting";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public void write(Tier tier, Path folder) {}

    @Override
    public void load(Pergola database, Path folder) {
        database.execute("INSERT (c:Counted); MATCH (c:Counted) DELETE c");
    }

    @Override
    public Progress progress() {
        return Progress.IN_GRAPH;
    }

    @Override
    public List<Query> queries() {
        return List.of(new Query("COUNT-1", COUNT, null, Map.of(), new Query.Limits(32, 10, 25), ""));
    }

    @Override
    public Updates updates(Tier tier) {
        return this;
    }

    @Override
    public Oracle oracle(Tier tier) {
        return new Counting();
    }

    @Override
    public Change change(long number) {
        return new Change(number, Duration.ofMillis(10 * number), 1, List.of("INSERT (:Counted)"), Map.of());
    }

    @Override
    public List<String> violations(Statements snapshot, long change, RandomGenerator random) {
        long count = snapshot.execute(COUNT).single().getLong(0);
        return count == change ? List.of() : List.of("there are " + count + " vertices");
    }

    @Override
    public Map<String, Object> ordinaryInput(Query query, RandomGenerator random) {
        return Map.of();
    }

    @Override
    public List<Input> specialInputs(Query query) {
        return List.of();
    }

    @Override
    public void advanceTo(long change) {
        known = change;
    }

    @Override
    public Answer answer(Query query, Map<String, Object> parameters) {
        return Answer.inOrder(List.of(Answer.row(known)));
    }
}
