/**
 * Builds a whole graph in a fresh folder, within a bound on memory. {@link dev.pergola.storage.bulk.BulkLoader} takes
 * vertices and edges in any format's order, sorts them on disk, and writes keys and pages straight into table files.
 */
package dev.pergola.storage.bulk;
