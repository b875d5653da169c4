package dev.pergola.operations;

import dev.pergola.storage.keyspace.Traffic;

/**
 * Bytes of keys and values, without the engine's framing or compression.
 *
 * @param bytesRead what was read from the storage engine, whether or not that had to go to the disk
 * @param bytesLogged what was appended to its logs
 */
public record StorageTraffic(long bytesRead, long bytesLogged) {
    /** That of all the databases which this process has opened, their background work included. */
    public static StorageTraffic ofProcess() {
        return new StorageTraffic(Traffic.bytesRead(), Traffic.bytesLogged());
    }

    public StorageTraffic since(StorageTraffic earlier) {
        return new StorageTraffic(bytesRead - earlier.bytesRead, bytesLogged - earlier.bytesLogged);
    }
}
