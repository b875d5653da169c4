package dev.pergola.storage.keyspace.lsm;

import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/** What the engines' files have in common: their names, checksums and numbers. */
public final class FileFormat {
    private static final String LOG_SUFFIX = ".log";
    private static final int CHECKSUM_MASK = 0xa282ead8;

    private FileFormat() {}

    public static Path table(Path folder, long number) {
        return folder.resolve(padded(number) + ".sst");
    }

    public static Path log(Path folder, long number) {
        return folder.resolve(padded(number) + LOG_SUFFIX);
    }

    public static Path manifest(Path folder, long number) {
        return folder.resolve("MANIFEST-" + padded(number));
    }

    /** The numbers of the folder's logs, ascending. */
    public static List<Long> logNumbers(Path folder) throws IOException {
        List<Long> numbers = new ArrayList<>();
        for (String name : DurableFiles.names(folder)) {
            if (name.endsWith(LOG_SUFFIX) && name.matches("[0-9]{6,18}\\.log")) {
                numbers.add(Long.parseLong(name.substring(0, name.length() - LOG_SUFFIX.length())));
            }
        }
        numbers.sort(null);
        return numbers;
    }

    /** CRC-32C, masked as both engines store it. */
    public static int checksum(byte[] bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset, length);
        return Integer.rotateRight((int) crc.getValue(), 15) + CHECKSUM_MASK;
    }

    public static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    public static long readVarint(ByteBuffer in) {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            value |= (long) (next & 0x7f) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    private static String padded(long number) {
        String digits = Long.toString(number);
        return "0".repeat(Math.max(0, 6 - digits.length())).concat(digits);
    }
}
