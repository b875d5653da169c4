package dev.pergola.storage.keyspace;

import java.util.concurrent.atomic.LongAdder;

/** Counts the bytes of keys and values that pass between this process's keyspaces and their engines. Thread-safe. */
public final class Traffic {
    private static final LongAdder READ = new LongAdder();
    private static final LongAdder LOGGED = new LongAdder();

    private Traffic() {}

    public static void countRead(long bytes) {
        READ.add(bytes);
    }

    public static void countLogged(long bytes) {
        LOGGED.add(bytes);
    }

    public static long bytesRead() {
        return READ.sum();
    }

    public static long bytesLogged() {
        return LOGGED.sum();
    }
}
