package dev.pergola.storage.keyspace.lsm;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * How far a keyspace had come when it was last closed. An engine cannot tell a shortened log from a kill, so this is kept
 * beside its files. It stays true as a lower bound after later writes and crashes.
 *
 * @param sequence how many entries had been written
 * @param logLengths by log number. The sequence alone is not enough: the manifest also counts entries that are only in
 *     a log.
 * @param manifestLengths by number, of the one manifest that was current
 */
record CleanClose(long sequence, Map<Long, Long> logLengths, Map<Long, Long> manifestLengths) {
    static final String FILE = "pergola.closed";

    /** To be called once the engine has closed the folder. The file holds a manifest's number negated. */
    static void record(Path folder, long sequence) throws IOException {
        Output out = new Output();
        out.writeFixed(sequence, Long.BYTES);
        for (long log : FileFormat.logNumbers(folder)) {
            out.writeFixed(log, Long.BYTES);
            out.writeFixed(Files.size(FileFormat.log(folder, log)), Long.BYTES);
        }
        Manifest manifest = Manifest.read(folder);
        out.writeFixed(-manifest.number(), Long.BYTES);
        out.writeFixed(manifest.soundBytes(), Long.BYTES);
        out.writeFixed(FileFormat.checksum(out.array(), 0, out.length()), Integer.BYTES);
        DurableFiles.replace(folder.resolve(FILE), out.toArray());
    }

    static CleanClose read(Path folder) throws IOException {
        Path file = folder.resolve(FILE);
        if (!Files.exists(file)) {
            return new CleanClose(0, Map.of(), Map.of());
        }
        byte[] bytes = Files.readAllBytes(file);
        ByteBuffer in = FileFormat.littleEndian(bytes);
        int end = bytes.length - Integer.BYTES;
        if (end % (2 * Long.BYTES) != Long.BYTES || in.getInt(end) != FileFormat.checksum(bytes, 0, end)) {
            throw DiskErrors.corrupt(file, "is damaged");
        }
        long sequence = in.getLong();
        Map<Long, Long> logLengths = new HashMap<>();
        Map<Long, Long> manifestLengths = new HashMap<>();
        while (in.position() < end) {
            long number = in.getLong();
            (number < 0 ? manifestLengths : logLengths).put(Math.abs(number), in.getLong());
        }
        return new CleanClose(sequence, logLengths, manifestLengths);
    }
}
