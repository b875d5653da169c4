package dev.pergola.actors.journal;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;

/** A key is a family, the job's ID after its length, and for events and snapshots a sequence number in eight bytes. */
final class JournalKeys {
    static final byte EVENT = 'e';

    /** The number of the job's last event, which outlives the events. */
    static final byte HIGHEST = 'h';

    static final byte SNAPSHOT = 's';

    /** Present while the job's last event is not one that ends it. */
    static final byte UNFINISHED = 'u';

    private JournalKeys() {}

    static byte[] of(byte family, String job) {
        return start(family, job).toBytes();
    }

    static byte[] of(byte family, String job, long sequence) {
        return start(family, job).putFixed(sequence, Long.BYTES).toBytes();
    }

    static String jobOf(byte[] key) {
        return new ByteReader(key, 1).getText();
    }

    static long sequenceOf(byte[] key) {
        return new ByteReader(key, key.length - Long.BYTES).getFixed(Long.BYTES);
    }

    private static ByteWriter start(byte family, String job) {
        return new ByteWriter(64).putByte(family).putText(job);
    }
}
