/** What the runs have in common: their options, child JVMs, readings of a process, and databases that open quickly. */
package dev.pergola.soak.child;
