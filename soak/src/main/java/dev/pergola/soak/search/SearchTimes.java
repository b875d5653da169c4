package dev.pergola.soak.search;

import dev.pergola.soak.figure.Percentiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.stream.LongStream;

/** One engine's process in {@link SearchCommand}. It loads, or it times, and writes what it found to a file. */
public final class SearchTimes {
    enum Work {
        SEARCH("ten nearest", 1),
        FILTERED("ten nearest of 1%", 1),
        TWO_HOPS("ten nearest, and two hops", 0.5);

        final String title;
        final double target;

        Work(String title, double target) {
            this.title = title;
            this.target = target;
        }
    }

    static final double LEAST_RECALL = 0.95;

    /** The questions whose recall is measured. */
    static final int QUESTIONS = 300;

    private static final int ROUNDS = 3;
    private static final int MOST_CANDIDATES = 2000;
    private static final int CALLS_PER_ROUND = 1000;
    private static final int MOST_WARM_UP_CALLS = 50_000;

    private final Searcher engine;
    private final Embeddings data;
    private final Duration warmUp;
    private final Properties figures = new Properties();

    private SearchTimes(Searcher engine, Embeddings data, Duration warmUp) {
        this.engine = engine;
        this.data = data;
        this.warmUp = warmUp;
    }

    /** The engine's class, its store, the number of documents, the file to write, and to time: truth's file and seconds. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        Embeddings data = new Embeddings(Integer.parseInt(arguments[2]));
        try (Searcher engine = Class.forName(arguments[0])
                .asSubclass(Searcher.class)
                .getConstructor(Path.class)
                .newInstance(Path.of(arguments[1]))) {
            boolean loads = arguments.length == 4;
            SearchTimes times =
                    new SearchTimes(engine, data, Duration.ofSeconds(loads ? 0 : Long.parseLong(arguments[5])));
            if (loads) {
                times.load();
            } else {
                times.time(Files.readAllLines(Path.of(arguments[4])));
            }
            try (OutputStream out = Files.newOutputStream(Path.of(arguments[3]))) {
                times.figures.store(out, null);
            }
        }
    }

    private void load() {
        engine.load(data);
        long start = System.nanoTime();
        engine.createIndex();
        note("build", (System.nanoTime() - start) / 1e9);
    }

    /** The truth has a line of IDs for each question, and then one for each with its filter. */
    private void time(List<String> truth) {
        int plain = calibrate(Work.SEARCH, truth.subList(0, QUESTIONS));
        int filtered = calibrate(Work.FILTERED, truth.subList(QUESTIONS, 2 * QUESTIONS));
        note(Work.TWO_HOPS + ".candidates", plain);
        figures.setProperty(Work.TWO_HOPS + ".recall", figures.getProperty(Work.SEARCH + ".recall"));
        for (long id = data.count(); id < data.count() + QUESTIONS; id++) {
            float[] vector = data.vectorOf(id);
            if (engine.countTwoHops(vector, plain)
                    != data.countTwoHopsFrom(engine.nearest(vector, Embeddings.ANY_TENANT, plain))) {
                throw new IllegalStateException("Two hops from question " + id + " give a wrong count.");
            }
        }
        time(Work.SEARCH, plain);
        time(Work.FILTERED, filtered);
        time(Work.TWO_HOPS, plain);
    }

    /** The fewest candidates, to within a tenth, that reach the recall. */
    private int calibrate(Work work, List<String> truth) {
        note(work + ".usual", recall(work, Searcher.USUAL_CANDIDATES, truth));
        int candidates = Embeddings.K;
        double recall = recall(work, candidates, truth);
        while (recall < LEAST_RECALL && candidates < MOST_CANDIDATES) {
            candidates += candidates / 10;
            recall = recall(work, candidates, truth);
        }
        note(work + ".candidates", candidates);
        note(work + ".recall", recall);
        return candidates;
    }

    private double recall(Work work, int candidates, List<String> truth) {
        long found = 0;
        long all = 0;
        for (int i = 0; i < QUESTIONS; i++) {
            long id = (long) data.count() + i;
            Set<String> nearest = Set.of(truth.get(i).split(" ", -1));
            found += engine.nearest(data.vectorOf(id), tenantOf(work, id), candidates).stream()
                    .filter(hit -> nearest.contains(hit.toString()))
                    .count();
            all += nearest.size();
        }
        return (double) found / all;
    }

    private void time(Work work, int candidates) {
        long start = System.nanoTime();
        for (int call = 0; call < MOST_WARM_UP_CALLS && System.nanoTime() - start < warmUp.toNanos(); call++) {
            nanosOf(work, 2L * data.count() + ROUNDS * CALLS_PER_ROUND + call, candidates);
        }
        Percentiles worst = Percentiles.NONE;
        for (int round = 0; round < ROUNDS; round++) {
            long first = (long) data.count() + QUESTIONS + (long) round * CALLS_PER_ROUND;
            worst = worst.worst(Percentiles.of(LongStream.range(first, first + CALLS_PER_ROUND)
                    .map(id -> nanosOf(work, id, candidates))
                    .toArray()));
        }
        note(work + ".p50", worst.p50() / 1e3);
        note(work + ".p95", worst.p95() / 1e3);
    }

    private long nanosOf(Work work, long id, int candidates) {
        float[] vector = data.vectorOf(id);
        long tenant = tenantOf(work, id);
        long start = System.nanoTime();
        if (work == Work.TWO_HOPS) {
            engine.countTwoHops(vector, candidates);
        } else {
            engine.nearest(vector, tenant, candidates);
        }
        return System.nanoTime() - start;
    }

    private long tenantOf(Work work, long id) {
        return work == Work.FILTERED ? data.tenantOf(id) : Embeddings.ANY_TENANT;
    }

    private void note(String name, double value) {
        figures.setProperty(name, Double.toString(value));
    }
}
