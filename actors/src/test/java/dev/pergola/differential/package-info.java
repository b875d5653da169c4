/**
 * Seeded random graphs, writes and queries, on which the database must agree with the naive evaluator.
 * {@code -Dpergola.seeds=N} runs N seeds, and {@code -Dpergola.seed=S} starts from seed S.
 */
package dev.pergola.differential;
