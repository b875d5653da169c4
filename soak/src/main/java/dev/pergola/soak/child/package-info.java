/** What the runs that kill or damage have in common: child JVMs, and databases that open quickly. */
package dev.pergola.soak.child;
