/**
 * The oracle for queries: lists and nested loops over a graph in memory. It shares the syntax tree with the engine and
 * nothing else, so it has its own comparison, arithmetic and NULL logic. It expects valid queries, and throws
 * {@link UnsupportedOperationException} for syntax that it has not been taught.
 */
package dev.pergola.naive;
