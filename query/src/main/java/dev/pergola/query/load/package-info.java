/**
 * Imports files as a graph. An {@link dev.pergola.query.load.ImportRequest} names the files; the formats in the
 * subpackages turn them into vertices and edges for the bulk loader of the storage module.
 */
package dev.pergola.query.load;
