/** The native implementation of the query engine's reader: pages, with the delta of each span merged in. */
package dev.pergola.storage.read;
