/** The embedded database. Start at {@link dev.pergola.Pergola#open}. */
package dev.pergola;
