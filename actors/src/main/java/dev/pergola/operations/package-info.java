/** Looking after a database: what {@link dev.pergola.operations.Operations} offers, and what it reports. */
package dev.pergola.operations;
