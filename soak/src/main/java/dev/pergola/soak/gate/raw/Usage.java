package dev.pergola.soak.gate.raw;

/**
 * What a whole process has used, on all its threads.
 *
 * @param logicalBytesRead keys and values from the storage engine
 * @param physicalBytesRead from the disk, past the operating system's cache; known only on Linux
 */
public record Usage(
        long nanos,
        long allocatedBytes,
        long collections,
        long collectionMillis,
        long logicalBytesRead,
        long physicalBytesRead,
        long bytesLogged) {
    public Usage since(Usage earlier) {
        return new Usage(
                nanos - earlier.nanos,
                allocatedBytes - earlier.allocatedBytes,
                collections - earlier.collections,
                collectionMillis - earlier.collectionMillis,
                logicalBytesRead - earlier.logicalBytesRead,
                physicalBytesRead - earlier.physicalBytesRead,
                bytesLogged - earlier.bytesLogged);
    }
}
