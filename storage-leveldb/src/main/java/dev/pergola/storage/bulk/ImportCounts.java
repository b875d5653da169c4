package dev.pergola.storage.bulk;

import java.util.Map;

/**
 * The elements of an import's input that passed its checks.
 *
 * @param storedVertices those of the vertices that the graph has already
 * @param verticesByLabel a vertex counts under each label that the input gives it
 */
public record ImportCounts(
        long vertices,
        long storedVertices,
        long edges,
        Map<String, Long> verticesByLabel,
        Map<String, Long> edgesByLabel) {}
