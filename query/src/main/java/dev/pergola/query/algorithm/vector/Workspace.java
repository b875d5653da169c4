package dev.pergola.query.algorithm.vector;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32C;

/**
 * A job's vectors on disk, one file each. A file only grows. Its <em>sealed</em> part is synced, and is listed with its
 * checksum in a {@link #manifest}, which the job keeps; whatever else is in the folder counts for nothing.
 */
public final class Workspace {
    static final int BUFFER_BYTES = 16 << 10;

    private static final class Seal {
        final CRC32C checksum = new CRC32C();
        long bytes;
    }

    private final Path folder;
    private final Runnable check;
    private final Map<String, Seal> seals = new TreeMap<>();

    /** Reads all that the manifest lists, and throws {@code corrupt_store} unless it is as it was sealed. */
    public Workspace(Path folder, Map<?, ?> manifest, Runnable check) {
        this.folder = folder;
        this.check = check;
        try {
            DurableFiles.createFolder(folder);
            for (Map.Entry<?, ?> entry : manifest.entrySet()) {
                List<?> sealed = (List<?>) entry.getValue();
                String name = (String) entry.getKey();
                seals.put(name, verified(name, (Long) sealed.get(0), (Long) sealed.get(1)));
            }
        } catch (IOException e) {
            throw DiskErrors.failed("read", folder, e);
        }
    }

    /** For each file its sealed length and their CRC-32C. */
    public Map<String, Object> manifest() {
        Map<String, Object> manifest = new LinkedHashMap<>();
        seals.forEach((name, seal) -> manifest.put(name, List.of(seal.bytes, seal.checksum.getValue())));
        return manifest;
    }

    public long bytes() {
        return seals.values().stream().mapToLong(seal -> seal.bytes).sum();
    }

    /** Vectors that are the files themselves, to be appended to and then {@linkplain #seal sealed}. */
    public Shelf forWriting(Space space) {
        return new Shelf(space, this::openFile);
    }

    /** Vectors that must not be changed. Each is checked again, and becomes an array if it fits. */
    public Shelf forReading(Space space) {
        return new Shelf(space, this::load);
    }

    /** Seals all that has been appended to a shelf {@link #forWriting}. */
    public void seal(Shelf written) {
        try {
            for (Map.Entry<String, Vector> entry : written.vectors().entrySet()) {
                Seal seal = seals.computeIfAbsent(entry.getKey(), name -> new Seal());
                if (entry.getValue().bytes() > seal.bytes) {
                    entry.getValue().sync();
                    extend(seal, entry.getKey(), entry.getValue().bytes());
                }
            }
            DurableFiles.syncFolder(folder);
        } catch (IOException e) {
            throw DiskErrors.failed("write", folder, e);
        }
    }

    /** Stores and seals a copy of a vector, under a new name. */
    public void save(String name, Vector vector, Space space) {
        Shelf shelf = forWriting(space);
        try (Vector file =
                vector instanceof Ints ? shelf.ints(name, Access.SEQUENTIAL) : shelf.longs(name, Access.SEQUENTIAL)) {
            file.copyFrom(vector);
            seal(shelf);
        }
    }

    public void saveAll(Shelf shelf) {
        shelf.vectors().forEach((name, vector) -> save(name, vector, shelf.space()));
    }

    /** Leaves a file out of later manifests. The job's last one may still need it, so it stays until a sweep. */
    public void forget(String name) {
        seals.remove(name);
    }

    /** Deletes the files that are not in the manifest. */
    public void sweep() {
        try {
            for (String name : DurableFiles.names(folder)) {
                if (!seals.containsKey(name)) {
                    DurableFiles.deleteTree(folder.resolve(name));
                }
            }
        } catch (IOException e) {
            throw DiskErrors.failed("delete a file in", folder, e);
        }
    }

    private void openFile(String name, Vector vector) {
        Seal seal = seals.get(name);
        long bytes = seal == null ? 0 : seal.bytes;
        try {
            FileChannel channel = FileChannel.open(folder.resolve(name), CREATE, READ, WRITE);
            vector.adopt(channel, folder, bytes);
            channel.truncate(bytes);
        } catch (IOException e) {
            throw DiskErrors.failed("open", folder.resolve(name), e);
        }
    }

    private void load(String name, Vector vector) {
        Seal seal = seals.get(name);
        if (seal != null) {
            try {
                verified(name, seal.bytes, seal.checksum.getValue());
                vector.load(FileChannel.open(folder.resolve(name)), folder, seal.bytes);
            } catch (IOException e) {
                throw DiskErrors.failed("read", folder.resolve(name), e);
            }
        }
    }

    private Seal verified(String name, long bytes, long checksum) throws IOException {
        if (!Files.isRegularFile(folder.resolve(name))) {
            throw damaged(name, "is missing");
        }
        Seal seal = new Seal();
        extend(seal, name, bytes);
        if (seal.checksum.getValue() != checksum) {
            throw damaged(name, "does not match its checksum");
        }
        return seal;
    }

    private void extend(Seal seal, String name, long bytes) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
        try (FileChannel file = FileChannel.open(folder.resolve(name))) {
            while (seal.bytes < bytes) {
                check.run();
                buffer.clear().limit((int) Math.min(BUFFER_BYTES, bytes - seal.bytes));
                if (file.read(buffer, seal.bytes) < 0) {
                    throw damaged(name, "is too short");
                }
                seal.bytes += buffer.position();
                seal.checksum.update(buffer.flip());
            }
        }
    }

    private CodedException damaged(String name, String fault) {
        return new CodedException(
                ErrorCode.CORRUPT_STORE,
                "The job's workspace is damaged: " + folder.resolve(name) + " " + fault
                        + ". The graph is unharmed. Remove the job, and start it again.");
    }
}
