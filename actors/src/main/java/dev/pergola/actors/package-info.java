/**
 * What runs behind the embedded API. Plain classes decide things; five actors give them threads and an order:
 *
 * <pre>
 * database ── graph ─┬─ writer
 *                    └─ leases ── lease ── traversal
 * </pre>
 *
 * A {@link dev.pergola.actors.Call} runs a text, one {@code Work} for each statement. Applications use
 * {@code dev.pergola} instead.
 */
package dev.pergola.actors;
