/** Estimates a graph's statistics from a sample whose size does not grow with the graph. */
package dev.pergola.storage.sample;
