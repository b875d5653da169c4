package dev.pergola.query.path;

import dev.pergola.query.budget.Meter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;

/** The first levels of a breadth-first search, by vertex and by depth. */
final class Distances {
    private static final int BYTES_PER_VERTEX = 64;

    private final Meter meter;
    private final LongArrayList vertices = new LongArrayList();
    private final IntArrayList levelEnds = new IntArrayList();
    private Long2IntOpenHashMap depths = new Long2IntOpenHashMap();

    Distances(Meter meter) {
        this.meter = meter;
    }

    void clear() {
        meter.release((long) BYTES_PER_VERTEX * vertices.size());
        vertices.clear();
        levelEnds.clear();
        depths = new Long2IntOpenHashMap();
    }

    /** Adds a search's deepest level, after all those before it. */
    void add(BreadthFirst search) {
        meter.reserve((long) BYTES_PER_VERTEX * search.size());
        meter.work(search.size());
        vertices.addElements(vertices.size(), search.vertices(), 0, search.size());
        levelEnds.add(vertices.size());
        for (int i = 0; i < search.size(); i++) {
            depths.put(search.vertices()[i], search.depth());
        }
    }

    int of(long vertex, int otherwise) {
        return depths.getOrDefault(vertex, otherwise);
    }

    /** The vertices of the levels up to a depth. */
    LongList within(long depth) {
        return vertices.subList(0, levelEnds.getInt((int) Math.min(depth, levelEnds.size() - 1L)));
    }
}
