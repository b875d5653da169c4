/** Runs a journey's inputs on Neo4j, so that a second engine vouches for the oracle's reading of each query. */
package dev.pergola.soak.journey.peer;
