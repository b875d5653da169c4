package dev.pergola.storage.graph;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;

/**
 * How far a repair has come. It is stored in the batch of each step's changes, so it is exact after a kill.
 *
 * @param job the ID of the job that it belongs to
 * @param phase counts from 0 to {@link Repair#PHASES}, which means done
 * @param nextKey where the phase goes on; empty at its start
 * @param examined the keys and spans looked at
 * @param mended the keys, spans and statistics that were wrong
 */
@SuppressWarnings("ArrayRecordComponent")
public record RepairProgress(String job, int phase, byte[] nextKey, long examined, long mended) {
    private static final int LAYOUT = 1;
    private static final byte[] KEY = Keys.numbered(Keys.METADATA, 3);

    /** Where the job had come to, or its start if the last repair was another. */
    static RepairProgress read(KeyView view, String job) {
        KeyValue stored = view.find(KEY);
        if (stored != null) {
            ByteReader in = new ByteReader(stored.value()).expectVersion(LAYOUT, "a repair's position");
            if (in.getText().equals(job)) {
                return new RepairProgress(job, in.getInt(), in.getSized(), in.getNumber(), in.getNumber());
            }
        }
        return new RepairProgress(job, 0, new byte[0], 0, 0);
    }

    public boolean isDone() {
        return phase >= Repair.PHASES;
    }

    void write(KeyBatch batch) {
        ByteWriter out = Keys.writer().putByte(LAYOUT).putText(job).putNumber(phase);
        batch.put(
                KEY, out.putSized(nextKey).putNumber(examined).putNumber(mended).toBytes());
    }
}
