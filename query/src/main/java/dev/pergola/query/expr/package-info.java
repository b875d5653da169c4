/**
 * Bound expressions and their evaluation, a batch of rows at a time. An expression is an immutable record that prints
 * as it would be written; all state of a run is in its {@link dev.pergola.query.expr.Execution} and its evaluators.
 */
package dev.pergola.query.expr;
