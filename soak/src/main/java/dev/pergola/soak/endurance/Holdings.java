package dev.pergola.soak.endurance;

/**
 * What a process and its database hold while no call runs.
 *
 * @param heapBytes live, after a full collection
 * @param cacheBytes the part of that which is cached pages
 * @param changeBytes the part which is changes not yet folded into pages; it shares the cache's limit
 * @param nativeBytes resident memory that is neither heap nor a mapped file
 * @param workingSetBytes the most that has been resident so far
 * @param leases with open cursors and sessions
 * @param elements vertices, edges and rows
 */
public record Holdings(
        long heapBytes,
        long cacheBytes,
        long changeBytes,
        long cacheLimitBytes,
        long queryMemoryBytes,
        long nativeBytes,
        long workingSetBytes,
        long openFiles,
        long leases,
        long diskFiles,
        long diskBytes,
        long elements) {
    /** The live heap that the cache does not account for. */
    public long otherHeapBytes() {
        return heapBytes - cacheBytes - changeBytes;
    }
}
