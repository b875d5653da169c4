/**
 * Typed reads as plain data. A {@link dev.pergola.read.Read} is a shape and its parameters, as a query is a text and its
 * parameters; the shape becomes a GQL syntax tree, and so runs on the same plans and operators.
 */
package dev.pergola.read;
