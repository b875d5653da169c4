/** What {@code CALL} can run. {@link dev.pergola.query.procedure.Procedures} is the one table of them. */
package dev.pergola.query.procedure;
