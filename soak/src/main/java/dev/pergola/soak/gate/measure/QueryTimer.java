package dev.pergola.soak.gate.measure;

import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Statements;
import dev.pergola.query.budget.Counters;
import dev.pergola.soak.child.ProcessMemory;
import dev.pergola.soak.gate.raw.Reading;
import dev.pergola.soak.gate.raw.Round;
import dev.pergola.soak.gate.raw.Usage;
import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.Query;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Warms one query up, and times its rounds. */
final class QueryTimer {
    /** One pass leaves a short query half compiled, so its warm-up inputs are repeated until either of these is used up. */
    private static final int WARM_UP_PASSES = 50;

    private static final int WARM_UP_MILLIS_PER_INPUT = 3;

    private static final Reading[] READINGS = Reading.values();

    private final Statements database;
    private final Query query;
    private final QueryOptions options;
    private final List<Input> samples;
    private final ProcessUsage process;
    private int warmUps;

    QueryTimer(Statements database, Query query, List<Input> samples, ProcessUsage process) {
        this.database = database;
        this.query = query;
        this.options = query.options();
        this.samples = samples;
        this.process = process;
    }

    void warmUp(List<Input> inputs) {
        long until = process.tick() + (long) WARM_UP_MILLIS_PER_INPUT * inputs.size();
        do {
            time(0, inputs);
            warmUps += inputs.size();
        } while (warmUps < WARM_UP_PASSES * inputs.size() && process.tick() < until);
    }

    Round round(int number) {
        return time(number, samples);
    }

    private Round time(int number, List<Input> inputs) {
        Map<Reading, long[]> readings = new EnumMap<>(Reading.class);
        for (Reading reading : READINGS) {
            readings.put(reading, new long[inputs.size()]);
        }
        long[][] columns = readings.values().toArray(long[][]::new);
        Map<String, Long> errors = new TreeMap<>();
        String firstError = null;
        String planBefore = plan(inputs.get(0));
        Usage start = process.soFar();
        for (int i = 0; i < inputs.size(); i++) {
            long at = process.tick();
            TimedCall call = TimedCall.make(database, query.text(), inputs.get(i), options);
            for (int column = 0; column < columns.length; column++) {
                columns[column][i] = read(READINGS[column], at, call);
            }
            PergolaException failure = call.failure();
            if (failure != null) {
                errors.merge(query.errorOf(inputs.get(i), failure), 1L, Long::sum);
                firstError = firstError == null ? failure.getMessage() : firstError;
            }
        }
        Usage used = process.soFar().since(start);
        List<String> plans = List.of(planBefore, plan(inputs.get(inputs.size() - 1)));
        return new Round(
                query.id(), number, warmUps, plans, errors, firstError, used, ProcessMemory.peakWorkingSet(), readings);
    }

    private static long read(Reading reading, long atMillis, TimedCall call) {
        Counters counters = call.counters();
        return switch (reading) {
            case AT_MILLIS -> atMillis;
            case NANOS -> call.nanos();
            case FIRST_ROW_NANOS -> call.firstRowNanos();
            case RETURNED -> call.returned();
            case CANDIDATES -> counters.candidates();
            case EXAMINED -> counters.examined();
            case EXPANDED_EDGES -> counters.expandedEdges();
            case VISITED_VERTICES -> counters.visitedVertices();
            case FRONTIER_PEAK -> counters.peakFrontier();
            case QUERY_MEMORY_BYTES -> counters.peakMemoryBytes();
        };
    }

    /** A call that fails leaves no analysis, but it still has a plan. */
    private String plan(Input input) {
        try {
            return database.execute("EXPLAIN ANALYZE " + query.text(), input.parameters(), options).rows().stream()
                    .map(row -> String.valueOf(row.get(0)))
                    .collect(Collectors.joining("\n"));
        } catch (PergolaException e) {
            return query.plan(database, input);
        }
    }
}
