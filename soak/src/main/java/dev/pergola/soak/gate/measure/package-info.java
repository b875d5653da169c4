/** Runs the parts of a gate on Pergola's public API, and writes their raw files. It judges nothing. */
package dev.pergola.soak.gate.measure;
