/** Verifies that a graph's keys agree with each other. Records are the truth; every other key follows from them. */
package dev.pergola.storage.check;
