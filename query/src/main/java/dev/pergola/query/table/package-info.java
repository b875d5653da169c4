/** Changes to the rows of tables, under their constraints. Statements, imports and {@code ALTER TABLE} all use it. */
@NullMarked
package dev.pergola.query.table;

import org.jspecify.annotations.NullMarked;
