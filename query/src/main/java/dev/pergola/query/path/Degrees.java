package dev.pergola.query.path;

import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.storage.access.AdjacencyCursor;
import dev.pergola.storage.model.Direction;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Counts a vertex's edges of a heading and of some labels, without listing them. */
public final class Degrees {
    /** A degree this high is remembered: counting it may go through as many recent commits or self-loops. */
    private static final long HUB_DEGREE = 256;

    private static final int MAX_HUBS = 4096;

    private final Long2LongMap hubs = new Long2LongOpenHashMap(0);
    private final IntList labels;
    private final @Nullable BitSet severalLabels;
    private final @Nullable AdjacencyCursor outgoing;
    private final @Nullable AdjacencyCursor incoming;
    private final Meter meter;

    public Degrees(EdgeChoice edges, Execution run) {
        this.labels = edges.labels();
        this.severalLabels = edges.severalLabels();
        this.outgoing = edges.heading() == Heading.IN ? null : run.graph().adjacency(Direction.OUT);
        this.incoming = edges.heading() == Heading.OUT ? null : run.graph().adjacency(Direction.IN);
        this.meter = run.meter();
    }

    public long of(long vertex) {
        long degree = hubs.isEmpty() ? 0 : hubs.get(vertex);
        if (degree == 0) {
            degree = count(vertex);
            if (degree >= HUB_DEGREE) {
                meter.work(degree / HUB_DEGREE);
                if (hubs.size() == MAX_HUBS) {
                    hubs.clear();
                }
                hubs.put(vertex, degree);
            }
        }
        return degree;
    }

    private long count(long vertex) {
        AdjacencyCursor only = outgoing == null ? incoming : incoming == null ? outgoing : null;
        if (severalLabels != null && only != null && only.openAmong(vertex, severalLabels)) {
            meter.work(Expansion.WORK_PER_OPEN);
            return only.countRest();
        }
        long degree = 0;
        for (int i = 0; i < labels.size(); i++) {
            meter.work(Expansion.WORK_PER_OPEN);
            int label = labels.getInt(i);
            long out = outgoing == null ? 0 : outgoing.degree(vertex, label);
            long in = incoming == null ? 0 : incoming.degree(vertex, label);
            degree += out + in;
            if (outgoing != null && out > 0 && in > 0) {
                outgoing.open(vertex, label, vertex);
                for (int loops = outgoing.nextRun(); loops > 0; loops = outgoing.nextRun()) {
                    degree -= loops;
                }
            }
        }
        return degree;
    }
}
