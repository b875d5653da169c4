/** A report for people: as text for a terminal, and as one page that needs no other file and no script. */
package dev.pergola.soak.gate.page;
