/** Measurements as percentiles, and as text. */
package dev.pergola.soak.figure;
