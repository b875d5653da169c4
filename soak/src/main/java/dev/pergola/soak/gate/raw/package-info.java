/** What a gate run writes down, and how it is read back. Nothing here is a summary or a verdict. */
package dev.pergola.soak.gate.raw;
