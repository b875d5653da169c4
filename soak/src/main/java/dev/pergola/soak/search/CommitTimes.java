package dev.pergola.soak.search;

import dev.pergola.Pergola;
import dev.pergola.soak.figure.Percentiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Times commits that touch no searched property, in turns, on a graph with both search indexes and on one without. */
final class CommitTimes {
    private static final int DOCUMENTS = 2000;
    private static final int COMMITS = 3000;
    private static final String CHANGE =
            "MATCH (a:Doc {id: $a}), (b:Doc {id: $b}) SET a.tenant = a.tenant + 1 INSERT (a)-[:CITES]->(b)";

    private CommitTimes() {}

    /** The median microseconds with the indexes, and without. */
    static double[] measure(Path folder) {
        try (Pergola with = prepare(folder.resolve("with"));
                Pergola without = prepare(folder.resolve("without"))) {
            with.execute("CREATE FULLTEXT INDEX words ON VERTEX Doc (title);"
                    + " CREATE VECTOR INDEX meaning ON VERTEX Doc (embedding) OPTIONS (dimensions => "
                    + Embeddings.DIMENSIONS + ")");
            List<Pergola> both = List.of(with, without);
            long[][] nanos = new long[2][COMMITS];
            SplittableRandom random = new SplittableRandom(1);
            // The second pass overwrites the first, which warms up.
            for (int commit = 0; commit < 2 * COMMITS; commit++) {
                Map<String, ?> ends = Map.of("a", random.nextInt(DOCUMENTS), "b", random.nextInt(DOCUMENTS));
                for (int turn = commit; turn < commit + 2; turn++) {
                    long start = System.nanoTime();
                    both.get(turn % 2).execute(CHANGE, ends);
                    nanos[turn % 2][commit % COMMITS] = System.nanoTime() - start;
                }
            }
            return Stream.of(nanos)
                    .mapToDouble(times -> Percentiles.of(times).p50() / 1e3)
                    .toArray();
        }
    }

    private static Pergola prepare(Path store) {
        try (PergolaSearcher loader = new PergolaSearcher(store)) {
            loader.load(new Embeddings(DOCUMENTS));
        }
        Pergola db = Pergola.open(store);
        db.execute("MATCH (d:Doc) SET d.title = 'document ' || CAST(d.id AS TEXT)");
        return db;
    }
}
