package dev.pergola.soak.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The figures as a Markdown table. A ratio is Pergola's over the best peer's, and counts only if their answers agree. */
final class Report {
    private static final double SHORTEST_PATH_P95_TARGET = 0.5;
    private static final double BESIDE_WRITES_P95_TARGET = 1.5;
    private static final long OPEN_TARGET_NANOS = 2_000_000_000L;

    private record Pair(Measurement idle, Measurement busy) {}

    private final Map<Workload, Map<Engine, Measurement>> rows = new EnumMap<>(Workload.class);
    private final Map<Workload, Pair> besideWrites = new EnumMap<>(Workload.class);
    private final Set<Engine> engines = EnumSet.noneOf(Engine.class);
    private final Set<Engine> interfaces = EnumSet.noneOf(Engine.class);
    private final Set<Engine> earlier = EnumSet.noneOf(Engine.class);

    void add(Engine engine, Workload workload, Measurement measurement, boolean fromEarlierRun) {
        rows.computeIfAbsent(workload, key -> new EnumMap<>(Engine.class)).put(engine, measurement);
        (engine.isInterface() ? interfaces : engines).add(engine);
        if (fromEarlierRun) {
            earlier.add(engine);
        }
    }

    void addBesideWrites(Workload workload, Measurement idle, Measurement busy) {
        besideWrites.put(workload, new Pair(idle, busy));
    }

    boolean answersAgree() {
        return rows.values().stream().allMatch(Report::agree);
    }

    String table() {
        List<List<String>> lines = new ArrayList<>();
        List<String> header = header(engines);
        header.addAll(List.of("Ratio", "Target", "Result"));
        lines.add(header);
        rows.forEach((workload, row) -> {
            lines.add(timeLine(workload, row));
            if (workload == Workload.IMPORT) {
                double ratio = ratio(row, Engine.NEO4J::equals, Measurement::bytes);
                List<String> line =
                        cells("size on disk", engines, row, figures -> decimal(figures.bytes() / 1e6) + " MB");
                line.addAll(List.of(decimal(ratio), "1 of Neo4j", verdict(ratio, ratio <= 1)));
                lines.add(line);
            }
        });
        if (rows.keySet().stream().anyMatch(Workload::isSubgraphCount)) {
            lines.add(meanLine());
        }
        return aligned(lines);
    }

