/** The benchmark of vector search, and the run that kills a process under full-text and vector indexes. */
package dev.pergola.soak.search;
