/**
 * Vectors of numbers that are arrays while a budget has room for them, and files behind a small cache when it has not.
 * A {@link Space} hands them out; a {@link Workspace} keeps them through a kill.
 */
package dev.pergola.query.algorithm.vector;
