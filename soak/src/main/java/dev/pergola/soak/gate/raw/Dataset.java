package dev.pergola.soak.gate.raw;

/**
 * The data that a journey ran on.
 *
 * @param elements the vertices, edges and rows that its database held
 */
public record Dataset(int generatorVersion, long seed, String inputDigest, long elements, long diskBytes) {}
