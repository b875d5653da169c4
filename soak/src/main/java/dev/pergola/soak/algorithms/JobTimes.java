package dev.pergola.soak.algorithms;

import dev.pergola.Pergola;
import dev.pergola.operations.AlgorithmJob;
import dev.pergola.operations.JobStatus;
import dev.pergola.soak.data.Dataset;
import dev.pergola.soak.figure.Percentiles;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * The process of one standard job. Its arguments are a copy of the store, the budget and the graph's name. It prints the seconds in all,
 * those until publishing, those of the same algorithms through {@code CALL}, the bytes that its vectors held, the p99
 * of a query and of a commit beside it in microseconds, and a checksum.
 */
public final class JobTimes {
    private static final long MILLIS_BETWEEN_PROBES = 20;

    private JobTimes() {}

    public static void main(String[] arguments) throws InterruptedException {
        Dataset graph = Dataset.named(arguments[2]);
        try (Pergola db = Pergola.open(Path.of(arguments[0]))) {
            double calls = 0;
            for (int round = 0; round < 2; round++) {
                long start = System.nanoTime();
                for (AlgorithmJob.Output output : AlgorithmJob.STANDARD) {
                    db.execute(
                            "CALL " + output.algorithm() + "(direction => $direction) YIELD value RETURN sum(value)",
                            Map.of(
                                    "direction",
                                    output.arguments()
                                            .getOrDefault(
                                                    "direction",
                                                    output.algorithm().equals("pagerank") ? "out" : "both")));
                }
                calls = secondsSince(start);
            }
            long start = System.nanoTime();
            double[] computed = {0};
            db.jobs().start(AlgorithmJob.toTable("timed", "results").withMaxMemoryBytes(Long.parseLong(arguments[1])));
            CompletableFuture<JobStatus> job =
                    CompletableFuture.supplyAsync(() -> db.jobs().await("timed", (stage, fraction) -> {
                        if (stage.startsWith("co") && !stage.equals("complete")) {
                            computed[0] = secondsSince(start);
                        }
                    }));
            LongArrayList queries = new LongArrayList();
            LongArrayList commits = new LongArrayList();
            for (long id = 0; !job.isDone(); id++) {
                probe(db, "MATCH (a:Person {id: $id})-[:KNOWS]->(b) RETURN count(b)", graph.key(id), queries);
                // Once the job has its snapshot, so that every run has the same.
                if (db.jobs().status("timed").checkpoints() > 0) {
                    probe(db, "MATCH (a:Person {id: $id}) SET a.probed = TRUE", graph.key(id), commits);
                }
                Thread.sleep(MILLIS_BETWEEN_PROBES);
            }
            double total = secondsSince(start);
            Object checksum = db.execute(
                            "SELECT count(*), sum(component_id), sum(page_rank * (vertex_id % 97)), sum(in_degree),"
                                    + " sum(out_degree), sum(total_degree), sum(community_id) FROM results")
                    .single()
                    .values()
                    .hashCode();
            System.out.println(total + " " + computed[0] + " " + calls + " "
                    + job.join().result().get("peakMemoryBytes") + " " + p99(queries) + " " + p99(commits) + " "
                    + checksum);
        }
    }

    private static void probe(Pergola db, String text, Object id, LongArrayList micros) {
        long start = System.nanoTime();
        db.execute(text, Map.of("id", id));
        micros.add(TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - start));
    }

    private static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    private static long p99(LongArrayList times) {
        return Percentiles.of(times.toLongArray()).p99();
    }
}
