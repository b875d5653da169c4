/** One graph over one keyspace: its snapshots, its optimistic transactions, and all that its one writer does. */
package dev.pergola.storage.graph;
