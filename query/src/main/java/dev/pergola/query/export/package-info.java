/**
 * Writes one version of a graph as JSON, GraphML or CSV that imports back to an equal graph, in memory that does not
 * grow with the graph. {@link dev.pergola.query.export.GraphExport} is the way in.
 */
package dev.pergola.query.export;
