package dev.pergola.actors.journal;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.keyspace.KeyValue;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * An event or a snapshot of a job's state. It is stored as a layout number, the time, the writer and the payload, and
 * then a CRC-32C of its key and all of those.
 *
 * @param writer which incarnation of the job's actor wrote it
 */
record JournalEntry(long sequence, long epochMillis, String writer, Object payload) {
    private static final int LAYOUT = 1;
    private static final String WHAT = "an entry of the job journal";

    byte[] encode(byte[] key, JournalCodec codec) {
        ByteWriter out =
                new ByteWriter(128).putByte(LAYOUT).putNumber(epochMillis).putText(writer);
        out.putSized(codec.encode(payload));
        return out.putFixed(checksum(key, out.array(), out.length()), Integer.BYTES)
                .toBytes();
    }

    static JournalEntry decode(KeyValue stored, JournalCodec codec) {
        byte[] value = stored.value();
        int end = value.length - Integer.BYTES;
        if (end < 0 || new ByteReader(value, end).getFixed(Integer.BYTES) != checksum(stored.key(), value, end)) {
            throw ByteReader.damaged(WHAT);
        }
        ByteReader in = new ByteReader(Arrays.copyOf(value, end)).expectVersion(LAYOUT, WHAT);
        return new JournalEntry(
                JournalKeys.sequenceOf(stored.key()), in.getNumber(), in.getText(), codec.decode(in.getSized()));
    }

    private static long checksum(byte[] key, byte[] value, int length) {
        CRC32C crc = new CRC32C();
        crc.update(key);
        crc.update(value, 0, length);
        return crc.getValue();
    }
}
