/**
 * The soak: eight readers and a journey's writer in a child JVM that is checkpointed, killed and checked. A run writes a
 * {@link dev.pergola.soak.endurance.SoakRecord}, and the verdict is a function of that alone.
 */
package dev.pergola.soak.endurance;
