package dev.pergola.query.path.shape;

/**
 * What a path does between two edges, packed into an int. Every repetition has an edge, so at most one loop comes round
 * in a gap, and that says where the repetitions of all loops begin and end.
 */
final class Gap {
    static final int PLAIN = 0;

    private Gap() {}

    /** The gap once a repetition of the loop has begun in it: its first, or another. */
    static int entering(int gap, Instruction.Loop loop, boolean again) {
        return gap | (again ? loop.depth() << 1 : 0) | (loop.free() ? 1 : 0);
    }

    /** Whether the loop at this depth, or one around it, comes round. */
    static boolean endsRepetition(int gap, int depth) {
        int turning = gap >> 1;
        return turning > 0 && turning <= depth;
    }

    /** Whether a repetition of a free loop begins. No mode reaches across such a gap. */
    static boolean isFree(int gap) {
        return (gap & 1) != 0;
    }
}
