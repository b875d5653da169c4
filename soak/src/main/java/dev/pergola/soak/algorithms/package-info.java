/** The speed of whole-graph algorithms beside NetworKit's, and the time and memory of their jobs. */
package dev.pergola.soak.algorithms;
