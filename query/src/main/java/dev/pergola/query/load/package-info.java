/**
 * Imports files as a graph or as typed rows. An {@link dev.pergola.query.load.ImportRequest} names the files, and the
 * subpackages turn every format into rows under a header. Here those are typed, checked, and handed to a loader of the
 * storage module.
 */
package dev.pergola.query.load;
