package dev.pergola.storage.graph;

import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.value.Blob;

/** The keys of a graph's imports, each of which is known by its digest. */
final class ImportKeys {
    private static final int RECORD = 16;
    private static final int NUMBERING = 17;
    private static final int BATCH = 18;
    private static final int STAGING = 19;
    private static final int PART = 20;

    private ImportKeys() {}

    static byte[] record(Blob digest) {
        return start(RECORD, digest).toBytes();
    }

    static byte[] part(Blob digest) {
        return start(PART, digest).toBytes();
    }

    static byte[] numbering(Blob digest) {
        return start(NUMBERING, digest).toBytes();
    }

    static byte[] batch(Blob digest, long number) {
        return start(BATCH, digest).putNumber(number).toBytes();
    }

    /** Holds the digest and the number of batches of the import that is being staged, or was when its process ended. */
    static byte[] staging() {
        return Keys.numbered(Keys.METADATA, STAGING);
    }

    private static ByteWriter start(int kind, Blob digest) {
        return Keys.numbered(Keys.writer(), Keys.METADATA, kind).putSized(digest.bytes());
    }
}
