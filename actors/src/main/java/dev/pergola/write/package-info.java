/** Typed writes as plain data: a {@link dev.pergola.write.Batch} of mutations, which is applied whole or not at all. */
package dev.pergola.write;
