package dev.pergola.storage.backup;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.zip.CRC32C;

/**
 * What the manifest says of one keyspace's file.
 *
 * <p>The file is a series of blocks: a length, the CRC-32C of that length, the CRC-32C of the content, and the content,
 * compressed with Snappy. An entry in a block is how many bytes its key shares with the one before it in that block,
 * then the rest of the key and the value, each after its length.
 */
record KeyFile(long keys, long bytes, String sha256) {
    static final int BLOCK_HEADER_BYTES = 3 * Integer.BYTES;

    static int checksum(byte[] bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }

    static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }

    static String hex(byte[] digest) {
        return HexFormat.of().formatHex(digest);
    }
}
