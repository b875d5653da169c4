/**
 * Full-text and vector search on Lucene. An {@link dev.pergola.query.search.IndexKeeper} keeps an index's files behind
 * the commits. A search reads one edition of them, hides the vertices that differ in its own version of the graph, and
 * ranks those from their records.
 */
package dev.pergola.query.search;
