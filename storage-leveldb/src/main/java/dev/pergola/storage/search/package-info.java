/**
 * Storage's side of full-text and vector indexes. A commit logs which vertices it changed for each of them, and a
 * {@link dev.pergola.storage.search.SearchFollower} brings the index's own files up to date behind it.
 */
package dev.pergola.storage.search;
