/** The other databases in the benchmark. Only the Maven profile {@code peers} compiles this folder. */
package dev.pergola.soak.peers;
