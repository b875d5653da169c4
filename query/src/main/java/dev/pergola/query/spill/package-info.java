/**
 * Rows that do not fit in a query's memory. They go to its scratch file as runs, and come back through one merge: a
 * sort writes sorted runs, and a grouping sets aside the rows of the keys that its table has no room for. The batches
 * here have their columns in the slots from 0 on.
 */
package dev.pergola.query.spill;