    /** A table of Pergola's reads beside writes against its idle ones, or nothing if they were not timed. */
    String besideWrites() {
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.of(
                "Work",
                "Idle",
                "Beside " + SteadyWriter.CHANGES_PER_SECOND + " commits a second",
                "Ratio of p95",
                "Target",
                "Result"));
        besideWrites.forEach((workload, pair) -> {
            double ratio = (double) pair.busy.p95Nanos() / pair.idle.p95Nanos();
            lines.add(List.of(
                    workload.title,
                    times(workload, pair.idle),
                    times(workload, pair.busy),
                    decimal(ratio),
                    String.valueOf(BESIDE_WRITES_P95_TARGET),
                    verdict(ratio, ratio <= BESIDE_WRITES_P95_TARGET)));
        });
        return besideWrites.isEmpty() ? "" : "\n" + aligned(lines);
    }

    /** A table of Pergola through each interface, or nothing if only the embedded one was timed. */
    String interfaces() {
        Set<Engine> columns = EnumSet.of(Engine.PERGOLA);
        columns.addAll(interfaces);
        List<List<String>> lines = new ArrayList<>(List.of(header(columns)));
        rows.forEach((workload, row) -> {
            if (!Collections.disjoint(row.keySet(), interfaces)) {
                lines.add(cells(workload.title, columns, row, figures -> times(workload, figures)));
            }
        });
        return interfaces.isEmpty() ? "" : "\n" + aligned(lines);
    }

    private List<String> header(Set<Engine> columns) {
        List<String> header = new ArrayList<>(List.of("Work"));
        columns.forEach(engine -> header.add(engine.title + (earlier.contains(engine) ? " (earlier run)" : "")));
        return header;
    }

    private List<String> meanLine() {
        Map<Engine, Measurement> means = new EnumMap<>(Engine.class);
        for (Engine engine : engines) {
            if (rows.values().stream().allMatch(row -> row.containsKey(engine))) {
                double logs = rows.values().stream()
                        .mapToDouble(row -> Math.log(
                                (double) Objects.requireNonNull(row.get(engine)).p50Nanos()))
                        .sum();
                means.put(engine, Measurement.once((long) Math.exp(logs / rows.size()), 0));
            }
        }
        double ratio = answersAgree() ? ratio(means, Engine::isPeer, Measurement::p50Nanos) : Double.NaN;
        List<String> line = cells("geometric mean", engines, means, figures -> times(Workload.LSQB_1, figures));
        line.addAll(List.of(decimal(ratio), "0.5 of the best", verdict(ratio, ratio <= Workload.LSQB_1.target)));
        return line;
    }

    static String times(Workload workload, Measurement figures) {
        long median = figures.p50Nanos();
        double unit = median < 100_000 ? 1e3 : median < 100_000_000 ? 1e6 : 1e9;
        String tail = workload.callsPerRound == 1 ? "" : " / " + decimal(figures.p95Nanos() / unit);
        return decimal(median / unit) + tail + (unit == 1e3 ? " us" : unit == 1e6 ? " ms" : " s");
    }

    private List<String> timeLine(Workload workload, Map<Engine, Measurement> row) {
        List<String> line = cells(workload.title, engines, row, figures -> times(workload, figures));
        boolean againstNeo4j = workload == Workload.IMPORT || workload.isSubgraphCount();
        Predicate<Engine> peers = againstNeo4j ? Engine.NEO4J::equals : Engine::isPeer;
        double p50 = ratio(row, peers, Measurement::p50Nanos);
        double p95 = ratio(row, peers, Measurement::p95Nanos);
        Measurement ours = row.get(Engine.PERGOLA);
        Measurement floor = row.get(Engine.LEVELDB);
        String target = workload.target + (againstNeo4j ? " of Neo4j" : "");
        boolean met = p50 <= workload.target;
        if (workload == Workload.SHORTEST_PATH) {
            target += " / " + SHORTEST_PATH_P95_TARGET;
            met &= p95 <= SHORTEST_PATH_P95_TARGET;
        } else if (workload == Workload.COMMIT_1) {
            target += ", or twice LevelDB";
            met |= ours != null && floor != null && ours.p50Nanos() <= 2 * floor.p50Nanos();
        } else if (workload == Workload.OPEN) {
            target += ", and under 2 s";
            met &= ours != null && ours.p50Nanos() < OPEN_TARGET_NANOS;
        }
        met &= !workload.isOnTables() || p95 <= workload.target;
        List<Long> limits = workload.limitsInMillis();
        if (ours != null && !limits.isEmpty()) {
            boolean alone = workload == Workload.PGQ_3;
            target = (alone ? "" : target + "; ") + "p95 " + limits.get(0) + " ms; p99 " + limits.get(1) + " ms (took "
                    + decimal(ours.p99Nanos() / 1e6) + ")";
            met = (met || alone)
                    && ours.p95Nanos() <= limits.get(0) * 1_000_000
                    && ours.p99Nanos() <= limits.get(1) * 1_000_000;
        }
        boolean hasTail = workload.callsPerRound > 1 && !Double.isNaN(p95);
        line.add(agree(row) ? decimal(p50) + (hasTail ? " / " + decimal(p95) : "") : "");
        line.add(target);
        line.add(agree(row) ? verdict(workload == Workload.PGQ_3 ? 0 : p50, met) : "ANSWERS DIFFER");
        return line;
    }

    private static List<String> cells(
            String title, Set<Engine> columns, Map<Engine, Measurement> row, Function<Measurement, String> cell) {
        List<String> line = new ArrayList<>(List.of(title));
        for (Engine engine : columns) {
            Measurement figures = row.get(engine);
            line.add(figures == null ? "" : cell.apply(figures));
        }
        return line;
    }

    private static boolean agree(Map<Engine, Measurement> row) {
        return row.entrySet().stream()
                        .filter(entry -> entry.getKey().hasChecksum())
                        .map(entry -> entry.getValue().checksum())
                        .distinct()
                        .count()
                <= 1;
    }

    /** NaN without both sides. */
    private static double ratio(
            Map<Engine, Measurement> row, Predicate<Engine> peers, ToLongFunction<Measurement> figure) {
        Measurement ours = row.get(Engine.PERGOLA);
        double best = row.entrySet().stream()
                .filter(entry -> peers.test(entry.getKey()))
                .mapToDouble(entry -> (double) figure.applyAsLong(entry.getValue()))
                .min()
                .orElse(Double.NaN);
        return ours == null ? Double.NaN : (double) figure.applyAsLong(ours) / best;
    }

    private static String verdict(double ratio, boolean met) {
        return Double.isNaN(ratio) ? "not compared" : met ? "met" : "missed";
    }

    private static String decimal(double value) {
        String format = value >= 100 ? "%.0f" : value >= 10 ? "%.1f" : value >= 0.1 ? "%.2f" : "%.3f";
        return Double.isNaN(value) ? "" : String.format(Locale.ROOT, format, value);
    }

    private static String aligned(List<List<String>> lines) {
        int[] widths = IntStream.range(0, lines.get(0).size())
                .map(column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        lines.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
        return lines.stream()
                .map(line -> IntStream.range(0, widths.length)
                        .mapToObj(column -> line.get(column)
                                + " ".repeat(widths[column] - line.get(column).length()))
                        .collect(Collectors.joining(" | ", "| ", " |\n")))
                .collect(Collectors.joining());
    }
}
