/** Seeded generators of graphs, written as CSV files with neo4j-admin's headers. */
package dev.pergola.soak.data;
