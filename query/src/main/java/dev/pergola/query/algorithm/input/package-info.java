/**
 * What algorithms read: the chosen vertices of one snapshot, numbered from 0 in order of ID, and their edges as vectors.
 * A {@link Collector} puts them on a shelf, and a {@link Projection} reads them from one.
 */
package dev.pergola.query.algorithm.input;
