package dev.pergola.query.algorithm.staged;

import dev.pergola.query.algorithm.VertexValues;
import dev.pergola.query.algorithm.input.Projection;
import dev.pergola.query.algorithm.vector.Longs;
import java.util.List;

/**
 * What a run has computed.
 *
 * @param values for each of its algorithms
 * @param fingerprints of each vertex's guarded properties when it was collected; empty if none are guarded
 */
public record Findings(Projection graph, List<VertexValues> values, Longs fingerprints) {}
