package dev.pergola.soak.crash;

/**
 * A call in the child.
 *
 * @param type the end of its class's name
 * @param caller the end of the name of a class that must be on the stack
 * @param first the first such call that may be chosen, from 1
 * @param last the last that may be chosen
 */
record Breakpoint(String type, String method, String caller, int first, int last) {
    static Breakpoint at(String type, String method) {
        return new Breakpoint(type, method, type, 1, 1);
    }

    /** Where a keyspace hands a batch to its engine, which appends it to the log and syncs that. */
    static Breakpoint write(String caller) {
        return at(".GuardedKeyspace", "apply").within(caller);
    }

    Breakpoint within(String outer) {
        return new Breakpoint(type, method, outer, first, last);
    }

    Breakpoint calls(int from, int to) {
        return new Breakpoint(type, method, caller, from, to);
    }
}
