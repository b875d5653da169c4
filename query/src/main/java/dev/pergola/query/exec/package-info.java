/** The operators that run a plan's steps. Each pulls batches from the one before it, a bounded amount at a time. */
package dev.pergola.query.exec;
