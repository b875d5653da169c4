/** Rows held by column: the batches that operators pass on, and the stores, tables and sets that they fill. */
package dev.pergola.query.batch;
