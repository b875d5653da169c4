package dev.pergola.storage.backup;

import java.time.Instant;
import java.util.List;

/**
 * What a backup holds.
 *
 * @param taken when its snapshots were taken
 * @param bytes the size of its files of keys
 */
public record BackupSummary(Instant taken, List<String> graphs, long keys, long bytes) {}
