/**
 * Whole-graph algorithms. Each is written once, against collected edges and vectors that are arrays or files, and
 * gives the same result for any budget and any number of threads. {@link AlgorithmKind} lists them.
 */
package dev.pergola.query.algorithm;
