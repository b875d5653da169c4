package dev.pergola.query.algorithm;

import dev.pergola.query.algorithm.input.Adjacency;
import dev.pergola.query.algorithm.input.EdgeList;
import dev.pergola.query.algorithm.input.Projection;
import dev.pergola.query.algorithm.vector.Access;
import dev.pergola.query.algorithm.vector.Ints;
import dev.pergola.query.algorithm.vector.Space;

/**
 * A breadth-first search, in O(V + E). A narrow level is expanded from a queue. A wide one, of which there are few, is
 * swept in the order of the vertices by all lanes, which reads the edges in order too.
 */
final class Reach implements AutoCloseable {
    /** A level is wide if it has more than this part of the vertices. */
    private static final int WIDE = 128;

    private static final int UNREACHED = 0;

    private final Projection graph;
    private final Space space;
    private final int count;

    /** Each level plus one. */
    private final Ints marks;

    private final Ints queue;
    private final Adjacency edges;
    private int queued;

    /** Does the search. */
    Reach(Projection graph, EdgeList list, int source) {
        this.graph = graph;
        this.space = graph.space();
        this.count = graph.vertexCount();
        this.marks = space.ints(count, Access.RANDOM);
        this.queue = space.ints(count, Access.SEQUENTIAL);
        this.edges = graph.edges(list);
        reach(source, 1);
        for (int mark = 1, head = 0; head < queued; mark++) {
            int end = queued;
            space.holdFrontier(end - head);
            if (end - head > count / WIDE) {
                sweep(mark);
            } else {
                expand(head, end, mark);
            }
            head = end;
        }
        queue.close();
    }

    /** {@link VertexValues#ABSENT} for a vertex that was not reached. */
    long level(int vertex) {
        return marks.get(vertex) - 1L;
    }

    @Override
    public void close() {
        marks.close();
    }

    private void expand(int head, int end, int mark) {
        for (int i = head; i < end; i++) {
            space.check();
            int vertex = queue.get(i);
            for (long edge = edges.first(vertex), last = edges.first(vertex + 1); edge < last; edge++) {
                int neighbour = edges.neighbour(edge);
                if (marks.get(neighbour) == UNREACHED) {
                    reach(neighbour, mark + 1);
                }
            }
        }
    }

    /** Lanes that race for a vertex write the same mark. */
    private void sweep(int mark) {
        graph.eachChunk((from, until) -> {
            for (int vertex = from; vertex < until; vertex++) {
                if (marks.get(vertex) == mark) {
                    for (long edge = edges.first(vertex), last = edges.first(vertex + 1); edge < last; edge++) {
                        int neighbour = edges.neighbour(edge);
                        if (marks.get(neighbour) == UNREACHED) {
                            marks.set(neighbour, mark + 1);
                        }
                    }
                }
            }
            return 0;
        });
        for (int vertex = 0; vertex < count && queued < count; vertex++) {
            queue.set(queued, vertex);
            queued += marks.get(vertex) == mark + 1 ? 1 : 0;
        }
    }

    private void reach(int vertex, int mark) {
        marks.set(vertex, mark);
        queue.set(queued++, vertex);
    }
}
