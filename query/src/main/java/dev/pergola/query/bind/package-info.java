/** Resolves the names of a syntax tree against a schema, checks that it means something, and states it as steps. */
package dev.pergola.query.bind;
