package dev.pergola.storage.sort;

import java.util.Arrays;
import java.util.List;

/** Merges sorted cursors through a tree of losers (Knuth 5.4.1): one comparison for each level and record. */
final class MergeCursor extends RecordCursor {
    private static final long LAST_PREFIX = Long.MAX_VALUE;

    private final RecordCursor[] inputs;
    /** Each input's first 63 bits, so that the difference of two cannot overflow. */
    private final long[] prefixes;

    private final boolean[] ended;
    /** The input that lost at each inner node. Input {@code i} is the leaf {@code inputs.length + i}. */
    private final int[] losers;

    private int winner = -1;

    MergeCursor(List<RecordCursor> cursors) {
        inputs = cursors.toArray(RecordCursor[]::new);
        prefixes = new long[inputs.length];
        ended = new boolean[inputs.length];
        losers = new int[inputs.length];
    }

    @Override
    public boolean next() {
        winner = winner < 0 ? start(1) : replay(winner);
        RecordCursor least = inputs[winner];
        bytes = least.bytes;
        from = least.from;
        until = least.until;
        return !ended[winner];
    }

    private int start(int node) {
        if (node >= inputs.length) {
            advance(node - inputs.length);
            return node - inputs.length;
        }
        int left = start(2 * node);
        int right = start(2 * node + 1);
        boolean leftWins = precedes(left, right);
        losers[node] = leftWins ? right : left;
        return leftWins ? left : right;
    }

    private int replay(int input) {
        advance(input);
        int best = input;
        long bestPrefix = prefixes[input];
        for (int node = (inputs.length + input) >> 1; node > 0; node >>= 1) {
            int rival = losers[node];
            long rivalPrefix = prefixes[rival];
            // All ones if the rival wins. A branch here would be mispredicted half of the time.
            long swap = rivalPrefix == bestPrefix ? (precedes(rival, best) ? -1 : 0) : (rivalPrefix - bestPrefix) >> 63;
            int exchange = (rival ^ best) & (int) swap;
            losers[node] = rival ^ exchange;
            best ^= exchange;
            bestPrefix ^= (rivalPrefix ^ bestPrefix) & swap;
        }
        return best;
    }

    private void advance(int input) {
        RecordCursor cursor = inputs[input];
        ended[input] = !cursor.next();
        prefixes[input] = ended[input] ? LAST_PREFIX : SortBuffer.prefix(cursor.bytes, cursor.from, cursor.until) >>> 1;
    }

    private boolean precedes(int left, int right) {
        if (prefixes[left] != prefixes[right]) {
            return prefixes[left] < prefixes[right];
        } else if (ended[left] || ended[right]) {
            return !ended[left];
        }
        RecordCursor a = inputs[left];
        RecordCursor b = inputs[right];
        return Arrays.compareUnsigned(a.bytes, a.from, a.until, b.bytes, b.from, b.until) < 0;
    }
}
