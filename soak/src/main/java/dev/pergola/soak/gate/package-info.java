/** The release gates: a command that runs them, and one that recomputes their verdicts from the raw files. */
package dev.pergola.soak.gate;
