/**
 * Times Pergola beside its peers. {@link dev.pergola.soak.bench.Bench} gives each engine a {@code Job} in a process of
 * its own, and reads back one {@code Measurement} file for each row. A peer that runs on the JVM implements
 * {@link dev.pergola.soak.bench.Contender}; another kind need only write the same files.
 */
package dev.pergola.soak.bench;
