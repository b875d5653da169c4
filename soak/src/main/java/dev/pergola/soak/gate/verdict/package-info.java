/** The report of a gate run, as a pure function of its raw files. */
package dev.pergola.soak.gate.verdict;
