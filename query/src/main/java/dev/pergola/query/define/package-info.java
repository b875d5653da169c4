/**
 * The statements that define tables, indexes and views. Each turns a draft of the schema into the next one, and then
 * makes the stored rows fit it, all within its transaction.
 */
@NullMarked
package dev.pergola.query.define;

import org.jspecify.annotations.NullMarked;
