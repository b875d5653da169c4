package dev.pergola.operations;

/**
 * What the repair of one graph did, also before it was interrupted and resumed.
 *
 * @param examined the keys and pages looked at
 * @param mended the keys, pages and counts that were wrong
 */
public record RepairSummary(String graph, long examined, long mended) {}
