package dev.pergola.storage.disk;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Holds a folder against every other opener, in this process and in others, until it is closed or the process ends.
 *
 * <p>POSIX drops a process's lock when the process closes any descriptor of the file. So a second opener in this
 * process is turned away by a registry, before it touches the file.
 */
public final class FolderLock implements AutoCloseable {
    /** Nothing else in the process may open this file, not even to read it. */
    public static final String FILE = "pergola.lock";

    /** Past the holder's process ID, which must stay readable where locks are mandatory. */
    private static final int LOCKED_BYTE = 64;

    private static final Map<Path, FolderLock> HELD = new HashMap<>();

    /** Files that this process locks under another path or class loader. Closing one would drop that lock. */
    private static final Map<Path, RandomAccessFile> KEPT_OPEN = new HashMap<>();

    private final Path folder;
    private final RandomAccessFile file;

    private FolderLock(Path folder, RandomAccessFile file) {
        this.folder = folder;
        this.file = file;
    }

    /** Takes an existing folder, or fails at once with {@code database_locked}. */
    public static synchronized FolderLock acquire(Path folder) throws IOException {
        Path real = folder.toRealPath();
        if (HELD.containsKey(real)) {
            throw heldHere(real);
        }
        RandomAccessFile kept = KEPT_OPEN.remove(real);
        RandomAccessFile file =
                kept != null ? kept : new RandomAccessFile(real.resolve(FILE).toFile(), "rw");
        try {
            if (file.getChannel().tryLock(LOCKED_BYTE, 1, false) == null) {
                throw heldElsewhere(real, file);
            }
            file.seek(0);
            file.write((ProcessHandle.current().pid() + "\n").getBytes(US_ASCII));
            file.setLength(file.getFilePointer());
        } catch (OverlappingFileLockException e) {
            KEPT_OPEN.put(real, file);
            throw heldHere(real);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
        FolderLock lock = new FolderLock(real, file);
        HELD.put(real, lock);
        return lock;
    }

    /** The folder's real path. */
    public Path folder() {
        return folder;
    }

    @Override
    public void close() {
        synchronized (FolderLock.class) {
            HELD.remove(folder, this);
            try {
                file.close();
            } catch (IOException e) {
                throw DiskErrors.failed("unlock", folder, e);
            }
        }
    }

    private static CodedException heldHere(Path folder) {
        return new CodedException(
                ErrorCode.DATABASE_LOCKED,
                folder + " is already open in this process. Use that one, or close it first.");
    }

    private static CodedException heldElsewhere(Path folder, RandomAccessFile file) throws IOException {
        byte[] text = new byte[LOCKED_BYTE];
        file.seek(0);
        String id = new String(text, 0, Math.max(0, file.read(text)), US_ASCII).strip();
        return new CodedException(
                ErrorCode.DATABASE_LOCKED,
                folder + " is open in another process" + (id.matches("[0-9]+") ? " (process ID " + id + ")" : "")
                        + ". One process holds a database at a time: close it there, or serve it over HTTP.");
    }
}
