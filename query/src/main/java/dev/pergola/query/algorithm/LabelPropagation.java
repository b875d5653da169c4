package dev.pergola.query.algorithm;

import dev.pergola.query.algorithm.input.Adjacency;
import dev.pergola.query.algorithm.input.EdgeList;
import dev.pergola.query.algorithm.input.Lanes;
import dev.pergola.query.algorithm.input.Projection;
import dev.pergola.query.algorithm.vector.Access;
import dev.pergola.query.algorithm.vector.Ints;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;

/**
 * Synchronous label propagation, in O(V + E) an iteration: every vertex takes the label that most of its edges led to
 * in the iteration before. A label is a rank, so the smallest label is that of the smallest name.
 */
final class LabelPropagation extends Algorithm {
    /** The votes of a vertex with more edges are counted in {@link #tally}. */
    private static final int MAX_HASHED_VOTES = 1024;

    private final boolean keepsCurrent;
    private final Ints labels;
    private final Adjacency edges;

    /** The votes for each label. It is all 0 between two vertices, and serves one lane at a time. */
    private final Ints tally;

    LabelPropagation(Projection graph, EdgeList list, boolean keepsCurrent) {
        super(graph, Access.SEQUENTIAL, VertexValues.Meaning.NAMES);
        this.keepsCurrent = keepsCurrent;
        this.labels = space.ints(count, Access.RANDOM);
        this.tally = space.ints(count, Access.RANDOM);
        this.edges = graph.edges(list);
    }

    @Override
    boolean iterate(int done) {
        if (done == 0) {
            for (int rank = 0; rank < count; rank++) {
                labels.set(graph.vertexAt(rank), rank);
            }
        } else {
            labels.copyFrom(values);
        }
        return Lanes.run(space, 0, count, lane -> new Ballot()) == 0;
    }

    /** Orders labels by their votes, and then the smaller first. */
    private static long score(int votes, int label) {
        return (long) votes << Integer.SIZE | (Integer.MAX_VALUE - label);
    }

    private int winner(long bestScore, int current, int votesForCurrent) {
        int most = (int) (bestScore >>> Integer.SIZE);
        return most == 0 || (keepsCurrent && votesForCurrent == most) ? current : Integer.MAX_VALUE - (int) bestScore;
    }

    private synchronized int electInTally(long first, long end, int current) {
        long best = 0;
        for (long edge = first; edge < end; edge++) {
            int label = labels.get(edges.neighbour(edge));
            int votes = tally.get(label) + 1;
            tally.set(label, votes);
            best = Math.max(best, score(votes, label));
        }
        int winner = winner(best, current, tally.get(current));
        for (long edge = first; edge < end; edge++) {
            tally.set(labels.get(edges.neighbour(edge)), 0);
        }
        return winner;
    }

    /** One lane's votes, in a hash table of scores that is sized for each vertex. */
    private final class Ballot implements Lanes.Work {
        private final int[] votes = new int[MAX_HASHED_VOTES];
        private final long[] table = new long[2 * MAX_HASHED_VOTES];

        /** Returns the number of labels that changed. */
        @Override
        public long on(int from, int until) {
            int changed = 0;
            for (int vertex = from; vertex < until; vertex++) {
                long first = edges.first(vertex);
                long end = edges.first(vertex + 1);
                int current = labels.get(vertex);
                int label = end - first > MAX_HASHED_VOTES
                        ? electInTally(first, end, current)
                        : elect(first, (int) (end - first), current);
                changed += label == current ? 0 : 1;
                values.set(vertex, label);
            }
            return changed;
        }

        private int elect(long first, int degree, int current) {
            // Apart from the counting, so that the waits for memory overlap.
            for (int i = 0; i < degree; i++) {
                votes[i] = labels.get(edges.neighbour(first + i));
            }
            int mask = Math.min(table.length, Integer.highestOneBit(degree | 1) * 16) - 1;
            Arrays.fill(table, 0, mask + 1, 0);
            long best = 0;
            int forCurrent = 0;
            for (int i = 0; i < degree; i++) {
                long key = score(0, votes[i]);
                int slot = HashCommon.mix(votes[i]) & mask;
                while (table[slot] != 0 && (int) table[slot] != key) {
                    slot = (slot + 1) & mask;
                }
                long score = (table[slot] | key) + (1L << Integer.SIZE);
                table[slot] = score;
                best = Math.max(best, score);
                forCurrent += votes[i] == current ? 1 : 0;
            }
            return winner(best, current, forCurrent);
        }
    }
}
