/** Sorts any number of byte records within a bound on memory, for bulk loads and index builds. */
package dev.pergola.storage.sort;
